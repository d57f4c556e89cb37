#include "segment/csv_reader.h"

#include "base/bad_input.h"
#include "collections/value.h"
#include "segment/scalar_reader.h"
#include "segment/value_reader.h"
#include "text/tagged.h"

#include <algorithm>

namespace devs {
namespace {

/// Splits a record that is given a line at a time.
class RecordSplitter {
public:
  RecordSplitter(char separator, Cells& cells) : separator_(separator), cells_(cells) { cells_.clear(); }

  void add_line(std::string_view line) {
    if (in_quotes_)
      cells_.back() += '\n';
    while (true) {
      if (!in_quotes_)
        open_cell(line);
      const bool is_quoted = in_quotes_;
      if (is_quoted && !close_quotes(line))
        return;
      const std::size_t end = line.find(separator_);
      const std::string_view bare = trim(line.substr(0, end));
      has_stray_text_ |= is_quoted && !bare.empty();
      cells_.back() += bare;
      if (end == std::string_view::npos)
        return;
      line.remove_prefix(end + 1);
    }
  }

  bool in_quotes() const { return in_quotes_; }
  bool has_stray_text() const { return has_stray_text_; }

private:
  void open_cell(std::string_view& line) {
    cells_.emplace_back();
    const std::string_view start = trim(line.substr(0, line.find(separator_)));
    in_quotes_ = start.starts_with('"');
    if (in_quotes_)
      line.remove_prefix(start.data() + 1 - line.data());
  }

  bool close_quotes(std::string_view& line) {
    while (true) {
      const std::size_t quote = line.find('"');
      cells_.back() += line.substr(0, quote);
      if (quote == std::string_view::npos)
        return false;
      line.remove_prefix(quote + 1);
      if (!line.starts_with('"')) {
        in_quotes_ = false;
        return true;
      }
      cells_.back() += '"';
      line.remove_prefix(1);
    }
  }

  char separator_;
  Cells& cells_;
  bool in_quotes_ = false, has_stray_text_ = false;
};

/// As a spreadsheet holds a date of the years 2000 to 2049.
bool could_be_day_number(std::string_view number) {
  const std::string_view whole = number.substr(0, number.find('.'));
  return whole.size() == 5 && whole >= "36526" && whole < "54789";
}

} // namespace

std::optional<Cells> CsvReader::peek(std::size_t line, char separator) {
  while (ahead_.size() <= line) {
    if (!lines_.read(text_))
      return std::nullopt;
    ahead_.push_back(text_);
  }
  Cells cells;
  RecordSplitter(separator, cells).add_line(ahead_[line]);
  return cells;
}

void CsvReader::start_at(std::size_t line, char separator) {
  separator_ = separator;
  while (lines_taken_ < line && next_line(text_)) {
  }
}

bool CsvReader::next_line(std::string& line) {
  if (!ahead_.empty()) {
    line = std::move(ahead_.front());
    ahead_.pop_front();
  } else if (!lines_.read(line)) {
    return false;
  }
  ++lines_taken_;
  return true;
}

bool CsvReader::next_or_blank() {
  if (!next_line(text_))
    return false;
  line_ = lines_taken_;
  RecordSplitter splitter(separator_, cells_);
  splitter.add_line(text_);
  while (splitter.in_quotes()) {
    if (!next_line(text_))
      fail("a quoted cell has no closing quote");
    splitter.add_line(text_);
  }
  if (splitter.has_stray_text())
    fail("text follows a cell's closing quote; inside a quoted cell, write a quote twice");
  return true;
}

bool CsvReader::next() {
  while (next_or_blank())
    if (!is_blank(cells_))
      return true;
  return false;
}

void CsvReader::expect_at_most(std::size_t count) const {
  for (std::size_t column = count; column < cells_.size(); ++column)
    if (!cells_[column].empty())
      fail("this row has " + std::to_string(cells_.size()) + " cells, not " + std::to_string(count) +
           "; put a value that holds " + (separator_ == '\t' ? "a tab" : cited({&separator_, 1})) +
           " in quotes, and write numbers with a decimal point");
}

CsvReader::ColumnFormat& CsvReader::format_of(std::size_t column) {
  while (formats_.size() <= column)
    formats_.push_back({.dating = {calendar_, calendar_ ? &calendar_->column(file(), formats_.size()) : nullptr}});
  return formats_[column];
}

void CsvReader::take_units() {
  for (std::size_t column = 0; column < cells_.size(); ++column)
    set_unit(column, unit_in_header(cells_[column]));
}

Time CsvReader::time_in(std::size_t column, std::int64_t ticks_per_second) {
  const std::string_view text = number_in(column);
  auto& [unit, dating, assumed] = format_of(column);
  if (const std::optional<Time> time = unit ? read_time_in(*unit, text, ticks_per_second) : std::nullopt)
    return *time;
  if (!std::ranges::all_of(text, [](char c) { return c == '.' || (c >= '0' && c <= '9'); }))
    return calendar_ ? calendar_->read(text, ticks_per_second, *dating.column) : read_time(text, ticks_per_second);
  ++assumed.all;
  if (!could_be_day_number(text))
    return read_time(text, ticks_per_second);
  ++assumed.like_day_numbers;
  try {
    return read_time(text, ticks_per_second);
  } catch (const BadInput& error) {
    throw BadInput(error.what() + std::string("; if it is a spreadsheet's day number, save the column as dates"));
  }
}

std::string_view CsvReader::number_in(std::size_t column) {
  const std::string_view text = trim(cells_[column]);
  if (separator_ == ',')
    return text;
  number_ = with_decimal_point(text);
  has_decimal_commas_ |= number_ != text;
  if (doubtful_point_.empty() && could_group_thousands(text, '.'))
    doubtful_point_ = cited(text) + " on line " + std::to_string(line_);
  if (has_decimal_commas_ && !doubtful_point_.empty())
    throw BadInput("the file has decimal commas, so the point in " + doubtful_point_ +
                   " could separate thousands; write numbers without thousands separators");
  return number_;
}

void CsvReader::read_cell(std::size_t column, const char* subject, const char* name, const ProgramInfo& program,
                          Pool& pool, const TypeInfo& type, void* value, Time now) {
  const TypeKind kind = without_optional(type).kind;
  try {
    if (column < cells_.size() && kind == TypeKind::Time && looks_numeric(cells_[column])) {
      const Time time = time_in(column, program.ticks_per_second);
      store_integer(without_optional(type), is_optional(type) ? hold(type, value) : value, time);
      return;
    }
    if (column < cells_.size() && (kind == TypeKind::Real || kind == TypeKind::Time))
      read_value(program, pool, type, number_in(column), value, now, format_of(column).dating);
    else if (column < cells_.size())
      read_value(program, pool, type, cells_[column], value, now, format_of(column).dating);
    else if (kind != TypeKind::Signal && !is_optional(type))
      throw BadInput("the row has no cell for its value");
  } catch (const BadInput& error) {
    fail(subject + (" " + cited(name)) + ": " + error.what());
  }
}

bool is_blank(const Cells& cells) { return std::ranges::all_of(cells, &std::string::empty); }

const TimeUnit* unit_in_header(std::string_view header) {
  const std::size_t open = header.find_last_of("([");
  if (open == std::string_view::npos || !header.ends_with(header[open] == '(' ? ')' : ']'))
    return nullptr;
  return time_unit_called(trim(header.substr(open + 1, header.size() - open - 2)));
}

std::string key_without_unit(std::string_view header) {
  return column_key(unit_in_header(header) ? header.substr(0, header.find_last_of("([")) : header);
}

std::string column_key(std::string_view name) {
  std::string key = lower_case(trim(name));
  std::ranges::replace_if(key, [](char c) { return c == ' ' || c == '-'; }, '_');
  return key;
}

} // namespace devs
