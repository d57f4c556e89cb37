#include "stats/pooled.h"

#include <cmath>

namespace devs {
namespace {

/// Gives `visit` the figures of the whole run and of each stretch that has a sample, with the series' mean there.
/// The figures are chosen by a function, which serves for any result of the same statistic.
template <class Visit>
void for_each_mean(const Series& series, Visit visit) {
  if (series.moments.count != 0)
    visit([](StatisticResult& result) -> Figures& { return result.whole; }, series.moments.mean());
  for (std::size_t i = 0; i < series.stretches.size(); ++i)
    if (const Moments& moments = series.stretches[i].summary.moments; moments.count != 0)
      visit([i](StatisticResult& result) -> Figures& { return result.stretches[i]; }, moments.mean());
}

std::size_t statistic_count(const std::vector<Series>& replication) {
  return replication.size() - (!replication.empty() && replication.back().is_stand_in() ? 1 : 0);
}

bool is_of_members(const std::string& path) { return path.find("[*]") != std::string::npos; }

} // namespace

void Pooled::add(const std::vector<Series>& replication) {
  const bool is_first = entries_.empty();
  if (is_first)
    entries_.reserve(replication.size());
  const std::size_t count = statistic_count(replication);
  std::vector<bool> is_missing(entries_.size(), true);
  for (std::size_t i = 0; i < count; ++i) {
    StatisticResult* const known = is_first ? nullptr : find(replication[i], i);
    if (known)
      is_missing[known - entries_.data()] = false;
    pool(replication[i], known ? *known : add_entry(replication[i]));
  }
  if (count == replication.size())
    return;
  pool(replication.back(), of_stand_ins_);
  for (std::size_t i = 0; i < is_missing.size(); ++i)
    if (is_missing[i] && is_of_members(entries_[i].path))
      pool(replication.back(), entries_[i]);
}

void Pooled::add_as_baseline(const std::vector<Series>& replication, std::uint64_t number) {
  add(replication);
  for (std::size_t i = 0; i < statistic_count(replication); ++i) {
    StatisticResult& own = *find(replication[i], i);
    for_each_mean(replication[i], [&](auto figures_in, double mean) {
      std::vector<std::optional<double>>& means = figures_in(own).means_by_replication;
      means.resize(std::max<std::size_t>(means.size(), number + 1));
      means[number] = mean;
    });
  }
}

void Pooled::add_compared(const std::vector<Series>& replication, std::uint64_t number, Pooled& baseline) {
  add(replication);
  for (std::size_t i = 0; i < statistic_count(replication); ++i) {
    StatisticResult *own = find(replication[i], i), *other = baseline.find(replication[i], i);
    if (!other)
      continue;
    for_each_mean(replication[i], [&](auto figures_in, double mean) {
      const std::vector<std::optional<double>>& means = figures_in(*other).means_by_replication;
      if (const std::optional<double> paired = number < means.size() ? means[number] : std::nullopt)
        figures_in(*own).differences.add(mean - *paired, 1);
    });
  }
}

StatisticResult& Pooled::add_entry(const Series& series) {
  StatisticResult& entry = entries_.emplace_back(is_of_members(series.path) ? of_stand_ins_ : StatisticResult());
  entry.path = series.path;
  entry.name = series.name;
  entry.is_watch = series.is_watch;
  entry.is_time = series.is_time;
  return entry;
}

void Pooled::pool(const Series& series, StatisticResult& entry) const {
  const auto add_to = [&](Figures& figures, const Moments& moments, const QuantileSketch& sketch, double seconds) {
    figures.all.moments.merge(moments);
    figures.all.sketch.merge(sketch);
    if (moments.count != 0)
      figures.means.add(moments.mean(), 1);
    figures.sums.add(series.is_watch ? moments.sum / static_cast<double>(ticks_per_second_) : moments.sum, 1);
    figures.pooled.add(moments.mean(), moments.weight);
    figures.seconds += seconds;
    ++figures.replications;
  };
  for (std::size_t i = entry.stretches.size(); i < series.stretches.size(); ++i)
    entry.stretches.push_back({.from = series.stretches[i].from});
  add_to(entry.whole, series.moments, series.sketch, series.seconds);
  entry.whole.batch_half_width = entry.whole.replications == 1 ? series.batches.half_width_95() : std::nullopt;
  for (std::size_t i = 0; i < series.stretches.size(); ++i)
    if (const auto& [from, seconds, seen] = series.stretches[i]; seconds > 0 || seen.moments.count != 0)
      add_to(entry.stretches[i], seen.moments, seen.sketch, seconds);
  entry.outline.resize(std::max(entry.outline.size(), series.outline.size()));
  for (std::size_t i = 0; i < series.outline.size(); ++i)
    if (!std::isnan(series.outline[i]))
      entry.outline[i].add(series.outline[i], 1);
}

StatisticResult* Pooled::find(const Series& series, std::size_t likely_index) {
  const auto key_of = [](const auto& one) { return one.path + (one.is_watch ? " watch " : " tally ") + one.name; };
  if (likely_index < entries_.size()) {
    StatisticResult& likely = entries_[likely_index];
    if (likely.path == series.path && likely.name == series.name && likely.is_watch == series.is_watch)
      return &likely;
  }
  for (std::size_t i = index_.size(); i < entries_.size(); ++i)
    index_.emplace(key_of(entries_[i]), i);
  const auto place = index_.find(key_of(series));
  return place == index_.end() ? nullptr : &entries_[place->second];
}

} // namespace devs
