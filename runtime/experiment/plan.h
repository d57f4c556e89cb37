#pragma once

#include "experiment/precision.h"
#include "report/study.h"
#include "segment/parameter_values.h"
#include "segment/segment.h"
#include "snapshot/header.h"
#include "stats/columns.h"
#include "stats/measuring.h"

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace devs {

inline constexpr std::uint64_t most_points = 1'000'000;

/// Throws BadInput past `most_points`.
void check_point_count(std::uint64_t count);

/// The values that some parameters take in turn: one parameter for `--sweep`, and any number for `--scenarios`.
struct Sweep {
  struct Choice {
    std::vector<const void*> values; ///< one for each parameter
    std::vector<std::string> labels; ///< one for each column
    std::string options;             ///< the `--set`s that give it, quoted for a shell
  };

  std::vector<std::uint32_t> parameters;
  std::vector<std::string> columns; ///< that tell its choices apart in tables
  std::vector<Choice> choices;
  bool is_spelt_out = false; ///< the command line lists each choice
};

/// Everything that decides the results of a set of runs. They are numbered from 0 by point, with the last sweep
/// fastest, and then by replication. With a `precision`, a point may end before its numbers do.
struct Plan : std::enable_shared_from_this<Plan> {
  Plan(const ProgramInfo& compiled, std::shared_ptr<Sources> read_from)
      : program(compiled), sources(std::move(read_from)), parameters(compiled, *sources) {}
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  const ProgramInfo& program;
  std::shared_ptr<Sources> sources;
  ParameterValues parameters; ///< those that are set, and what the choices of sweeps point into
  Pool pool;
  std::vector<Value> values; ///< what the choices of scenarios point into
  std::vector<Sweep> sweeps;
  std::vector<std::string> warnings; ///< about the file of scenarios
  Segment segment;

  std::optional<std::chrono::sys_seconds> epoch; ///< the date of time 0, as the run's clocks show it
  Time until = infinity;
  bool is_prefix = false; ///< the segment may lack outputs of the instant at `until`, which is then finite
  Time warmup = 0;
  std::uint64_t seed = 1, first_replication = 1, replications = 1;
  std::optional<Precision> precision;
  std::optional<std::uint64_t> max_steps;
  unsigned step_threads = 1;
  std::optional<StepMethod> forced_method;
  bool wants_statistics = false;
  Measuring measuring;
  TableForm table;
  std::optional<Study> study; ///< for `--report`
  bool compares = false;      ///< each point with the first
  std::string shared_options; ///< those that every run needs to be repeated, quoted for a shell

  /// Also without `wants_statistics`, if a later run may want them.
  bool gathers_statistics = false;
  std::shared_ptr<const Snapshot> resumed;
  bool reseeds = false;       ///< each run is a new future of the one that is resumed
  bool measures_anew = false; ///< and leaves out what that has measured
  std::optional<std::string> save_path;
  std::optional<std::chrono::nanoseconds> save_every;

  /// Where the runs go on from; none if they begin at the start.
  std::optional<Time> resumed_time() const { return resumed ? resumed->header().time : std::nullopt; }
  bool is_experiment() const { return !sweeps.empty() || replications > 1; }
  std::uint64_t run_count() const;
  std::uint64_t point_of(std::uint64_t run) const { return run / replications; }
  std::uint64_t replication_of(std::uint64_t run) const { return first_replication + (run % replications); }
  /// Whether the run counts, whatever those before it give.
  bool is_certain(std::uint64_t run) const { return !precision || run % replications < Precision::least_replications; }
  std::vector<std::uint32_t> swept_parameters() const;
  bool is_swept(std::uint32_t parameter) const;
  /// The columns that tell the points apart in tables, and a point's cells in them.
  std::vector<std::string> point_columns() const;
  std::vector<std::string> labels_at(std::uint64_t point) const;
  /// One for each sweep.
  std::vector<const Sweep::Choice*> choices_at(std::uint64_t point) const;
};

} // namespace devs
