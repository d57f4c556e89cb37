#pragma once

#include "segment/csv_reader.h"

#include <optional>
#include <string>
#include <vector>

namespace devs {

/// Keeps a spreadsheet's row of totals from passing for data. Its label alone proves nothing, as a firm may be called
/// Total, and nor do its numbers, as 3 follows 1 and 2. So both together are an error, and one is at most a warning.
class TotalsFinder {
public:
  explicit TotalsFinder(const LineReader& lines) : lines_(lines) {}

  /// Says where in an item the value of a column is. Call it for each column that is read, before any row.
  void add_column(std::size_t column, const TypeInfo& type, std::uint32_t offset);
  /// With the item that was read from the row. Throws BadInput if the row adds up those above it.
  void add_row(const CsvReader& row, const void* item);
  /// Throws BadInput if the first row adds up those below it. Gives a warning if the first or last row is in doubt.
  std::optional<std::string> finish() const;

private:
  /// How well the label or the numbers of a row fit a row of totals.
  enum class Fit : std::uint8_t { None, Partial, Full };

  struct Record {
    Cells cells;
    std::uint64_t line = 0;
  };

  struct Label {
    Fit fit = Fit::None;
    std::string text;
  };

  /// A column of numbers, over the rows so far.
  struct Sum {
    const TypeInfo* type;
    std::uint32_t offset;
    double first = 0, latest = 0, all = 0;
    std::uint64_t terms = 0;  ///< that are not zero
    bool numbers_rows = true; ///< each value is one more than the last
  };

  Label label_of(const Cells& cells) const;
  /// How well the row, which is the `first` or the `latest`, adds up all the others.
  Fit fit_of(double Sum::* row, double tolerance) const;
  void refuse_if_totals(const Record& record, double Sum::* row) const;

  const LineReader& lines_;
  std::vector<Sum> sums_;
  std::vector<std::size_t> enum_columns_;
  Record first_, latest_;
  std::uint64_t rows_ = 0;
};

} // namespace devs
