#include "segment/segment_reader.h"

#include "base/bad_input.h"
#include "segment/scalar_reader.h"
#include "text/format.h"

#include <algorithm>

namespace devs {
namespace {

bool names_draw(std::string_view port) {
  return port.starts_with(DrawRow::draw_word) || port.starts_with(DrawRow::repeat_word);
}

} // namespace

void check_row(const Simulation& simulation, const Row& row, const void* value, const std::string& file) {
  try {
    check_message(simulation, row, value);
  } catch (const BadInput& error) {
    throw BadInput(file + ":" + std::to_string(row.line) + ": " + error.what());
  }
}

SegmentReader::SegmentReader(const ProgramInfo& program, Pool& pool, LineReader& lines, Ports ports,
                             Conventions& conventions)
    : program_(program), pool_(pool), ports_(ports), conventions_(conventions), csv_(lines, &conventions.calendar) {}

/// Text above a header is a title. Without a header nothing is dropped, since it could be a mistyped row.
void SegmentReader::find_start() {
  const auto names_port = [&](std::string_view cell) {
    const std::string_view name = trim(cell.substr(0, cell.find('[')));
    const ModelInfo& top = program_.models[0];
    return names_draw(name) || std::ranges::count(top.inputs, name, &PortInfo::name) != 0 ||
           std::ranges::count(top.outputs, name, &PortInfo::name) != 0;
  };
  for (std::size_t line = 0; line < CsvReader::most_title_lines && csv_.peek(line, ','); ++line)
    for (const char separator : CsvReader::separators) {
      const Cells cells = *csv_.peek(line, separator);
      if (start_at_header(line, separator, cells))
        return;
      if (cells.size() > 1 && (looks_numeric(cells[0]) || looks_dated(cells[0])) && names_port(cells[1])) {
        csv_.start_at(0, separator);
        return;
      }
    }
}

bool SegmentReader::start_at_header(std::size_t line, char separator, const Cells& cells) {
  Cells keys(cells.size());
  std::ranges::transform(cells, keys.begin(), column_key);
  if (std::ranges::count(keys, "time") == 0)
    for (std::size_t column = 0; column < cells.size(); ++column)
      if (key_without_unit(cells[column]) == "time")
        keys[column] = "time";
  ColumnChoices& choices = conventions_.columns;
  const auto column_of = [&](const char* name) -> std::size_t { return std::ranges::find(keys, name) - keys.begin(); };
  const auto has = [&](const char* name) { return column_of(name) != keys.size() || choices.find(name, cells); };
  if (!has("time") || !has("port"))
    return false;
  csv_.start_at(line, separator);
  csv_.next();
  csv_.take_units();
  for (const char* name : {"time", "port", "value"})
    if (std::ranges::count(keys, name) > 1)
      csv_.fail("two columns are called " + cited(name));
  header_ = cells;
  const auto chosen = [&](const char* name, bool may_be_time) {
    return choices.take(name, may_be_time, csv_).value_or(column_of(name));
  };
  columns_ = {.time = chosen("time", true),
              .port = chosen("port", false),
              .value = chosen("value", true),
              .count = keys.size()};
  return true;
}

/// The space tells it from a spreadsheet's #DIV/0! or ####.
bool SegmentReader::is_comment() const {
  const std::string& first = csv_.cells().front();
  return columns_.time == 0 && (first.starts_with("# ") || first == "#");
}

bool SegmentReader::next() {
  while (next_record()) {
    if (!read_draw()) {
      read_message(columns_);
      return true;
    }
  }
  return false;
}

bool SegmentReader::next_record() {
  if (!std::exchange(started_, true))
    find_start();
  do {
    if (!csv_.next())
      return false;
  } while (csv_.cells() == header_ || is_comment());
  if (csv_.cells().size() <= std::max(columns_.time, columns_.port) || csv_.cells().front().starts_with("{\"time\""))
    csv_.fail("expected a CSV row of time, port and value, but found " + cited(csv_.cells().front()));
  read_time_cell();
  return true;
}

/// False if the row is a message.
bool SegmentReader::read_draw() {
  const std::string_view port = trim(csv_.cells()[columns_.port]);
  if (!names_draw(port))
    return false;
  if (!draws_)
    csv_.fail("a row for a draw must be in a file that is given to --input");
  csv_.expect_at_most(columns_.count);
  DrawRow row{
      .time = row_.time, .path = std::string(trim(port.substr(port.find(' ')))), .line = row_.line = csv_.line()};
  try {
    row.value = with_decimal_point(columns_.value < csv_.cells().size() ? trim(csv_.cells()[columns_.value]) : "");
    if (port.starts_with(DrawRow::repeat_word)) {
      row.repeats = std::max<std::int64_t>(read_int(row.value), 0);
      if (row.repeats == 0)
        throw BadInput("at least one draw must repeat");
    }
  } catch (const BadInput& error) {
    csv_.fail(error.what());
  }
  draws_->push_back(std::move(row));
  return true;
}

bool SegmentReader::next_arriving_at(Time time) {
  row_.time = time;
  value_.reset();
  if (!csv_.next_or_blank())
    return false;
  if (!is_blank(csv_.cells()))
    read_message({.port = 0, .value = 1, .count = 2});
  return true;
}

void SegmentReader::read_time_cell() {
  const Time before = row_.time;
  const std::string& cell = csv_.cells()[columns_.time];
  try {
    row_.time = csv_.time_in(columns_.time, program_.ticks_per_second);
  } catch (const BadInput& error) {
    const bool may_be_header = row_.line == 0 && header_.empty() && !looks_numeric(cell);
    csv_.fail(error.what() + std::string(may_be_header ? "; a header names the columns time, port and value" : ""));
  }
  if (conventions_.calendar.has_guessed()) // the file will be read again
    return;
  if (row_.time < 0 && looks_dated(cell))
    csv_.fail(cited(cell) + " is before time 0, which is " + conventions_.calendar.epoch_text());
  if (row_.time < 0 || row_.time == infinity)
    csv_.fail("a row's time must be finite and not negative, but this is " + cited(cell));
  if (row_.time < before) {
    std::string cause = "times must not decrease, but " + cited(cell) + " comes after ";
    append_time(cause, before, program_.ticks_per_second);
    csv_.fail(cause + " on line " + std::to_string(row_.line));
  }
}

void SegmentReader::read_message(const Columns& columns) {
  row_.line = csv_.line();
  csv_.expect_at_most(columns.count);
  try {
    static_cast<TopPort&>(row_) = find_port(program_, trim(csv_.cells()[columns.port]), ports_);
  } catch (const BadInput& error) {
    csv_.fail(error.what());
  }
  const PortInfo& port = port_of(program_, row_);
  if (columns.value == columns.count && port.type->kind != TypeKind::Signal)
    csv_.fail("port " + cited(port.name) + " takes a value, but the header has no column `value`");
  Value value(pool_, *port.type);
  csv_.read_cell(columns.value, "port", port.name, program_, pool_, *port.type, value.data(), row_.time);
  value_ = std::move(value);
}

} // namespace devs
