#pragma once

#include "collections/pool.h"
#include "devs/abi.h"
#include "devs/routes.h"

#include <cstdint>
#include <optional>

namespace devs {

class Branches;
class Builder;
class DrawSource;
class Linker;
class MessageBuffer;
class Meters;
class Observers;
class Oracle;
class Part;
class Reporter;
struct Meter;
struct Network;
struct Survey;

/// What a simulation is doing. Those of a step are in the order in which it takes them.
enum class Phase : std::uint8_t { Build, FirstMembers, Outputs, Letters, Inputs, Rows, Transitions, Births, Observers };

/// An entry in the queue. It is stale once it differs from the component's own due time.
struct Timer {
  Time due;
  Component* component;
};

/// All that generated code can reach. A simulation has one for each of its threads.
struct Context {
  Time now = 0;
  /// Whose code is running, for faults and `print`. If null, it is the coupled `instance`.
  Component* current = nullptr;
  std::uint32_t instance = 0;
  std::uint32_t call_depth = 0;

  // The network's tables, one load nearer.
  std::byte* const* records = nullptr; ///< by model
  const std::uint32_t* routes = nullptr;
  const RouteDetail* details = nullptr;
  const std::uint64_t* environments = nullptr;
  std::byte* constants = nullptr;

  // Where the step's lists end. Each has room for one more entry, so that it can be added to without a branch.
  Component** active_end = nullptr; ///< the imminent components, then the others that have input
  Component** soon_end = nullptr;   ///< due again in this instant
  Timer* later_end = nullptr;       ///< due at a new, finite time; null if there is no queue

  std::uint64_t messages = 0;
  std::uint64_t dropped = 0;   ///< delayed messages that found no member
  std::uint64_t confluent = 0; ///< in this step
  /// How many components are scheduled and not idle. It is right when an instant is over, if `counts_awake`.
  std::int64_t awake = 0;
  Meter* meters = nullptr; ///< null if no statistics are gathered

  Phase phase = Phase::Build;
  bool intercepts = false; ///< emitted messages go to `devs_intercept` first, to be traced or deferred
  bool counts_awake = false;
  bool traces_processes = false;
  bool has_coupled_feeds = false; ///< some watch of a coupled component is continuous
  bool stop = false;
  bool passed_last_tick = false;
  bool only_fetches_members = false; ///< in an early rehearsal: a key is fetched, and taken to be absent
  bool restructures = false;         ///< the step has asked for a member to be made or deleted

  Pool* pool = nullptr;
  const ProgramInfo* program = nullptr;
  Network* network = nullptr;
  Builder* builder = nullptr; ///< during start-up, and for as long as members can be made
  Population* population = nullptr;
  Post* post = nullptr;
  Part* part = nullptr;     ///< if the run is split, or is being surveyed
  Survey* survey = nullptr; ///< in the second case
  Meters* meter_store = nullptr;
  Reporter* reporter = nullptr;
  MessageBuffer* deferred = nullptr;      ///< while λ runs in parallel
  const std::byte* stack_floor = nullptr; ///< found when calls first nest deeply
  Observers* observers = nullptr;
  std::int64_t most_turns = 0;       ///< of processes, in one transition
  std::optional<std::int64_t> epoch; ///< the date of time 0, in seconds since 1970
  DrawSource* draws = nullptr;
  Oracle* oracle = nullptr;

  // While the solver of equations runs generated code.
  Branches* branches = nullptr;
  Linker* linker = nullptr;
};

/// For a route that ends at the input of an atomic component.
inline const Component* receiver_of(const Context& context, const RouteKindInfo& kind, std::uint32_t route) {
  const std::size_t size = context.program->models[kind.model].record_size;
  return reinterpret_cast<const Component*>(context.records[kind.model] + (context.routes[route] * size));
}

template <class T>
T& slot_of(const Component& component, std::uint32_t offset) {
  return *reinterpret_cast<T*>(reinterpret_cast<std::byte*>(const_cast<Component*>(&component)) + offset);
}

} // namespace devs
