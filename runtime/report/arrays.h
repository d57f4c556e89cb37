#pragma once

#include "stats/results.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace devs {

/// Statistics whose paths and names differ only in one or two indices.
struct StatisticArray {
  std::string path, name; ///< with `*` for each index
  bool is_watch = false, is_time = false;
  std::vector<std::int64_t> first, size; ///< for each index
  std::vector<double> means;             ///< with the last index fastest; NaN where there is none
};

/// A point's statistics as a report shows them. The elements of a small array are among the singles too.
struct Arrangement {
  std::vector<const StatisticResult*> singles;
  std::vector<StatisticArray> arrays;
};

Arrangement arrange(std::span<const StatisticResult> statistics);

} // namespace devs
