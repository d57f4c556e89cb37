#include "segment/table_reader.h"

#include "base/bad_input.h"
#include "base/suggest.h"
#include "collections/value.h"
#include "segment/csv_reader.h"
#include "segment/grid_reader.h"
#include "segment/scalar_reader.h"
#include "segment/totals_finder.h"
#include "segment/value_reader.h"
#include "text/tagged.h"

#include <algorithm>
#include <array>

namespace devs {
namespace {

/// Such as `$2.5`, `#DIV/0!` or `n/a`.
bool could_be_spoilt_value(const std::string& cell) {
  constexpr std::array<std::string_view, 6> gaps{"n/a", "na", "null", "none", "-", "?"};
  return cell.find_first_of("#0123456789") != std::string::npos || std::ranges::count(gaps, lower_case(cell)) != 0;
}

/// Such as `service_min`, `Stay in hours` or `stay (weeks)`.
bool hints_at_other_unit(std::string_view header) {
  constexpr std::array<std::string_view, 8> others{"m", "week", "weeks", "month", "months", "year", "years", "millis"};
  header = header.substr(0, header.find_last_not_of(")].") + 1);
  const std::string word = lower_case(header.substr(header.find_last_of(" _-/([") + 1));
  const TimeUnit* unit = time_unit_called(word);
  return unit ? unit != &seconds_unit() : std::ranges::count(others, word) != 0;
}

class TableReader {
public:
  TableReader(const ProgramInfo& program, Pool& pool, const ParameterInfo& parameter, LineReader& lines, void* list,
              Conventions& conventions)
      : program_(program), pool_(pool), parameter_(parameter), element_(*parameter.type->element),
        held_(without_optional(element_)), lines_(lines), csv_(lines, &conventions.calendar), totals_(lines),
        list_(list), conventions_(conventions) {}

  std::vector<std::string> read() {
    if (is_plain_struct(element_))
      read_structs();
    else
      read_column();
    if (std::optional<std::string> doubt = totals_.finish())
      warnings_.push_back(std::move(*doubt));
    return warnings_;
  }

private:
  /// Moves to the first of the lines that hold most of the names; false if none holds any.
  bool find_header(const std::vector<std::string>& names) {
    std::size_t best_line = 0;
    char best_separator = ',';
    std::ptrdiff_t best_count = 0;
    // Among strings and variants, a word further down is a value even if it could be a header.
    const bool holds_words = held_.kind == TypeKind::String || variants_of(held_).size != 0;
    const std::size_t reach = holds_words ? first_filled_line() + 1 : CsvReader::most_title_lines;
    for (std::size_t line = 0; line < reach && csv_.peek(line, ','); ++line)
      for (const char separator : CsvReader::separators) {
        const Cells cells = *csv_.peek(line, separator);
        Cells keys(cells.size());
        std::ranges::transform(cells, keys.begin(), key_without_unit);
        const auto count = std::ranges::count_if(names, [&](const auto& name) {
          return holds(keys, column_key(name)) || conventions_.columns.find(name, cells);
        });
        if (count > best_count)
          std::tie(best_line, best_separator, best_count) = std::tuple(line, separator, count);
      }
    if (best_count == 0)
      return false;
    csv_.start_at(best_line, best_separator);
    csv_.next();
    csv_.take_units();
    return true;
  }

  static bool holds(const Cells& cells, const std::string& text) {
    return std::ranges::find(cells, text) != cells.end();
  }

  std::size_t first_filled_line() {
    std::size_t line = 0;
    while (csv_.peek(line, ',') && is_blank(*csv_.peek(line, ',')))
      ++line;
    return line;
  }

  /// In the header. An exact match wins, as fields may differ only in case.
  std::optional<std::size_t> column_of(const std::string& name, const TypeInfo& type,
                                       const std::vector<std::string>& all_names) {
    const bool is_time = without_optional(type).kind == TypeKind::Time;
    if (const std::optional<std::size_t> chosen = conventions_.columns.take(name, is_time, csv_))
      return chosen;
    const Cells& header = csv_.cells();
    const bool is_exact = holds(header, name);
    // A header with a unit counts for less than one without.
    const bool has_plain = std::ranges::count(header, column_key(name), column_key) != 0;
    const auto key = is_time && !has_plain ? key_without_unit : column_key;
    std::optional<std::size_t> found;
    for (std::size_t column = 0; column < header.size(); ++column) {
      const std::string& cell = header[column];
      if (is_exact ? cell != name : holds(all_names, cell) || key(cell) != column_key(name))
        continue;
      if (found)
        csv_.fail("two columns are called " + cited(name));
      found = column;
    }
    return found;
  }

  void read_structs() {
    const std::vector<std::string> names = names_of(element_.fields);
    if (!find_header(names))
      lines_.fail_at(1, "no header names the fields of " + std::string(element_.name) + name_hint("", names));
    std::vector<std::optional<std::size_t>> columns(names.size());
    std::ranges::transform(element_.fields, columns.begin(),
                           [&](const FieldInfo& field) { return column_of(field.name, *field.type, names); });
    explain_missing(names, columns);
    for (std::size_t i = 0; i < columns.size(); ++i)
      if (columns[i])
        totals_.add_column(*columns[i], *element_.fields[i].type, element_.fields[i].offset);

    const std::size_t width = csv_.cells().size();
    const Cells header = csv_.cells();
    while (csv_.next()) {
      if (csv_.cells() == header) // as where files were joined
        continue;
      csv_.expect_at_most(width);
      Value item(pool_, element_);
      for (std::size_t i = 0; i < columns.size(); ++i) {
        const FieldInfo& field = element_.fields[i];
        if (columns[i])
          csv_.read_cell(*columns[i], "column", field.name, program_, pool_, *field.type,
                         field_of(item.data(), field.offset));
        else
          fill_left_out(program_, pool_, field, 0, &conventions_.calendar, item.data());
      }
      add_item(item);
    }
    for (std::size_t i = 0; i < columns.size(); ++i)
      if (const std::optional<std::size_t> column = columns[i])
        doubt_seconds(names[i], *column, header[*column]);
  }

  void doubt_seconds(const std::string& name, std::size_t column, const std::string& header) {
    const auto [all, like_day_numbers] = csv_.assumed_seconds(column);
    const std::string start = lines_.name() + ": the numbers " +
                              (header.empty() ? "" : "under " + cited(header) + " ") + "are read as seconds; ";
    if (all > 1 && like_day_numbers == all)
      warnings_.push_back(start + "if they are a spreadsheet's day numbers, save them as dates; if not, head them " +
                          cited(name + " (s)"));
    else if (all != 0 && hints_at_other_unit(header) && column_key(header) != column_key(name)) // a field may be `min`
      warnings_.push_back(start + "if they are not, add --column " + name + "=HEADER:UNIT");
  }

  /// A field with no column takes its default, unless a column that is left over seems to be meant for it.
  void explain_missing(const std::vector<std::string>& names, const std::vector<std::optional<std::size_t>>& columns) {
    Cells unused;
    for (std::size_t column = 0; column < csv_.cells().size(); ++column)
      if (std::ranges::find(columns, column) == columns.end())
        unused.push_back(csv_.cells()[column].substr(0, 200));
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (columns[i])
        continue;
      const std::string missing = "no column is called " + cited(names[i]);
      const auto longer = std::ranges::find_if(
          unused, [&](const std::string& cell) { return column_key(cell).starts_with(column_key(names[i]) + "_"); });
      if (const auto near = longer != unused.end() ? *longer : closest_name(names[i], unused))
        csv_.fail(missing + "; is " + cited(*near) + " meant to be? If so, add --column " + names[i] + "=HEADER");
      warnings_.push_back(place() + missing + ", so that field takes its default");
      if (!unused.empty() && defaults_to_now(element_.fields[i]))
        warnings_.back() += ", which is time 0 in every row; the columns are " + listed_headers(csv_.cells()) +
                            ", and --column " + names[i] + "=HEADER chooses one";
    }
  }

  bool defaults_to_now(const FieldInfo& field) {
    if (field.type->kind != TypeKind::Time)
      return false;
    Value item(pool_, element_);
    try {
      fill_left_out(program_, pool_, field, 1, &conventions_.calendar, item.data());
    } catch (const BadInput&) {
      return false;
    }
    return load_integer(*field.type, field_of(item.data(), field.offset)) == 1;
  }

  void read_column() {
    std::string name = parameter_.name;
    std::vector<std::string> names{name, "value"};
    if (name.size() > 1 && name.ends_with('s'))
      names.insert(names.begin() + 1, name.substr(0, name.size() - 1));
    if (!find_header(names)) {
      if (is_grid(*parameter_.type, csv_))
        read_grid(program_, pool_, parameter_, csv_, list_);
      else
        read_unnamed_column();
      return;
    }
    std::optional<std::size_t> column;
    for (std::size_t i = 0; !column && i < names.size(); ++i)
      column = column_of(names[i], element_, {});
    if (!column && !is_blank({csv_.cells().begin() + 1, csv_.cells().end()}))
      csv_.fail("a table for " + cited(name) + " needs one column, or a column of that name");
    const std::size_t width = csv_.cells().size();
    if (width > 1) // a lone column has no room for a label, and 1, 1, 2, 4 is likelier to be data
      totals_.add_column(column.value_or(0), element_, 0);
    last_line_ = csv_.line();
    const std::string header = csv_.cells()[column.value_or(0)];
    while (next_value_row(width))
      add_cell(column.value_or(0), width);
    doubt_seconds(name, column.value_or(0), header);
  }

  void read_unnamed_column() {
    std::size_t headings = 0;
    std::string header;
    bool has_row = csv_.next();
    if (!has_row)
      lines_.fail_at(1, "the file is empty; a table with no values still has its header");
    for (; has_row && is_heading(csv_.cells().front()); has_row = csv_.next()) {
      csv_.take_units();
      header = csv_.cells().front();
      if (last_line_ = csv_.line(); ++headings > 1 || could_be_spoilt_value(csv_.cells().front()))
        warnings_.push_back(place() + cited(csv_.cells().front()) + " is taken for a heading, not for a value");
    }
    if (has_row && held_.kind == TypeKind::String)
      warnings_.push_back(place() + cited(csv_.cells().front()) + " is taken for a value; a header would be " +
                          cited(parameter_.name));
    if (!has_row && headings > 1)
      csv_.fail("no row holds a value of type " + std::string(element_.name));
    for (; has_row; has_row = next_value_row(1)) {
      if (!is_blank({csv_.cells().begin() + 1, csv_.cells().end()}))
        csv_.fail("a table for " + cited(parameter_.name) + " needs one column, or a column of that name");
      add_cell(0, 1);
    }
    doubt_seconds(parameter_.name, 0, header);
  }

  /// Words that are no value, nor seem to be a mistyped one.
  bool is_heading(const std::string& cell) {
    const std::vector<std::string> variants(variants_of(held_).begin(), variants_of(held_).end());
    if (looks_numeric(cell) || (held_.kind == TypeKind::Time && looks_dated(cell)) || cell.find_first_of("[{") == 0 ||
        (has_payloads(held_) && cell.ends_with('}')) || closest_name(cell.substr(0, 200), variants) ||
        (held_.kind == TypeKind::Dist && cell.ends_with(')')))
      return false;
    try {
      read_value(program_, pool_, element_, cell, Value(pool_, element_).data());
      return false;
    } catch (const BadInput&) {
      return held_.kind != TypeKind::String;
    }
  }

  /// In a single column of optionals, a blank row with a value below it is `none`.
  bool next_value_row(std::size_t width) {
    if (width > 1 || !is_optional(element_))
      return csv_.next();
    std::uint64_t blanks = 0;
    for (; csv_.next_or_blank(); ++blanks) {
      if (is_blank(csv_.cells()))
        continue;
      for (const Value none(pool_, element_); blanks > 0; --blanks)
        add_entry(pool_, *parameter_.type, block_of(list_), nullptr, none.data());
      last_line_ = csv_.line();
      return true;
    }
    if (blanks > 0)
      warnings_.push_back(place() + "blank rows at the end are skipped; write `none` in those that belong to the list");
    return false;
  }

  void add_cell(std::size_t column, std::size_t width) {
    csv_.expect_at_most(width);
    // In a single column, a missing value looks like a blank row.
    if (width == 1 && last_line_ != 0 && csv_.line() > last_line_ + 1 && !std::exchange(has_gap_, true))
      warnings_.push_back(place() + "the blank row above is skipped, and takes no place in the list");
    last_line_ = csv_.line();
    Value item(pool_, element_);
    csv_.read_cell(column, "parameter", parameter_.name, program_, pool_, element_, item.data());
    add_item(item);
  }

  void add_item(const Value& item) {
    totals_.add_row(csv_, item.data());
    add_entry(pool_, *parameter_.type, block_of(list_), nullptr, item.data());
  }

  std::string place() const { return lines_.name() + ":" + std::to_string(csv_.line()) + ": "; }

  const ProgramInfo& program_;
  Pool& pool_;
  const ParameterInfo& parameter_;
  const TypeInfo& element_;
  const TypeInfo& held_; ///< the element, or what it holds if it is optional
  LineReader& lines_;
  CsvReader csv_;
  TotalsFinder totals_;
  void* list_;
  Conventions& conventions_;
  std::vector<std::string> warnings_;
  std::uint64_t last_line_ = 0; ///< of the header or the last value
  bool has_gap_ = false;
};

} // namespace

std::vector<std::string> read_table(const ProgramInfo& program, Pool& pool, const ParameterInfo& parameter,
                                    LineReader& lines, void* list, Conventions& conventions) {
  return TableReader(program, pool, parameter, lines, list, conventions).read();
}

} // namespace devs
