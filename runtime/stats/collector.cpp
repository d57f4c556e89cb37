#include "stats/collector.h"

#include "base/bad_input.h"
#include "trace/path_pattern.h"

#include <numeric>
#include <tuple>

namespace devs {
namespace {

/// For `Series::place`. A coupled component's watches come before its first group.
std::uint64_t place_in(std::uint32_t group, std::uint32_t within) { return (std::uint64_t{group} << 32U) | within; }

} // namespace

Collector::Collector(const Simulation& simulation, Measuring measuring)
    : measuring_(std::move(measuring)), ticks_per_second_(simulation.program().ticks_per_second),
      meters_(simulation.meters()), start_(measuring_.warmup) {
  if (meters_)
    list_series(simulation);
  if (measuring_.every != 0)
    lay_out_stretches();
  if (measuring_.outline_every != 0)
    outliner_ = Outliner(measuring_);
  outliner_.follow(series_);
  horizon_ = next_horizon();
}

Meter& Collector::meter_of(Gauge gauge) const {
  return (gauge.kind == Gauge::Kind::OfAtomic ? meters_->of_atomics() : meters_->of_instances())[gauge.number];
}

/// False if it is not wanted.
bool Collector::add_series(std::string path, std::string name, Aspect aspect, Gauge gauge) {
  const auto covers = [&](const std::string& pattern) { return pattern_covers(pattern, path + ("." + name)); };
  if (!measuring_.only.empty() && std::ranges::none_of(measuring_.only, covers))
    return false;
  Series& series = series_.emplace_back(blank_);
  series.path = std::move(path);
  series.name = std::move(name);
  series.is_watch = aspect.is_watch;
  series.is_time = aspect.is_time;
  gauges_.push_back(gauge);
  return true;
}

void Collector::add_array(const std::string& path, const StatisticInfo& statistic, IndexRange indices, Gauge first) {
  Gauge gauge = first;
  for (std::int64_t i = 0; i < indices.count; ++i) {
    const std::string element = element_name(statistic, indices, i);
    for (std::int64_t meter = 0; meter < meters_per_element(statistic); ++meter, ++gauge.number)
      if (const Aspect aspect = aspect_of(statistic, meter); !add_series(path, element + aspect.suffix, aspect, gauge))
        meter_of(gauge).switch_off();
  }
}

void Collector::list_series(const Simulation& simulation) {
  const Network& network = simulation.network();
  if (measuring_.only.empty() && !meters_->member_rows)
    series_.reserve(meters_->of_atomics().size() + meters_->of_instances().size());
  const std::vector<CoupledWatch> watches = meters_->coupled_watches();
  auto watch = watches.begin();
  const auto add_watches_up_to = [&](std::uint32_t group) {
    for (; watch != watches.end() && watch->first_group <= group; ++watch) {
      blank_.place = place_in(watch->first_group, 0);
      add_array(network.instance_path(watch->instance), *watch->info, watch->indices,
                {.kind = Gauge::Kind::OfInstance, .number = watch->first_meter});
    }
  };
  std::multimap<std::uint32_t, std::pair<const StatisticInfo*, std::uint32_t>> by_place;
  for (std::uint32_t number = 0; number < network.groups.size() && network.groups[number].member == none; ++number) {
    add_watches_up_to(number);
    const Group& group = network.groups[number];
    const ModelInfo& model = network.model_of(group);
    if (meters_->member_rows && network.program.declarations[group.declaration].birth)
      family_places_[number] = series_.size();
    for (std::uint32_t element = 0; model.statistics.size != 0 && element < group.count; ++element) {
      if (!network.owns(group, element))
        continue;
      blank_.place = place_in(number, 1 + element);
      const Component& component = network.record(group, element);
      std::uint32_t meter = slot_of<std::uint32_t>(component, model.meters_offset);
      by_place.clear();
      for (const StatisticInfo& statistic : model.statistics) {
        by_place.emplace(statistic.place, std::pair(&statistic, meter));
        meter += indices_of(component, statistic).count * meters_per_element(statistic);
      }
      for (const auto& [place, entry] : by_place)
        add_array(network.path({.group = number, .element = element}), *entry.first,
                  indices_of(component, *entry.first), {.kind = Gauge::Kind::OfAtomic, .number = entry.second});
    }
  }
  add_watches_up_to(none);
}

void Collector::lay_out_stretches() {
  const std::int64_t rows = measuring_.rows_per_statistic();
  if (std::ssize(series_) > Measuring::most_stretch_rows / rows)
    throw BadInput("--every: " + std::to_string(rows) + " rows for each of " + std::to_string(series_.size()) +
                   " statistics are more than the limit of " + std::to_string(Measuring::most_stretch_rows) +
                   "; take longer stretches, or choose statistics with --stats-only");
  if (!blank_.stretches.empty() || (series_.empty() && family_places_.empty()))
    return;
  const std::int64_t first = measuring_.cycle != 0 ? 0 : measuring_.first_stretch();
  blank_.stretches.resize(rows);
  for (std::int64_t row = 0; row < rows; ++row)
    blank_.stretches[row].from = (first + row) * measuring_.every;
  for (Series& series : series_)
    series.stretches = blank_.stretches;
}

void Collector::read_members(Time end) {
  if (!meters_ || !meters_->member_rows)
    return;
  const std::size_t known = member_summaries_.size();
  member_summaries_ = meters_->member_rows->summaries_at(end);
  for (auto number = static_cast<std::uint32_t>(known); number < member_summaries_.size(); ++number) {
    const MemberRows::Row& row = meters_->member_rows->rows()[number];
    blank_.place = place_in(row.family_group, 1);
    add_series(row.path, row.name, {.is_watch = row.is_watch, .is_time = row.is_time},
               {.kind = Gauge::Kind::MemberRow, .number = number});
    if (measuring_.every != 0)
      lay_out_stretches();
  }
  outliner_.follow(series_);
}

Summary Collector::summary_of(std::size_t series, Time end) const {
  const Gauge gauge = gauges_[series];
  return gauge.kind == Gauge::Kind::MemberRow ? member_summaries_[gauge.number]
                                              : meter_of(gauge).summary_at(end, series_[series].is_watch);
}

void Collector::put_member_rows_in_place() {
  const std::vector<std::int64_t> no_order;
  const auto place_of = [&](std::size_t series) {
    using Key = std::tuple<std::size_t, std::uint32_t, const std::vector<std::int64_t>&>;
    if (gauges_[series].kind != Gauge::Kind::MemberRow)
      return Key(series, none, no_order);
    const MemberRows::Row& row = meters_->member_rows->rows()[gauges_[series].number];
    return Key(family_places_.at(row.family_group), row.family_group, row.order);
  };
  std::vector<std::size_t> numbers(series_.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  std::ranges::sort(numbers, {}, place_of);
  std::vector<Series> ordered;
  ordered.reserve(numbers.size());
  for (const std::size_t number : numbers)
    ordered.push_back(std::move(series_[number]));
  series_ = std::move(ordered);
}

Time Collector::next_horizon() const {
  const Time left = measuring_.until - start_;
  if (measuring_.every != 0) {
    const Time length = measuring_.every - (start_ % measuring_.every);
    return length < left || (length == left && measuring_.may_go_on) ? start_ + length : infinity;
  }
  if (!measuring_.has_batches)
    return infinity;
  const Time length = std::max<Time>((measuring_.until - measuring_.warmup) / Measuring::batch_count, 1);
  const bool is_last = (start_ - measuring_.warmup) / length == Measuring::batch_count - 1 || length >= left;
  return is_last ? infinity : start_ + length;
}

double Collector::seconds_between(Time start, Time end) const {
  return static_cast<double>(std::max<Time>(end - start, 0)) / static_cast<double>(ticks_per_second_);
}

std::vector<Collector::Gathered> Collector::gathered(Time time) {
  if (measuring_.every == 0 && !measuring_.has_batches && measuring_.outline_every == 0)
    return {};
  read_members(time);
  std::vector<Gathered> all(series_.size());
  std::ranges::transform(series_, all.begin(), [](Series& series) { return Gathered{.series = &series}; });
  for (auto& [series, seen] : outliner_.followed())
    all[series].outlined = &seen;
  if (!family_places_.empty())
    all.push_back({.series = &blank_});
  return all;
}

void Collector::skip_to(Time time) {
  const bool may_go_on = std::exchange(measuring_.may_go_on, true); // as the run that was saved had it
  while (next_horizon() <= time)
    start_ = next_horizon();
  measuring_.may_go_on = may_go_on;
  horizon_ = next_horizon();
  outliner_.skip_to(time);
}

void Collector::pass_horizon() {
  latest_horizon_ = horizon();
  if (outliner_.horizon() < horizon_)
    return end_outlines(outliner_.horizon());
  if (measuring_.every != 0)
    end_stretch(horizon_);
  else
    end_batch(horizon_);
  start_ = horizon_;
  horizon_ = next_horizon();
}

void Collector::end_stretch(Time end) {
  const Time within = std::min(start_, std::max(measuring_.until - 1, measuring_.warmup));
  const std::int64_t row = measuring_.cycle != 0 ? within % measuring_.cycle / measuring_.every
                                                 : (within / measuring_.every) - measuring_.first_stretch();
  read_members(end);
  if (!family_places_.empty()) {
    meters_->member_rows->begin_anew(end);
    blank_.stretches[row].seconds += seconds_between(start_, end);
  }
  for (std::size_t i = 0; i < series_.size(); ++i) {
    Series& series = series_[i];
    const Summary seen = summary_of(i, end);
    if (gauges_[i].kind != Gauge::Kind::MemberRow)
      meter_of(gauges_[i]).begin_anew(end);
    Series::Stretch& stretch = series.stretches[row];
    stretch.seconds += seconds_between(start_, end);
    stretch.summary.moments.merge(seen.moments);
    stretch.summary.sketch.merge(seen.sketch);
    series.moments.merge(seen.moments);
    series.sketch.merge(seen.sketch);
  }
}

/// The meters run on, so that the other figures are those of a run without batches.
void Collector::end_batch(Time end) {
  read_members(end);
  blank_.batches.add(0, 0);
  for (std::size_t i = 0; i < series_.size(); ++i) {
    Series& series = series_[i];
    const Moments after = summary_of(i, end).moments;
    const Moments before = std::exchange(series.moments, after);
    const double weight = after.weight - before.weight;
    series.batches.add(weight == 0 ? 0 : mean_between(before, after), weight);
  }
}

void Collector::end_outlines(Time end) {
  read_members(end);
  outliner_.end_stretch(series_, [&](std::size_t series) { return summary_of(series, end).moments; });
}

std::vector<Series> Collector::finish(Time end) && {
  end = std::max(end, start_ == measuring_.warmup ? 0 : start_); // an interrupt may come between a horizon and a step
  while (horizon() < end)
    pass_horizon();
  if (outliner_.has_begun_by(end))
    end_outlines(end);
  if (measuring_.every != 0)
    end_stretch(end);
  else if (measuring_.has_batches)
    end_batch(end);
  else
    read_members(end);
  for (std::size_t i = 0; i < series_.size(); ++i) {
    Series& series = series_[i];
    series.seconds = seconds_between(measuring_.warmup, end);
    if (measuring_.every == 0) {
      Summary seen = summary_of(i, end);
      series.moments = seen.moments;
      series.sketch = std::move(seen.sketch);
    }
  }
  if (!member_summaries_.empty())
    put_member_rows_in_place();
  if (!family_places_.empty())
    series_.emplace_back(blank_).seconds = seconds_between(measuring_.warmup, end);
  return std::move(series_);
}

} // namespace devs
