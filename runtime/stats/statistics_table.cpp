#include "stats/statistics_table.h"

#include "base/unicode.h"
#include "text/csv.h"
#include "text/format.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace devs {
namespace {

void append_csv_row(std::string& out, const StatisticsTable::Texts& cells) {
  for (const std::string& cell : cells) {
    append_cell(out, cell);
    out += &cell == &cells.back() ? '\n' : ',';
  }
}

} // namespace

StatisticsTable::StatisticsTable(const std::string& path, bool may_align, Texts swept, const char* counter)
    : file_(path), is_aligned_(may_align && file_.is_terminal()), text_columns_(swept.size() + 2) {
  const Texts own{"model", "name", counter, "count", "mean", "ci95", "sd", "min", "p50", "p90", "p99", "max"};
  for (std::string& parameter : swept)
    if (std::ranges::count(own, parameter) != 0)
      parameter.insert(0, "sweep.");
  swept.insert(swept.end(), own.begin(), own.end());
  add_row(std::move(swept));
}

StatisticsTable::Texts StatisticsTable::row_of(const Texts& swept_values, const Series& series, std::uint64_t counter,
                                               const Moments& means) const {
  const Moments& all = series.moments;
  Texts cells = swept_values;
  cells.insert(cells.end(), {series.path, series.name, std::to_string(counter), std::to_string(all.count)});
  const std::size_t width = cells.size() + 8;
  if (all.count != 0) {
    cells.push_back(figure(means.mean()));
    cells.push_back(means.count > 1 ? figure(means.half_width_95()) : "");
    const std::optional<double> deviation = series.deviation();
    cells.push_back(deviation ? figure(*deviation) : "");
  }
  if (all.min <= all.max) { // some value is a number
    cells.push_back(figure(all.min));
    for (const double value : series.sketch.percentiles(std::array{50, 90, 99}))
      cells.push_back(figure(value));
    cells.push_back(figure(all.max));
  }
  cells.resize(width);
  return cells;
}

std::string StatisticsTable::figure(double value) const {
  std::string text;
  if (!is_aligned_ || std::isnan(value)) {
    append_real(text, value);
    return text;
  }
  std::array<char, 32> digits;
  const bool is_large = std::abs(value) >= 1e4 && std::abs(value) < 1e12;
  const auto form = is_large ? std::chars_format::fixed : std::chars_format::general;
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value, form, is_large ? 0 : 5).ptr};
}

void StatisticsTable::add_row(Texts cells) {
  if (is_aligned_) {
    held_rows_.push_back(std::move(cells));
    return;
  }
  append_csv_row(file_.buffer(), cells);
  file_.appended();
}

void StatisticsTable::add_draft(std::uint64_t number, const std::vector<Texts>& rows) {
  std::string text;
  for (const Texts& cells : rows)
    append_csv_row(text, cells);
  file_.add_draft(number, std::move(text));
}

void StatisticsTable::write_aligned() {
  std::vector<std::size_t> widths(held_rows_.front().size());
  for (const Texts& row : held_rows_)
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], display_width(row[column]));
  for (const Texts& row : held_rows_) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - display_width(row[column]), ' ');
      line += (column < text_columns_ ? row[column] + padding : padding + row[column]) + "  ";
    }
    file_.buffer().append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
    file_.appended();
  }
}

void StatisticsTable::close() {
  if (is_aligned_)
    write_aligned();
  file_.close();
}

} // namespace devs
