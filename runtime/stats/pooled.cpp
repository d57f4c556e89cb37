#include "stats/pooled.h"

namespace devs {

void Pooled::add(const std::vector<Series>& replication) {
  const bool is_first = entries_.empty();
  for (std::size_t i = 0; i < replication.size(); ++i) {
    const Series& series = replication[i];
    if (is_first)
      entries_.push_back({.all = {.path = series.path, .name = series.name, .is_watch = series.is_watch}});
    Entry& entry = entry_for(series, i);
    entry.all.moments.merge(series.moments);
    entry.all.sketch.merge(series.sketch);
    if (series.moments.count != 0)
      entry.means.add(series.moments.mean(), 1);
    ++entry.replications;
  }
}

Pooled::Entry& Pooled::entry_for(const Series& series, std::size_t likely_index) {
  const auto key_of = [](const Series& one) { return one.path + (one.is_watch ? " watch " : " tally ") + one.name; };
  if (likely_index < entries_.size()) {
    const Series& likely = entries_[likely_index].all;
    if (likely.path == series.path && likely.name == series.name && likely.is_watch == series.is_watch)
      return entries_[likely_index];
  }
  for (std::size_t i = index_.size(); i < entries_.size(); ++i)
    index_.emplace(key_of(entries_[i].all), i);
  const auto [place, is_new] = index_.emplace(key_of(series), entries_.size());
  if (is_new)
    entries_.push_back({.all = {.path = series.path, .name = series.name, .is_watch = series.is_watch}});
  return entries_[place->second];
}

} // namespace devs
