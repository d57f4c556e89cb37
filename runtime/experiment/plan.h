#pragma once

#include "report/study.h"
#include "segment/parameter_values.h"
#include "segment/segment.h"
#include "stats/columns.h"
#include "stats/measuring.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace devs {

/// The values that one parameter takes in turn.
struct Sweep {
  struct Choice {
    const void* value;
    std::string label;  ///< for tables
    std::string option; ///< the `--set` that gives it, quoted for a shell
  };

  std::uint32_t parameter = 0;
  std::vector<Choice> choices;
};

/// Everything that decides the results of a set of runs. They are numbered from 0 by point, with the last sweep
/// fastest, and then by replication.
struct Plan {
  explicit Plan(const ProgramInfo& compiled) : program(compiled), parameters(compiled) {}
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  const ProgramInfo& program;
  ParameterValues parameters; ///< those that are set, and what the choices of sweeps point into
  std::vector<Sweep> sweeps;
  Segment segment;

  Time until = infinity;
  bool is_prefix = false; ///< the segment may lack outputs of the instant at `until`, which is then finite
  Time warmup = 0;
  std::uint64_t seed = 1, first_replication = 1, replications = 1;
  std::optional<std::uint64_t> max_steps;
  unsigned step_threads = 1;
  std::optional<StepPath> forced_path;
  bool wants_statistics = false;
  Measuring measuring;
  TableForm table;
  std::optional<Study> study; ///< for `--report`
  bool compares = false;      ///< each point with the first
  std::string shared_options; ///< those that every run needs to be repeated, quoted for a shell

  bool is_experiment() const { return !sweeps.empty() || replications > 1; }
  std::uint64_t run_count() const;
  std::uint64_t point_of(std::uint64_t run) const { return run / replications; }
  std::uint64_t replication_of(std::uint64_t run) const { return first_replication + (run % replications); }
  /// One for each sweep.
  std::vector<const Sweep::Choice*> choices_at(std::uint64_t point) const;
};

} // namespace devs
