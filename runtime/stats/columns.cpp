#include "stats/columns.h"

#include "base/bad_input.h"
#include "stats/series.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace devs {
namespace {

/// In the order of `Column::Kind`.
constexpr auto column_names = std::to_array<std::string_view>({"replications", "count", "mean", "ci95", "sd", "min",
                                                               "max", "pooled", "pooled_ci95", "sum", "sum_ci95",
                                                               "rate", "batch_ci95", "difference", "difference_ci95"});
static_assert(column_names.size() == static_cast<std::size_t>(Column::Kind::Percentile));

Column column_named(std::string_view name) {
  if (const auto* known = std::ranges::find(column_names, name); known != column_names.end())
    return {.name = std::string(name), .kind = static_cast<Column::Kind>(known - column_names.begin())};
  if (name.starts_with('p')) {
    double percentage = 0;
    const char* last = std::to_address(name.end());
    const auto [end, error] =
        std::from_chars(std::to_address(name.begin() + 1), last, percentage, std::chars_format::fixed);
    if (error == std::errc() && end == last && percentage >= 0 && percentage <= 100)
      return {.name = std::string(name), .kind = Column::Kind::Percentile, .percentage = percentage};
  }
  std::string message = cited(name) + " is not a column; there are ";
  for (const std::string_view known : column_names)
    message.append(known) += ", ";
  throw BadInput(message + "and p0 to p100");
}

/// With times in seconds. A percentile is left to the caller, who finds them all at once.
std::optional<double> value_in_seconds(Column::Kind kind, const Figures& figures, bool is_watch) {
  const Moments& all = figures.all.moments;
  const auto when = [](bool is_known, double value) { return is_known ? std::optional(value) : std::nullopt; };
  const auto mean_of = [&](const Moments& values) { return when(values.count != 0, values.mean()); };
  switch (kind) {
    using enum Column::Kind;
  case Replications:
    return static_cast<double>(figures.replications);
  case Count:
    return static_cast<double>(all.count);
  case Mean:
    return mean_of(figures.means);
  case MeanInterval:
    return figures.mean().half_width;
  case Deviation:
    return deviation_of(all, is_watch);
  case Min:
    return when(all.min <= all.max, all.min);
  case Max:
    return when(all.min <= all.max, all.max);
  case Pooled:
    return mean_of(all);
  case PooledInterval:
    return figures.pooled.half_width_95();
  case Sum:
    return mean_of(figures.sums);
  case SumInterval:
    return estimate_of(figures.sums).half_width;
  case Rate:
    if (is_watch || figures.seconds == 0)
      return std::nullopt;
    return static_cast<double>(all.count) / figures.seconds;
  case BatchInterval:
    return figures.batch_half_width;
  case Difference:
    return mean_of(figures.differences);
  case DifferenceInterval:
    return figures.difference().half_width;
  case Percentile:
    break;
  }
  return std::nullopt;
}

double in_unit(double value, const Column& column, const StatisticResult& statistic, double unit) {
  if (column.is_whole_number())
    return value;
  if (column.kind == Column::Kind::Rate)
    return value * unit;
  if (statistic.is_watch && (column.kind == Column::Kind::Sum || column.kind == Column::Kind::SumInterval))
    value /= unit;
  return statistic.is_time ? value / unit : value;
}

} // namespace

std::vector<Column> read_columns(std::string_view text) {
  std::vector<Column> columns;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find(',', start), text.size());
    std::string_view name = text.substr(start, end - start);
    name.remove_prefix(std::min(name.find_first_not_of(' '), name.size()));
    if (std::ranges::count(columns, name, &Column::name) != 0)
      throw BadInput(cited(name) + " is named twice");
    columns.push_back(column_named(name));
  }
  return columns;
}

double read_unit_of_figures(std::string_view text) {
  for (const auto& [name, seconds] :
       {std::pair{"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3}, {"s", 1.0}, {"min", 60.0}, {"h", 3600.0}, {"d", 86400.0}})
    if (text == name)
      return seconds;
  throw BadInput(cited(text) + " is not ns, us, ms, s, min, h or d");
}

std::vector<std::optional<double>> values_in(const std::vector<Column>& columns, const StatisticResult& statistic,
                                             const Figures& figures, double unit) {
  std::vector<double> percentiles;
  if (figures.all.moments.min <= figures.all.moments.max) // some value is a number
    for (const Column& column : columns)
      if (column.kind == Column::Kind::Percentile)
        percentiles.push_back(column.percentage);
  if (!percentiles.empty())
    percentiles = figures.all.sketch.percentiles(percentiles);
  auto percentile = percentiles.begin();
  std::vector<std::optional<double>> values;
  values.reserve(columns.size());
  for (const Column& column : columns) {
    const std::optional<double> value = column.kind == Column::Kind::Percentile && percentile != percentiles.end()
                                            ? *percentile++
                                            : value_in_seconds(column.kind, figures, statistic.is_watch);
    values.push_back(value ? std::optional(in_unit(*value, column, statistic, unit)) : std::nullopt);
  }
  return values;
}

} // namespace devs
