#pragma once

#include "collections/pool.h"
#include "devs/abi.h"
#include "devs/cursors.h"
#include "kernel/context.h"
#include "kernel/fault.h"
#include "kernel/listener.h"
#include "meters/meter.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

/// A way of taking steps; see docs/architecture.md. All give the same results.
enum class StepMethod : std::uint8_t { General, Direct, Prefetched, Threaded };

struct Settings {
  std::uint64_t seed = 1;
  std::uint64_t replication = 1;
  std::optional<std::uint64_t> max_steps;  ///< in one instant; by default 1,000,000 and 100 for each atomic component
  unsigned threads = 1;                    ///< for wide steps
  std::optional<StepMethod> forced_method; ///< is taken wherever it can be, and the general one elsewhere
  std::optional<Time> warmup;              ///< none if no statistics are gathered
  const Pulse* pulse = nullptr;            ///< `run` pauses at each beat
  std::vector<Listener*> listeners;
  std::optional<std::int64_t> epoch; ///< the date of time 0, in seconds since 1970
  DrawSource* draws = nullptr;
  Oracle* oracle = nullptr;
  Part* part = nullptr;     ///< for a part of a split run, and for a survey
  Survey* survey = nullptr; ///< is filled by `start`, after which the simulation cannot run
};

struct Counts {
  std::uint64_t steps = 0, internal = 0, external = 0, confluent = 0, messages = 0;
  std::uint64_t dropped = 0; ///< delayed messages that found no member
  std::uint64_t direct_steps = 0, prefetched_phases = 0, threaded_phases = 0;
};

/// The inputs of a run, in order of time. Values may come from any pool.
class InputSource {
public:
  InputSource() = default;
  InputSource(const InputSource&) = delete;
  InputSource& operator=(const InputSource&) = delete;
  virtual ~InputSource() = default;

  /// When the next input arrives, never before the simulation's `now`; `infinity` if there is none for the present.
  virtual Time next_time() = 0;
  /// Takes that input. Its value must stay valid until the next call of either function.
  virtual Message take() = 0;
};

/// One run of a compiled program. It has no global state, never prints and never exits; any number may run at once.
/// A function that gives false has met a fault, after which only `resume_at` lets the run go on.
class Simulation {
public:
  enum class Status : std::uint8_t { Finished, Paused, Stopped, Faulted };

  struct Schedule {
    Time last = 0; ///< when t_e was 0; held only for a model that reads `elapsed`, else 0
    Time due = infinity;
  };

  /// How far a run has come, apart from the state of its network.
  struct Progress {
    Time now = 0;
    std::uint64_t steps_in_instant = 0, letters_in_instant = 0;
    std::uint64_t most_steps = 0; ///< in one instant
    bool is_observed = true;      ///< the observers have seen the latest step
    bool is_stopped = false, passed_last_tick = false;
  };
  /// Makes the members and letters of a network that has none, and gives each component its state and schedule.
  using Restorer = std::function<Progress(Context&)>;

  Simulation(const ProgramInfo& program, Settings settings);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// Builds the network, given a value for each parameter of the top model (from any pool), or null for its default.
  bool start(std::span<const void* const> arguments);
  /// The same, for a run that goes on from a snapshot. Listeners hear nothing until it has `started`.
  bool restore(std::span<const void* const> arguments, const Restorer& restorer);
  /// For a part of a split run: the default of `max_steps` counts so many atomic components.
  void limit_steps(std::uint64_t atomics);

  /// Runs every step at a time up to `until`, then gives `Finished`; it may be called again with a later time or more
  /// inputs. With no such time it finishes once it `is_at_rest` and no input is to come. After `budget` steps, or at a
  /// beat of the pulse, it gives `Paused` instead, so that the caller can show progress or give up.
  Status run(Time until, InputSource* inputs = nullptr, std::uint64_t budget = UINT64_MAX);

  // Step by step, for those who choose the inputs as they go. These do not count towards `max_steps` unless they stay
  // in one instant.

  /// When a component is next due or a letter arrives: `now` if the instant has steps left, `infinity` if never.
  Time next_time();
  /// Between instants: whether no letter is on its way, and every component that is scheduled is idle. A fault in an
  /// `idle` gives true.
  bool is_at_rest();
  /// One step at `time`, which is from `now` to `next_time`. Under a classic top, a step with an input (at most one)
  /// has no imminent component, even if some are due.
  bool step(Time time, std::span<const Message> inputs);
  /// Evaluates the invariants and watches of coupled models, as `run` does when an instant has no steps left.
  bool end_instant();

  Time now() const;
  bool stopped() const; ///< by `stop()`
  bool passed_last_tick() const;
  const std::optional<Fault>& fault() const;
  const Counts& counts() const;
  const ProgramInfo& program() const;
  std::optional<std::int64_t> epoch() const;

  // The network, once `start` has succeeded.

  /// The size of a port array of the top model; 1 for any other port.
  std::uint32_t input_size(std::uint32_t port) const;
  std::uint32_t output_size(std::uint32_t port) const;
  /// Where the `bounded_type` of a port of the top model has its bounds; only for a model with such a port.
  const void* top_bounds() const;
  /// Of the atomic components that are alive. Without families, their ids are the numbers below this, in component
  /// order.
  std::uint32_t component_count() const;
  /// Fields are at their `FieldInfo::offset` from the component. With families, a record may move when a step ends.
  Component& component(std::uint32_t id) const;
  /// Those that are alive, in component order.
  std::vector<Component*> components() const;
  const Network& network() const;
  const ModelInfo& model_of(const Component& component) const;
  std::string path(const Component& component) const;
  std::string instance_path(std::uint32_t instance) const;
  /// t_e in its first state. With families, only while listeners are told that it has started or been created.
  Time first_elapsed(const Component& component) const;
  /// Whether it is due later, but keeps no run going. Asking changes nothing, and a fault in its `idle` gives false.
  bool is_idle(const Component& component) const;
  /// Null if no statistics are gathered.
  Meters* meters() const;

  // Saving and restoring, between steps.

  Context& context() const;
  Progress progress() const;

  /// Appends the fields and the random stream, in the form of collections/encoding.h.
  void save_state(const Component& component, std::string& out) const;
  void load_state(Component& component, std::string_view& in);
  /// Appends bytes that tell which members there are, what they were made of, and which streams later ones will get.
  void describe_members(std::string& out) const;
  Schedule schedule(const Component& component) const;
  void set_schedule(Component& component, Schedule schedule) const;
  /// Goes on from the states and schedules as they now are, at any time not after a due time, with no fault or stop
  /// and with `steps_taken` steps of that instant behind it.
  void resume_at(Time time, std::uint64_t steps_taken = 0);

private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

/// Writes what a struct's field starts as into the uninitialised `value`, for those who read structs with fields left
/// out.
void write_field_start(const ProgramInfo& program, Pool& pool, const FieldInfo& field, Time now,
                       std::optional<std::int64_t> epoch, void* value);

} // namespace devs
