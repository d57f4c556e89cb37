#pragma once

#include "kernel/simulation.h"
#include "verify/interner.h"
#include "verify/zone.h"

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace devsc::verify {

/// The discrete part of a vertex: every component's (s, t_s), and which of them are due.
using PlaceId = std::uint32_t;

/// A value for each parameter of the top model, or null for its default.
using Arguments = std::span<const void* const>;

/// The schedules of a place. A component that is due or passive needs no clock.
struct Timers {
  std::vector<std::uint32_t> components; ///< of the clocks from 1 on
  std::vector<Time> lifespans;           ///< beside those
  bool any_due = false;
};

/// The simulator as a function from place to place. No model of the class can read the time, so every step is taken at
/// time 0.
class Machine : private devs::Listener {
public:
  static constexpr PlaceId first_place = 0;
  using OutputHandler = std::function<void(const devs::Message&)>;

  /// Nothing but `simulation` may be used if that has a fault now.
  Machine(const devs::ProgramInfo& program, Arguments arguments);

  const devs::Simulation& simulation() const { return simulation_; }
  /// t_e of the first place's clocks.
  const std::vector<Time>& first_elapsed() const { return first_elapsed_; }
  void get_timers(PlaceId place, Timers& timers) const;
  Time lifespan(PlaceId place, std::uint32_t component) const { return locals_[local_of(place, component)].lifespan; }
  bool is_due(PlaceId place, std::uint32_t component) const { return is_due(places_[place][component]); }

  /// Takes a step in which the components of the `expired` clocks are due too. Gives `no_id` for the illegal state.
  /// Throws Undecided at a limit of the simulator.
  PlaceId step(PlaceId from, std::span<const std::uint32_t> expired, std::span<const devs::Message> inputs,
               const OutputHandler& on_output);
  /// For each clock of the place that the last step reached, the clock that it was before, or 0 if it starts anew.
  std::span<const std::uint32_t> origins() const { return origins_; }

  /// Whether the invariants of the coupled models hold.
  bool may_end_instant(PlaceId place);

  /// The component's record, with the fields that it has in the place, until the next call.
  const devs::Component& show(PlaceId place, std::uint32_t component) { return show_local(local_of(place, component)); }
  /// The same for each (s, t_s) that any component was seen in, in order of discovery.
  const devs::Component& show_local(std::uint32_t local);
  std::uint32_t local_count() const { return local_keys_.size(); }

private:
  /// A place holds, for each component, twice the number of its local state, plus one if it is due.
  using Slot = std::uint32_t;
  static bool is_due(Slot slot) { return slot % 2 != 0; }

  struct Local {
    Time lifespan;
    std::uint32_t component;
  };

  struct Transitioned {
    std::uint32_t component;
    bool rescheduled;
  };

  Interests interests() const override { return {.transitions = true}; }
  void output(const devs::Message& message) override;
  void transitioned(const devs::Component& component, devs::Transition kind, bool rescheduled) override;

  std::uint32_t local_of(PlaceId place, std::uint32_t component) const { return places_[place][component] / 2; }
  bool has_clock(Slot slot) const { return !is_due(slot) && locals_[slot / 2].lifespan != infinity; }
  void load(PlaceId place, std::span<const std::uint32_t> expired);
  Slot capture(std::uint32_t component, Time lifespan);
  void recover_from_fault();

  devs::Simulation simulation_;
  std::vector<devs::Component*> components_;
  std::vector<Time> first_elapsed_;
  std::vector<std::size_t> first_sizes_;

  Interner<char> local_keys_; ///< the fields as the simulator saves them, then the `Local`
  std::vector<Local> locals_;
  Interner<Slot> places_;

  std::vector<std::uint32_t> loaded_; ///< the local state that each record holds; `no_id` if unknown
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> clocks_, origins_;
  std::vector<Transitioned> transitioned_;
  std::string key_;
  const OutputHandler* on_output_ = nullptr;
};

} // namespace devsc::verify
