#pragma once

#include "files/output_file.h"
#include "stats/columns.h"

#include <string>
#include <vector>

namespace devs {

/// The form for rows of single replications, which always give their number and are compared with nothing.
TableForm form_for_runs(TableForm form);

/// Writes rows of statistics as CSV, or as aligned columns of rounded numbers for a person to read.
class StatisticsTable {
public:
  using Texts = std::vector<std::string>;

  /// The columns are the swept parameters, `model`, `name`, `from` if there are stretches, and then the figures. A
  /// parameter that is called like one of the others gets a prefix. They are aligned if `may_align` and the file is a
  /// terminal, and then written only by `close`.
  StatisticsTable(const std::string& path, bool may_align, Texts swept, TableForm form);

  /// One, or one for each stretch that was reached. A `replication` is shown in place of the number of them.
  std::vector<Texts> rows_of(const Texts& swept_values, const StatisticResult& statistic,
                             std::optional<std::uint64_t> replication = std::nullopt) const;
  void add_row(Texts cells);
  /// Gives rows to the file as a draft.
  void add_draft(std::uint64_t number, const std::vector<Texts>& rows);
  OutputFile& file() { return file_; }
  void close();

private:
  std::string figure(double value) const;
  std::string start_of(const Figures& stretch) const;
  void write_aligned();

  OutputFile file_;
  TableForm form_;
  bool is_aligned_;
  std::size_t text_columns_;
  std::vector<Texts> held_rows_;
};

} // namespace devs
