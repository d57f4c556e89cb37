#pragma once

#include "stats/results.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

/// A column of figures in the table of statistics.
struct Column {
  enum class Kind : std::uint8_t {
    Replications,
    Count,
    Mean,
    MeanInterval,
    Deviation,
    Min,
    Max,
    Pooled,
    PooledInterval,
    Sum,
    SumInterval,
    Rate,
    BatchInterval,
    Difference,
    DifferenceInterval,
    Percentile
  };

  std::string name;
  Kind kind = Kind::Mean;
  double percentage = 0;

  bool is_whole_number() const { return kind == Kind::Replications || kind == Kind::Count; }
  bool compares() const { return kind == Kind::Difference || kind == Kind::DifferenceInterval; }
};

constexpr std::string_view default_columns = "replications,count,mean,ci95,sd,min,p50,p90,p99,max";

/// What a table of statistics shows.
struct TableForm {
  std::vector<Column> columns;
  double unit = 1; ///< of times, in seconds
  bool has_stretches = false;
  std::int64_t ticks_per_second = 1;
};

/// Of names with commas between them. Throws BadInput.
std::vector<Column> read_columns(std::string_view text);
/// The seconds in a unit such as `min`. Throws BadInput.
double read_unit_of_figures(std::string_view text);

/// One for each column, with times in units of so many seconds.
std::vector<std::optional<double>> values_in(const std::vector<Column>& columns, const StatisticResult& statistic,
                                             const Figures& figures, double unit);

} // namespace devs
