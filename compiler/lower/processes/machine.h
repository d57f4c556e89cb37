#pragma once

#include "lower/processes/host.h"

#include <set>

namespace devsc::lower {

using Locals = std::set<std::uint32_t>;

/// What a process waits for at a point.
struct Condition {
  std::uint32_t point = 0;
  ExprId test{}; ///< over the locals of the machine, and part of no function
};

/// A place that processes receive from, but for its indices: a member, and its fields from there on.
struct ReceiveAccess {
  static constexpr std::int64_t any_index = -1;

  std::uint32_t member = 0;
  std::vector<std::int64_t> steps;
  bool is_addressed = false; ///< each value of its first index has a channel of its own

  friend auto operator<=>(const ReceiveAccess&, const ReceiveAccess&) = default;
};

/// A process on its way to being a state machine: a function that takes the scheduler's number for it.
struct Machine {
  ir::FunctionId process{};
  ir::FunctionId function{};
  std::uint32_t first_point = 0, last_point = 0; ///< the first is its start
  std::vector<std::uint32_t> parameters;         ///< the locals that hold them
  std::vector<Condition> conditions;
  std::set<std::uint32_t> receive_points;
  std::map<std::uint32_t, std::string> roles; ///< what snapshots call the locals that have no names

  /// For each point, the locals that may be read once it has gone on there, and those that must be kept meanwhile.
  std::map<std::uint32_t, Locals> read_after, kept_at;
};

/// What the machines of a model use.
struct Usage {
  std::vector<ReceiveAccess> accesses;
  /// The calls of `listen` that need the channel of an access that is not addressed, which comes after those of the
  /// points.
  std::vector<std::pair<ExprId, std::size_t>> fixed_channels;
  bool joint_requests = false, attempts = false, whens = false, preemption = false, families = false;
};

/// Copies the process into a function of its own, with the processes that it calls in place, and its waits, requests
/// and jumps as calls of the scheduler. Of Act, only Suspend, Try, the arms, and what any function may have are left.
Machine expand(Host& host, ir::FunctionId process, Usage& usage);

/// Whether it is the same whenever it is evaluated.
bool is_steady(const ir::Atomic& atomic, const ir::Expr& expr);

/// Repeats for the proofs what is known of the locals that never change.
void add_reminders(Host& host, const Machine& machine);

/// Fills in `read_after` and `kept_at`.
void find_live_locals(const ir::Program& program, Machine& machine);

} // namespace devsc::lower
