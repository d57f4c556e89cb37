#pragma once

#include "collections/value.h"
#include "segment/column_choices.h"
#include "segment/draw_rows.h"
#include "segment/names.h"

#include <cstdint>
#include <string>

namespace devs {

/// A message on a port of the top model, apart from its value.
struct Row : TopPort {
  Time time = 0;
  std::uint64_t line = 0;
};

/// As `check_message`, but names the file and line.
void check_row(const Simulation& simulation, const Row& row, const void* value, const std::string& file);

/// Reads the rows of an event segment one by one, and throws BadInput with the file, line and cause.
class SegmentReader {
public:
  SegmentReader(const ProgramInfo& program, Pool& pool, LineReader& lines, Ports ports, Conventions& conventions);

  /// Has the rows for draws put there. Otherwise they are errors.
  void keep_draws_in(std::vector<DrawRow>& rows) { draws_ = &rows; }

  /// False at the end of the file.
  bool next();
  /// Reads one line of `port,value`, which has no time of its own. Gives false at the end of the file, and no value if
  /// the line is blank.
  bool next_arriving_at(Time time);

  const Row& row() const { return row_; }
  /// The row's value, which the caller may take.
  std::optional<Value>& value() { return value_; }

private:
  struct Columns {
    std::size_t time = 0, port = 1, value = 2, count = 3;
  };

  void find_start();
  bool start_at_header(std::size_t line, char separator, const Cells& cells);
  bool is_comment() const;
  bool next_record();
  void read_time_cell();
  bool read_draw();
  void read_message(const Columns& columns);

  const ProgramInfo& program_;
  Pool& pool_;
  Ports ports_;
  Conventions& conventions_;
  CsvReader csv_;
  bool started_ = false;
  Cells header_;
  Columns columns_;
  Row row_;
  std::vector<DrawRow>* draws_ = nullptr;
  std::optional<Value> value_;
};

} // namespace devs
