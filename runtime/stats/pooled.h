#pragma once

#include "stats/series.h"

#include <string>
#include <unordered_map>
#include <vector>

namespace devs {

/// The statistics of several replications together. The last digits depend on the order in which they are added.
class Pooled {
public:
  struct Entry {
    Series all;
    Moments means; ///< of the replications that have a sample
    std::uint64_t replications = 0;
  };

  void add(const std::vector<Series>& replication);
  const std::vector<Entry>& entries() const { return entries_; }

private:
  Entry& entry_for(const Series& series, std::size_t likely_index);

  std::vector<Entry> entries_;
  std::unordered_map<std::string, std::size_t> index_; ///< for networks that are drawn, and so differ between runs
};

} // namespace devs
