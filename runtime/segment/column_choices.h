#pragma once

#include "segment/csv_reader.h"

#include <optional>
#include <string>
#include <vector>

namespace devs {

/// The columns that `--column` names for fields. A choice holds in each file that has both. Throws BadInput.
class ColumnChoices {
public:
  struct Choice {
    std::string field, header;
    const TimeUnit* unit = nullptr;
    bool is_used = false;
  };

  /// From FIELD=HEADER or FIELD=HEADER:UNIT.
  void add(std::string_view text);

  /// The last choice for this field whose header is among the cells, or null.
  Choice* find(std::string_view field, const Cells& cells);
  /// The column of the header at which `csv` stands that is chosen for this field. `csv` is given its unit.
  std::optional<std::size_t> take(std::string_view field, bool is_time, CsvReader& csv);

  void require_all_used() const;

private:
  std::vector<Choice> choices_;
  std::string seen_; ///< the headers in which a chosen column was missing
};

/// For messages.
std::string listed_headers(const Cells& cells);

/// What the files of a run are read with.
struct Conventions {
  Calendar calendar;
  ColumnChoices columns;
};

} // namespace devs
