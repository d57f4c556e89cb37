#include "stats/outliner.h"

#include <cmath>

namespace devs {

namespace {

bool is_element(const Series& series) { return (series.path + series.name).find('[') != std::string::npos; }

} // namespace

double mean_between(const Moments& before, const Moments& after) {
  const double gain = before.count == 0 ? 0 : (after.mean() - before.mean()) * before.weight;
  return after.mean() + (gain / (after.weight - before.weight));
}

Outliner::Outliner(const Measuring& measuring) : every_(measuring.outline_every), until_(measuring.until) {
  begin_stretch(measuring.warmup);
}

void Outliner::follow(std::span<Series> series) {
  for (; every_ != 0 && considered_ < series.size() && followed_.size() < most_outlines; ++considered_) {
    if (series.size() <= most_outlines || !is_element(series[considered_])) {
      followed_.push_back({.series = considered_});
      series[considered_].outline.assign(stretches_, std::nan(""));
    }
  }
}

void Outliner::drop_excess(std::span<Series> series) {
  std::size_t kept = 0;
  for (Series& one : series)
    if (!one.outline.empty() && ((series.size() > most_outlines && is_element(one)) || ++kept > most_outlines))
      one.outline = {};
}

void Outliner::begin_stretch(Time start) {
  const Time length = every_ - (start % every_);
  start_ = start;
  horizon_ = length < until_ - start ? start + length : infinity;
}

void Outliner::skip_to(Time time) {
  for (; horizon_ <= time; ++stretches_)
    begin_stretch(horizon_);
}

void Outliner::end_stretch(std::span<Series> series, const std::function<Moments(std::size_t)>& read) {
  for (auto& [number, seen] : followed_) {
    const Moments now = read(number);
    series[number].outline.push_back(now.weight == seen.weight ? std::nan("") : mean_between(seen, now));
    seen = now;
  }
  ++stretches_;
  if (horizon_ != infinity)
    begin_stretch(horizon_);
}

} // namespace devs
