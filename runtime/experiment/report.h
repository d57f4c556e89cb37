#pragma once

#include "experiment/run.h"
#include "report/study_page.h"
#include "stats/pooled.h"
#include "stats/statistics_table.h"

#include <array>
#include <list>
#include <optional>

namespace devs {

/// Turns the results of runs, given in their order, into tables and messages.
class Report {
public:
  /// `-` is standard output.
  struct Files {
    std::vector<std::string> pooled;
    std::optional<std::string> runs, page;
    bool may_align = true;
  };

  Report(const Plan& plan, const Files& files, Console& console);

  void add(std::uint64_t run, const RunResult& result);
  /// Keeps the rows of a run that has finished before its turn, if the file allows. `add` must still follow.
  void add_early(std::uint64_t run, const RunResult& result);
  /// Writes the rows of single runs that are still in memory.
  void flush_runs();
  /// Writes what is left, and closes the files.
  void finish();

  bool lists_runs() const { return runs_table_.has_value(); }
  bool has_faults() const { return faulted_ != 0; }
  bool is_complete() const { return finished_ + faulted_ == run_count(); }
  /// The run after the last that was added, or the first of the next point if that one's was precise enough.
  std::uint64_t next_run() const { return next_run_; }
  const Totals& totals() const { return totals_; }

private:
  /// One that runs may share. It is told once, as the first of them gave it.
  struct Warning {
    std::string text;
    std::uint64_t first_run = 0, runs = 0;
  };

  /// Without those that `--precision` has spared.
  std::uint64_t run_count() const { return plan_.run_count() - spared_; }
  /// Ends the point with this run if it needs no more, and warns if it ends short of the precision.
  void judge_precision(const Precision& precision, std::uint64_t run);
  std::vector<StatisticsTable::Texts> rows_of(std::uint64_t run, const RunResult& result) const;
  /// The line that says how to repeat the run by itself.
  std::string note_on(std::uint64_t run) const;
  void tell_fault(std::uint64_t run, const std::string& fault);
  void pool(std::uint64_t run, const std::vector<Series>& series);
  void write_point();
  /// Every view of the results gets each point here, once and in order.
  void hand_on(const PointResult& point);
  void close_page(StudyPage& page);
  void tell_warnings();
  void tell_outcome();

  const Plan& plan_;
  Console& console_;
  std::list<StatisticsTable> pooled_tables_;
  std::optional<StatisticsTable> runs_table_;
  std::optional<StudyPage> page_;
  std::uint64_t point_ = 0;
  Pooled pooled_;
  Pooled baseline_; ///< the first point, once it is written, if others are compared with it
  bool has_statistics_ = false;
  Totals totals_;
  std::uint64_t finished_ = 0, faulted_ = 0, spared_ = 0, next_run_ = 0;
  std::array<Warning, RequestWarnings::KindCount> warnings_;
  Time last_end_ = 0;
  bool passed_last_tick_ = false;
};

} // namespace devs
