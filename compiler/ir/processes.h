#pragma once

// What the IR knows of processes: before lowering, their statements; after it, what stays visible of them.

#include "ir/table.h"
#include "source/span.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace devsc::ir {

/// What a statement of StmtKind::Act does. Only the checker and lower/ meet these. A resource is an int: its number
/// among all the elements of all the model's resources.
enum class Act : std::uint8_t {
  Start,       ///< the process `value` (every argument)
  Spawn,       ///< the same, in a Together
  Call,        ///< the same, as part of the caller; declares local `second` as its result
  Wait,        ///< (time)
  WaitUntil,   ///< (condition)
  Receive,     ///< (place); declares local `second` as the item
  Seize,       ///< (key), after `otherwise`, which has its needs; if `value` is 1, for the block `body`
  Need,        ///< (resource, amount); an alternative if `value` is 1
  AnyNeed,     ///< `body`, which must come to a Need
  Release,     ///< (resource) or (resource, amount)
  SetCapacity, ///< (resource, capacity)
  Try,         ///< `body`, with the arms `otherwise`
  After,       ///< (time) `body`; each arm declares its `elapsed` as local `value` and its `remaining` as `second`
  When,        ///< (condition) `body`
  Preempted,   ///< `body`
  Together,    ///< `body`
  /// Made and removed by lower/. It runs `body`, and is then suspended at the point `value` unless (condition) holds.
  Suspend,
};

/// The `value` of Op::ResourceCount is the number of a declaration, times `resource_counts`, plus one of these.
enum class ResourceCount : std::uint8_t { Capacity, Busy, Waiting };
inline constexpr std::int64_t resource_counts = 3;

/// A `resource` declaration.
struct Resource {
  std::string name;
  source::Span span;
  bool is_array = false;
  bool is_seized = false; ///< some `seize` names it
  std::uint32_t low_member = 0, size_member = 0;
  std::uint32_t first_member = 0;   ///< the number of its first element
  std::optional<TypeId> index_enum; ///< whose variants name the elements of the array
  FunctionId capacity{};            ///< takes the index of an array
};

/// A process that is started, and so has frames.
struct ProcessKind {
  std::string name;
  std::optional<std::uint32_t> frames; ///< the member that is their table; none if they would be empty
  std::uint32_t parameter_count = 0;   ///< the first fields of a frame
  std::uint32_t free_frames = 0;       ///< the member that lists the unused rows of that table
};

/// A call of one process by another.
struct ProcessCall {
  std::string callee;
  source::Span span;
  std::optional<std::uint32_t> outer; ///< the call that it is in
};

/// Something that a frame holds. Snapshots know it by its name and where it is declared.
struct Saved {
  std::string name; ///< in brackets if the modeller has given it none
  std::optional<source::Span> span;
  std::uint32_t field = 0;
};

/// A place at which a process goes on: its start, the end of a suspension, or an arm.
struct Point {
  std::uint32_t kind = 0;
  source::Span span;
  std::optional<std::uint32_t> call; ///< the innermost that it is in
  std::vector<std::uint32_t> kept;   ///< the fields of the frame that hold a local while the process is suspended here
  std::vector<Saved> saved;          ///< all that the frame holds here
};

struct Processes {
  std::vector<Resource> resources;
  std::vector<std::optional<std::uint32_t>> mailboxes; ///< for each input: the member, if the code names it
  ModelId scheduler{};                                 ///< lower/ moves its members and functions into this model

  // Made by lower/.
  std::vector<ProcessKind> kinds;
  std::vector<ProcessCall> calls;
  std::vector<Point> points;                 ///< by number, from 1
  std::vector<std::string> receiving_places; ///< by number, as in `lanes[].queue`
  /// What the scheduler runs of the modeller's code: for each kind, from any point to the next, and the conditions.
  std::vector<FunctionId> segments;

  bool is_mailbox(std::uint32_t member) const { return std::ranges::count(mailboxes, std::optional(member)) > 0; }
};

} // namespace devsc::ir
