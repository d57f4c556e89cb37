#pragma once

#include "files/output_file.h"
#include "stats/series.h"

#include <string>
#include <vector>

namespace devs {

/// Writes rows of statistics as CSV, or as aligned columns of rounded numbers for a person to read.
class StatisticsTable {
public:
  using Texts = std::vector<std::string>;

  /// The columns are the swept parameters, `model`, `name`, `counter`, and then the figures. A parameter that is called
  /// like one of the others gets a prefix. They are aligned if `may_align` and the file is a terminal, and then written
  /// only by `close`.
  StatisticsTable(const std::string& path, bool may_align, Texts swept, const char* counter);

  /// `means` holds the mean of each replication that `series` pools.
  Texts row_of(const Texts& swept_values, const Series& series, std::uint64_t counter, const Moments& means) const;
  void add_row(Texts cells);
  /// Gives rows to the file as a draft.
  void add_draft(std::uint64_t number, const std::vector<Texts>& rows);
  OutputFile& file() { return file_; }
  void close();

private:
  std::string figure(double value) const;
  void write_aligned();

  OutputFile file_;
  bool is_aligned_;
  std::size_t text_columns_;
  std::vector<Texts> held_rows_;
};

} // namespace devs
