#include "segment/column_choices.h"

#include "base/bad_input.h"

#include <algorithm>

namespace devs {
namespace {

std::optional<std::size_t> column_called(const std::string& name, const Cells& cells) {
  auto found = std::ranges::find(cells, name);
  if (found == cells.end())
    found = std::ranges::find(cells, column_key(name), column_key);
  if (found == cells.end())
    found = std::ranges::find(cells, column_key(name), key_without_unit);
  return found == cells.end() ? std::nullopt : std::optional<std::size_t>(found - cells.begin());
}

} // namespace

std::string listed_headers(const Cells& cells) {
  constexpr std::size_t most_listed = 30;
  std::string text;
  for (std::size_t column = 0; column < std::min(cells.size(), most_listed); ++column)
    text += (column == 0 ? "" : ", ") + cited(cells[column]);
  return cells.size() > most_listed ? text + " and more" : text;
}

void ColumnChoices::add(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::string_view field = trim(text.substr(0, equals));
  std::string_view header = equals == std::string_view::npos ? "" : text.substr(equals + 1);
  const std::size_t colon = header.rfind(':');
  const TimeUnit* unit = colon == std::string_view::npos ? nullptr : time_unit_called(trim(header.substr(colon + 1)));
  header = trim(unit ? header.substr(0, colon) : header);
  if (field.empty() || header.empty())
    throw BadInput("--column: expected FIELD=HEADER or FIELD=HEADER:UNIT, but found " + cited(text));
  choices_.push_back({.field = std::string(field), .header = std::string(header), .unit = unit});
}

ColumnChoices::Choice* ColumnChoices::find(std::string_view field, const Cells& cells) {
  Choice* last = nullptr;
  for (Choice& choice : choices_)
    if (choice.field == field && column_called(choice.header, cells))
      last = &choice;
  return last;
}

std::optional<std::size_t> ColumnChoices::take(std::string_view field, bool is_time, CsvReader& csv) {
  Choice* choice = find(field, csv.cells());
  const std::optional<std::size_t> column = choice ? column_called(choice->header, csv.cells()) : std::nullopt;
  if (!column) {
    if (std::ranges::count(choices_, field, &Choice::field) != 0)
      seen_ = "; the columns of " + csv.file() + " are " + listed_headers(csv.cells());
    return std::nullopt;
  }
  choice->is_used = true;
  if (std::ranges::count(csv.cells(), csv.cells()[*column]) > 1)
    csv.fail("two columns are called " + cited(choice->header));
  if (choice->unit && !is_time)
    csv.fail("--column gives " + cited(field) + " a unit, but it is not a time");
  if (choice->unit)
    csv.set_unit(*column, choice->unit);
  return column;
}

void ColumnChoices::require_all_used() const {
  for (const Choice& choice : choices_)
    if (!choice.is_used)
      throw BadInput(
          "--column: no file has a column " + cited(choice.header) + " for a field " + cited(choice.field) +
          (choice.header.find(':') == std::string::npos ? "" : "; a unit is ps, ns, us, ms, s, min, h or d") + seen_);
}

} // namespace devs
