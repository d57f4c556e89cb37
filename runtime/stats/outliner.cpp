#include "stats/outliner.h"

#include <cmath>

namespace devs {

double mean_between(const Moments& before, const Moments& after) {
  const double gain = before.count == 0 ? 0 : (after.mean() - before.mean()) * before.weight;
  return after.mean() + (gain / (after.weight - before.weight));
}

Outliner::Outliner(const Measuring& measuring, std::span<Series> series, std::span<Meter* const> meters)
    : every_(measuring.outline_every), until_(measuring.until) {
  const auto is_element = [](const Series& one) { return (one.path + one.name).find('[') != std::string::npos; };
  for (std::size_t i = 0; i < series.size() && followed_.size() < most_outlines; ++i)
    if (series.size() <= most_outlines || !is_element(series[i]))
      followed_.push_back({.series = &series[i], .meter = meters[i]});
  begin_stretch(measuring.warmup);
}

void Outliner::begin_stretch(Time start) {
  const Time length = every_ - (start % every_);
  start_ = start;
  horizon_ = length < until_ - start ? start + length : infinity;
}

void Outliner::end_stretch(Time end) {
  for (auto& [series, meter, seen] : followed_) {
    const Moments now = meter->summary_at(end, series->is_watch).moments;
    series->outline.push_back(now.weight == seen.weight ? std::nan("") : mean_between(seen, now));
    seen = now;
  }
}

void Outliner::pass_horizon() {
  end_stretch(horizon_);
  begin_stretch(horizon_);
}

void Outliner::finish(Time end) {
  while (horizon_ < end)
    pass_horizon();
  if (end >= start_)
    end_stretch(end);
  horizon_ = infinity;
}

} // namespace devs
