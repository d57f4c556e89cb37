#pragma once

#include "devs/abi.h"
#include "experiment/precision.h"
#include "segment/date_syntax.h"
#include "segment/segment_writer.h"
#include "stats/columns.h"

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

/// A simulator's command line.
struct Options {
  std::optional<Time> until;
  Time warmup = 0;
  std::vector<std::string> sets, sweeps, trace_only;
  std::optional<std::string> input, accept, trace, stats, runs;
  std::vector<std::string> stats_only;
  std::vector<Column> figure_columns;
  std::optional<double> unit; ///< in seconds
  Time every = 0, cycle = 0;
  bool compare = false;
  /// `--until` and `--warmup` as dates, which only the plan can turn into times. `until` is then the last tick.
  std::optional<std::string> dated_until, dated_warmup;
  std::optional<std::string> epoch;
  std::optional<DateOrder> date_order;
  std::vector<std::string> column_choices;
  std::optional<std::string> report;
  std::vector<std::string> command_line; ///< which a report shows
  Format format = Format::Csv;
  std::uint64_t seed = 1, replications = 1;
  std::optional<std::uint64_t> replication, max_steps;
  std::optional<std::string> scenarios;
  std::optional<Precision> precision;
  bool has_seed = false, has_replications = false;
  std::optional<std::string> save, resume;
  std::optional<std::chrono::nanoseconds> save_every;
  bool resumes_sweeps = false; ///< the snapshot has some
  std::optional<unsigned> threads;
  std::optional<double> realtime;
  std::optional<StepMethod> forced_method;
  bool counts_methods = false;
  bool prefix = false, strict_vcd = false, quiet = false, summary = false, help = false;

  bool is_experiment() const {
    return !sweeps.empty() || resumes_sweeps || scenarios || precision || (replications > 1 && !replication);
  }
};

struct OptionInfo {
  std::string_view name;
  std::string_view value; ///< its name in the help; empty for a flag, and in brackets if it may be left out
  std::string_view help;
  void (*store)(Options& options, const std::string& value, std::int64_t ticks_per_second);
};

std::span<const OptionInfo> option_table();

/// Throws BadInput if some cannot be used together.
void check_combination(const Options& options);

/// Throws BadInput. The arguments are those after the program's name.
Options parse_options(std::span<const char* const> arguments, std::int64_t ticks_per_second);

} // namespace devs
