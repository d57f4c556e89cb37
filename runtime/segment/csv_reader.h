#pragma once

#include "collections/pool.h"
#include "devs/abi.h"
#include "files/line_reader.h"
#include "segment/calendar.h"
#include "segment/scalar_reader.h"

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace devs {

using Cells = std::vector<std::string>;

/// Reads RFC 4180 records, and what spreadsheets and people make of them: other separators, blank rows, padded cells.
/// Only its user can tell the header from a title, so it lets them look ahead and say where the table starts.
class CsvReader {
public:
  static constexpr std::string_view separators = ",;\t|";
  /// How far down a header may be.
  static constexpr std::size_t most_title_lines = 100;

  /// With no calendar, the file can hold no dates.
  CsvReader(LineReader& lines, Calendar* calendar) : lines_(lines), calendar_(calendar) {}

  /// The cells that a line, counted from 0, would have with this separator. Nothing past the end of the file.
  std::optional<Cells> peek(std::size_t line, char separator);
  /// Drops the lines before this one.
  void start_at(std::size_t line, char separator);

  /// Moves to the next record that is not blank; false at the end of the file.
  bool next();
  /// Moves on by one record, which may be blank.
  bool next_or_blank();
  const Cells& cells() const { return cells_; }
  std::uint64_t line() const { return line_; }
  const std::string& file() const { return lines_.name(); }

  /// Throws BadInput that names the file and the record's line.
  [[noreturn]] void fail(const std::string& cause) const { lines_.fail_at(line_, cause); }
  /// Fails if a cell past the first `count` holds anything.
  void expect_at_most(std::size_t count) const;

  /// As `read_value`. A failure names the subject, such as "port", and its name.
  void read_cell(std::size_t column, const char* subject, const char* name, const ProgramInfo& program, Pool& pool,
                 const TypeInfo& type, void* value, Time now = 0);
  /// Throws BadInput with the cause alone.
  Time time_in(std::size_t column, std::int64_t ticks_per_second);

  /// For the plain numbers among a column's times.
  void set_unit(std::size_t column, const TimeUnit* unit) { format_of(column).unit = unit; }
  /// Takes the units that the current record, a header, gives.
  void take_units();

  /// Counts the plain numbers of a column that were read as seconds, for want of a unit.
  struct AssumedSeconds {
    std::uint64_t all = 0, like_day_numbers = 0;
  };
  AssumedSeconds assumed_seconds(std::size_t column) { return format_of(column).assumed; }

private:
  struct ColumnFormat {
    const TimeUnit* unit = nullptr;
    Dating dating;
    AssumedSeconds assumed;
  };

  ColumnFormat& format_of(std::size_t column);
  /// Where commas do not separate cells, a number may have a decimal comma. It lasts until the next call.
  std::string_view number_in(std::size_t column);
  bool next_line(std::string& line);

  LineReader& lines_;
  Calendar* calendar_;
  std::vector<ColumnFormat> formats_;
  std::deque<std::string> ahead_;
  char separator_ = ',';
  std::string text_, number_;
  Cells cells_;
  std::uint64_t line_ = 0, lines_taken_ = 0;
  bool has_decimal_commas_ = false;
  std::string doubtful_point_; ///< the first number whose point could separate thousands, and its line
};

bool is_blank(const Cells& cells);

/// A column's name without what people vary: case, and spaces or hyphens for underscores.
std::string column_key(std::string_view name);

/// The unit of time that ends a header such as `service (min)` or `service [h]`; null if there is none.
const TimeUnit* unit_in_header(std::string_view header);

/// The `column_key` of a header without that unit.
std::string key_without_unit(std::string_view header);

} // namespace devs
