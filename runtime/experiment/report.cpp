#include "experiment/report.h"

#include "text/format.h"

#include <algorithm>

namespace devs {

Report::Report(const Plan& plan, const Files& files, Console& console)
    : plan_(plan), console_(console), pooled_(plan.program.ticks_per_second), baseline_(pooled_) {
  for (const std::string& warning : plan.warnings)
    console.warn(warning);
  const std::vector<std::string> swept = plan.point_columns();
  for (const std::string& path : files.pooled)
    pooled_tables_.emplace_back(path, files.may_align, swept, plan.table);
  if (files.runs)
    runs_table_.emplace(*files.runs, files.may_align, swept, form_for_runs(plan.table));
  if (files.page && plan.study)
    page_.emplace(*files.page, *plan.study);
}

void Report::add(std::uint64_t run, const RunResult& result) {
  const std::uint64_t point = plan_.point_of(run);
  if (point != point_)
    write_point();
  point_ = point;
  totals_ += result.totals;
  last_end_ = result.end;
  passed_last_tick_ |= result.passed_last_tick;
  finished_ += result.ending == RunResult::Ending::Finished ? 1 : 0;
  if (result.ending == RunResult::Ending::Faulted)
    tell_fault(run, result.fault);
  for (std::size_t kind = 0; kind < warnings_.size(); ++kind)
    if (const std::string text = result.warnings.text(kind); !text.empty() && warnings_[kind].runs++ == 0)
      warnings_[kind] = {.text = text, .first_run = run, .runs = 1};

  pool(run, result.series);
  if (runs_table_ && !runs_table_->file().settle_draft(run))
    for (StatisticsTable::Texts& row : rows_of(run, result))
      runs_table_->add_row(std::move(row));
  next_run_ = run + 1;
  if (plan_.precision)
    judge_precision(*plan_.precision, run);
  if (plan_.point_of(next_run_) != point)
    write_point();
}

void Report::judge_precision(const Precision& precision, std::uint64_t run) {
  const std::uint64_t taken = (run % plan_.replications) + 1, left = plan_.replications - taken;
  if (taken < Precision::least_replications || (left != 0 && precision.needs_more(pooled_)))
    return;
  next_run_ += left;
  spared_ += left;
  console_.advance(static_cast<double>(left) / static_cast<double>(plan_.run_count()));
  const std::optional<std::string> shortfall = precision.shortfall(pooled_);
  if (!shortfall)
    return;
  const std::vector<std::string> columns = plan_.point_columns(), labels = plan_.labels_at(point_);
  std::string place;
  for (std::size_t i = 0; i < columns.size(); ++i)
    place += (i == 0 ? " with " : ", ") + columns[i] + "=" + labels[i];
  console_.warn("--precision is not reached in " + std::to_string(taken) + " replications" + place + ": " + *shortfall);
}

void Report::pool(std::uint64_t run, const std::vector<Series>& series) {
  has_statistics_ |= !series.empty() && !series.front().is_stand_in();
  const std::uint64_t number = plan_.replication_of(run) - plan_.first_replication;
  if (!plan_.compares)
    pooled_.add(series);
  else if (point_ == 0)
    pooled_.add_as_baseline(series, number);
  else
    pooled_.add_compared(series, number, baseline_);
}

void Report::add_early(std::uint64_t run, const RunResult& result) {
  if (runs_table_ && plan_.is_certain(run) && runs_table_->file().takes_drafts() && !runs_table_->file().has_draft(run))
    runs_table_->add_draft(run, rows_of(run, result));
}

void Report::flush_runs() {
  if (runs_table_)
    runs_table_->file().flush();
}

std::vector<StatisticsTable::Texts> Report::rows_of(std::uint64_t run, const RunResult& result) const {
  const std::vector<std::string> labels = plan_.labels_at(plan_.point_of(run));
  std::vector<StatisticsTable::Texts> rows;
  Pooled alone(plan_.program.ticks_per_second);
  alone.add(result.series);
  for (const StatisticResult& statistic : alone.entries())
    std::ranges::move(runs_table_->rows_of(labels, statistic, plan_.replication_of(run)), std::back_inserter(rows));
  return rows;
}

std::string Report::note_on(std::uint64_t run) const {
  const std::string replication = std::to_string(plan_.replication_of(run));
  std::string options = "--seed " + std::to_string(plan_.seed) + " --replication " + replication;
  for (const Sweep::Choice* choice : plan_.choices_at(plan_.point_of(run)))
    options += " " + choice->options;
  return "note: that was replication " + replication + "; to repeat it: " + options + plan_.shared_options + "\n";
}

void Report::tell_fault(std::uint64_t run, const std::string& fault) {
  ++faulted_;
  console_.say(plan_.is_experiment() ? fault + note_on(run) : fault);
}

void Report::tell_warnings() {
  for (const Warning& warning : warnings_) {
    if (warning.runs == 0)
      continue;
    if (!plan_.is_experiment()) {
      console_.warn(warning.text);
      continue;
    }
    console_.warn("in " + std::to_string(warning.runs) + " of " + std::to_string(run_count()) + " runs, " +
                  warning.text);
    console_.say(note_on(warning.first_run));
  }
}

void Report::write_point() {
  if (pooled_.entries().empty())
    return;
  if (plan_.compares && point_ == 0)
    baseline_ = pooled_;
  hand_on({.labels = plan_.labels_at(point_),
           .statistics = std::exchange(pooled_, Pooled(plan_.program.ticks_per_second)).take()});
}

void Report::hand_on(const PointResult& point) {
  for (StatisticsTable& table : pooled_tables_) {
    for (const StatisticResult& statistic : point.statistics)
      for (StatisticsTable::Texts& row : table.rows_of(point.labels, statistic))
        table.add_row(std::move(row));
    table.file().flush();
  }
  if (page_)
    page_->add(point);
}

void Report::close_page(StudyPage& page) {
  std::vector<std::string> notes;
  if (!is_complete())
    notes.emplace_back("The study was interrupted, so these figures are incomplete.");
  if (has_faults())
    notes.push_back("Runs that ended in an error are left out of these figures: " + std::to_string(faulted_) + " of " +
                    std::to_string(finished_ + faulted_) + ".");
  if (!has_statistics_)
    notes.emplace_back("No statistic was measured.");
  for (const Warning& warning : warnings_)
    if (warning.runs != 0)
      notes.push_back("In " + std::to_string(warning.runs) + " of the runs, " + warning.text);
  if (const std::optional<std::string> warning = page.close(std::move(notes)))
    console_.warn(*warning);
}

void Report::finish() {
  console_.hide_progress();
  write_point();
  if (runs_table_)
    runs_table_->close();
  for (StatisticsTable& table : pooled_tables_)
    table.close();
  if (page_)
    close_page(*page_);
  tell_warnings();
  tell_outcome();
}

void Report::tell_outcome() {
  const auto seconds = [&](Time time) {
    std::string text;
    append_time(text, time, plan_.program.ticks_per_second);
    return text + " s";
  };
  if (plan_.wants_statistics && std::ranges::none_of(plan_.program.models, &ModelInfo::has_statistics))
    console_.warn("the model has no `watch` or `tally`, so there are no statistics");
  else if (!plan_.measuring.only.empty() && finished_ != 0 && !has_statistics_)
    console_.warn("--stats-only matches no statistic; a pattern is matched with path.name, as in `*.wait`");
  if (passed_last_tick_ && plan_.until == infinity)
    console_.warn("a time lay past the last tick, at " + seconds(infinity - 1) +
                  ", and became inf; a coarser `resolution` reaches further");
  const std::string of_all = " of " + std::to_string(run_count()) + " runs";
  if (!is_complete())
    console_.warn(plan_.is_experiment() ? "interrupted, with " + std::to_string(finished_) + of_all + " finished"
                                        : "interrupted at " + seconds(last_end_));
  if (has_faults() && plan_.is_experiment())
    console_.say("error: " + std::to_string(faulted_) + of_all +
                 " entered the illegal state, and are left out of the statistics\n");
}

} // namespace devs
