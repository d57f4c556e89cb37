#include "segment/totals_finder.h"

#include "base/bad_input.h"
#include "collections/value.h"
#include "segment/scalar_reader.h"
#include "text/tagged.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace devs {
namespace {

/// A spreadsheet saves the rounded numbers that it shows, but adds the exact ones.
constexpr double sum_of_rounded = 0.01, sum_of_exact = 1e-12;

bool is_word_for_totals(std::string_view word) {
  constexpr auto words =
      std::to_array<std::string_view>({"total", "totals", "subtotal", "sum", "summe", "gesamt", "somme", "totale",
                                       "totaal", "Итого", "合計", "合计", "합계"});
  return std::ranges::find(words, word) != words.end();
}

double number_at(const TypeInfo& type, const void* value) {
  return type.kind == TypeKind::Real ? *static_cast<const double*>(value)
                                     : static_cast<double>(load_integer(type, value));
}

} // namespace

void TotalsFinder::add_column(std::size_t column, const TypeInfo& type, std::uint32_t offset) {
  if (is_optional(type)) // `none` holds a zero
    add_column(column, without_optional(type), offset + held_field(type).offset);
  else if (type.kind == TypeKind::Int || type.kind == TypeKind::Real || type.kind == TypeKind::Time)
    sums_.push_back({.type = &type, .offset = offset});
  else if (variants_of(type).size != 0)
    enum_columns_.push_back(column);
}

void TotalsFinder::add_row(const CsvReader& row, const void* item) {
  for (Sum& sum : sums_) {
    const double value = number_at(*sum.type, field_of(item, sum.offset));
    sum.numbers_rows &= rows_ == 0 || value == sum.latest + 1;
    sum.first = rows_ == 0 ? value : sum.first;
    sum.latest = value;
    sum.all += value;
    sum.terms += value != 0 ? 1 : 0;
  }
  latest_.cells = row.cells();
  latest_.line = row.line();
  if (rows_++ == 0)
    first_ = latest_;
  refuse_if_totals(latest_, &Sum::latest);
}

/// `Total:` and `Grand total` fit fully, and `Total for May` in part.
TotalsFinder::Label TotalsFinder::label_of(const Cells& cells) const {
  Label best;
  for (std::size_t column = 0; column < cells.size() && cells.size() > 1; ++column) {
    if (std::ranges::count(enum_columns_, column) != 0)
      continue;
    constexpr std::string_view marks = " :-_*()";
    const std::string text = lower_case(cells[column]);
    bool has_word = false, has_other = false;
    for (std::size_t start = 0, end = 0; (start = text.find_first_not_of(marks, end)) != std::string::npos;) {
      end = text.find_first_of(marks, start);
      const std::string_view word = std::string_view(text).substr(start, end - start);
      (is_word_for_totals(word) ? has_word : has_other) |= word != "grand" && word != "sub";
    }
    if (has_word && best.fit != Fit::Full)
      best = {.fit = has_other ? Fit::Partial : Fit::Full, .text = cells[column]};
  }
  return best;
}

/// Fully if every column does. In part if one does that is unlikely to by chance: the others may hold averages.
TotalsFinder::Fit TotalsFinder::fit_of(double Sum::* row, double tolerance) const {
  bool any = false, all = true, is_telling = false;
  for (const Sum& sum : sums_) {
    if (sum.terms == 0)
      continue;
    const double own = sum.*row, others = sum.all - own;
    const bool adds_up = std::isfinite(own) && std::abs(own - others) <= tolerance * std::abs(own);
    any = true;
    all &= adds_up;
    is_telling |= adds_up && sum.terms > 2 && !sum.numbers_rows;
  }
  if (any && all)
    return Fit::Full;
  return is_telling ? Fit::Partial : Fit::None;
}

void TotalsFinder::refuse_if_totals(const Record& record, double Sum::* row) const {
  const Fit numbers = fit_of(row, sum_of_rounded);
  if (numbers == Fit::None)
    return;
  const Label label = label_of(record.cells);
  if (label.fit == Fit::Full || (label.fit == Fit::Partial && numbers == Fit::Full))
    lines_.fail_at(record.line, "this is a row of totals: it is labelled " + cited(label.text) +
                                    " and adds up other rows; remove it, or change that label if it is data");
}

std::optional<std::string> TotalsFinder::finish() const {
  refuse_if_totals(first_, &Sum::first);
  const auto doubt = [&](const Record& record, const std::string& sign) {
    return lines_.name() + ":" + std::to_string(record.line) + ": this row is read as data, though it " + sign +
           "; remove it if it holds totals";
  };
  for (const Record* record : {&latest_, &first_})
    if (const Label label = label_of(record->cells); label.fit == Fit::Full)
      return doubt(*record, "is labelled " + cited(label.text));
  constexpr std::uint64_t fewest_rows = 4;
  if (rows_ >= fewest_rows && fit_of(&Sum::latest, sum_of_exact) == Fit::Full)
    return doubt(latest_, "adds up the others");
  return std::nullopt;
}

} // namespace devs
