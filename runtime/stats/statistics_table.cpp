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

TableForm form_for_runs(TableForm form) {
  std::erase_if(form.columns,
                [](const Column& column) { return column.compares() || column.kind == Column::Kind::Replications; });
  form.columns.insert(form.columns.begin(), {.name = "replication", .kind = Column::Kind::Replications});
  return form;
}

StatisticsTable::StatisticsTable(const std::string& path, bool may_align, Texts swept, TableForm form)
    : file_(path), form_(std::move(form)), is_aligned_(may_align && file_.is_terminal()),
      text_columns_(swept.size() + 2) {
  Texts own{"model", "name"};
  if (form_.has_stretches)
    own.emplace_back("from");
  for (const Column& column : form_.columns)
    own.push_back(column.name);
  for (std::string& parameter : swept)
    if (std::ranges::count(own, parameter) != 0)
      parameter.insert(0, "sweep.");
  swept.insert(swept.end(), own.begin(), own.end());
  add_row(std::move(swept));
}

std::vector<StatisticsTable::Texts> StatisticsTable::rows_of(const Texts& swept_values,
                                                             const StatisticResult& statistic,
                                                             std::optional<std::uint64_t> replication) const {
  std::vector<Texts> rows;
  for (const Figures& figures : form_.has_stretches ? std::span(statistic.stretches) : std::span(&statistic.whole, 1)) {
    if (figures.replications == 0)
      continue;
    Texts& cells = rows.emplace_back(swept_values);
    cells.reserve(cells.size() + 3 + form_.columns.size());
    cells.insert(cells.end(), {statistic.path, statistic.name});
    if (form_.has_stretches)
      cells.push_back(start_of(figures));
    const std::vector<std::optional<double>> values = values_in(form_.columns, statistic, figures, form_.unit);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::optional<double>& value = values[i];
      if (!value)
        cells.emplace_back();
      else if (replication && form_.columns[i].kind == Column::Kind::Replications)
        cells.push_back(std::to_string(*replication));
      else if (form_.columns[i].is_whole_number())
        cells.push_back(std::to_string(static_cast<std::uint64_t>(*value)));
      else
        cells.push_back(figure(*value));
    }
  }
  return rows;
}

std::string StatisticsTable::start_of(const Figures& stretch) const {
  std::string text;
  if (form_.unit == 1) {
    append_time(text, stretch.from, form_.ticks_per_second);
    return text;
  }
  append_real(text, static_cast<double>(stretch.from) / (static_cast<double>(form_.ticks_per_second) * form_.unit));
  return text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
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
