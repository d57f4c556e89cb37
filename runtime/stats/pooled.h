#pragma once

#include "stats/results.h"
#include "stats/series.h"

#include <string>
#include <unordered_map>
#include <vector>

namespace devs {

/// The statistics of several replications together. The last digits depend on the order in which they are added.
class Pooled {
public:
  explicit Pooled(std::int64_t ticks_per_second) : ticks_per_second_(ticks_per_second) {}

  void add(const std::vector<Series>& replication);
  /// Also keeps the means under the replication's number, which counts from 0, so that other points can be compared.
  void add_as_baseline(const std::vector<Series>& replication, std::uint64_t number);
  /// Also takes the differences from the means that the baseline has under that number.
  void add_compared(const std::vector<Series>& replication, std::uint64_t number, Pooled& baseline);

  const std::vector<StatisticResult>& entries() const { return entries_; }
  std::vector<StatisticResult> take() && { return std::move(entries_); }

private:
  StatisticResult& add_entry(const Series& series);
  void pool(const Series& series, StatisticResult& entry) const;
  StatisticResult* find(const Series& series, std::size_t likely_index);

  std::int64_t ticks_per_second_;
  std::vector<StatisticResult> entries_;
  StatisticResult of_stand_ins_;                       ///< what a row of members has had before it first appears
  std::unordered_map<std::string, std::size_t> index_; ///< for networks that are drawn, and so differ between runs
};

} // namespace devs
