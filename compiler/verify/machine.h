#pragma once

#include "kernel/simulation.h"
#include "verify/abstraction.h"
#include "verify/budget.h"
#include "verify/keeper.h"
#include "verify/oracle.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace devsc::verify {

/// The discrete part of a vertex: every component's (s, t_s), and which of them are due.
using PlaceId = std::uint32_t;

/// A value for each parameter of the top model, or null for its default.
using Arguments = std::span<const void* const>;

/// The clocks of a place, from 1 on: for each component those of its instants, and then its elapsed time if it is due
/// at none of those. A component that is due or passive has no timer.
struct Timers {
  std::vector<std::uint32_t> components;
  std::vector<Time> lifespans; ///< at which the component is due; `infinity` for a clock that is no timer
  bool any_due = false;

  bool any_running() const {
    return std::ranges::any_of(lifespans, [](Time lifespan) { return lifespan != infinity; });
  }
};

/// How one run of a step, or of the start, depends on times and draws.
struct Course {
  Assumptions assumptions;
  std::vector<Draw> draws;
  /// Each clock of the place that it reached is the clock `origins` of its zone, which may be 0, plus `shifts`.
  std::vector<std::uint32_t> origins;
  std::vector<Time> shifts;
};

struct Start {
  PlaceId place; ///< `no_id` for the illegal state
  Zone zone;
  Course course;
};

/// The simulator as a relation between places. Every step is taken at time 0, since `now` is symbolic. Any function
/// that runs the model may throw Undecided, Imprecise or Refusal.
class Machine : private devs::Listener {
public:
  using OutputHandler = std::function<void(const devs::Message&)>;
  /// A place holds, for each component, twice the number of its local state, plus one if it is due.
  using Slot = std::uint32_t;
  static bool is_due(Slot slot) { return slot % 2 != 0; }

  /// The program is that of the abstraction.
  Machine(const devs::ProgramInfo& program, const Abstraction& abstraction, Arguments arguments,
          const Precision& precision, bool notes_senders = false);

  /// Finds the starts, up to the first that is illegal. After one of those, only `simulation` may be used.
  void start(Budget& budget);
  const std::vector<Start>& starts() const { return starts_; }
  const devs::Simulation& simulation() const { return *simulation_; }
  /// Of a component that has drawn.
  const std::string& path(std::uint32_t component) const { return oracle_.path(component); }
  const Abstraction& abstraction() const { return abstraction_; }

  void get_timers(PlaceId place, Timers& timers) const;
  Time lifespan(PlaceId place, std::uint32_t component) const { return locals_[local_of(place, component)].lifespan; }
  bool is_due(PlaceId place, std::uint32_t component) const { return is_due(places_[place][component]); }
  std::span<const Entry> entries(PlaceId place, std::uint32_t component) const {
    return entries_[locals_[local_of(place, component)].entries];
  }

  /// Says which way `step` takes.
  Choices& choices() { return choices_; }
  /// Takes a step in which the components of the `expired` clocks are due too. Gives `no_id` for the illegal state.
  PlaceId step(PlaceId from, std::span<const std::uint32_t> expired, const Zone& moment,
               std::span<const devs::Message> inputs, const OutputHandler& on_output);

  // Of the last step.

  /// Whether it depended on the moment. If not, its origins are all there is to say of its clocks.
  bool is_timed() const { return times_.is_used(); }
  /// The part of the moment in which it can be taken, with its new variables.
  const Zone& zone() { return times_.zone(); }
  std::span<const std::uint32_t> origins() const { return origins_; }
  std::span<const Time> shifts() const { return shifts_; }
  Course course() { return {times_.assumptions(), oracle_.draws(), origins_, shifts_}; }
  /// In order, if it `notes_senders`.
  std::span<const std::uint32_t> senders() const { return senders_; }

  /// Whether the invariants of the coupled models hold.
  bool may_end_instant(std::span<const Slot> slots);

  /// The component's record, with the fields that it has in the place, until the next call.
  const devs::Component& show(PlaceId place, std::uint32_t component) { return show_local(local_of(place, component)); }
  /// The same for each (s, t_s) that any component was seen in, in order of discovery.
  const devs::Component& show_local(std::uint32_t local);
  std::uint32_t local_count() const { return local_keys_.size(); }

  // For those who rearrange places.

  std::span<const Slot> slots(PlaceId place) const { return places_[place]; }
  PlaceId place_of(std::span<const Slot> slots) { return places_.intern(slots).first; }
  std::uint32_t clock_count(Slot slot) const { return locals_[slot / 2].instants + (has_own_timer(slot) ? 1 : 0); }
  bool has_entries(std::uint32_t local) const { return locals_[local].entries != 0; }
  Time lifespan_of(std::uint32_t local) const { return locals_[local].lifespan; }
  std::uint32_t component_of(std::uint32_t local) const { return locals_[local].component; }
  /// The fields, as the simulator saves them.
  std::string_view state_of(std::uint32_t local) const;
  /// The local state that is like this one, but for its component and its fields.
  std::uint32_t local_like(std::uint32_t local, std::uint32_t component, std::string_view state);

private:
  /// It has no padding, as its bytes end its key.
  struct Local {
    Time lifespan; ///< 0 if it is due at one of its instants
    std::uint32_t component;
    std::uint32_t entries = 0, instants = 0;
    std::uint32_t timer = no_id; ///< the instant at which it is due
  };

  /// A component whose state is to be taken anew.
  struct Changed {
    std::uint32_t component;
    bool rescheduled;
    Time lifespan = 0;
    Time elapsed = 0;
  };

  Interests interests() const override { return {.messages = notes_senders_, .transitions = true}; }
  void output(const devs::Message& message) override { (*on_output_)(message); }
  void emitted(const devs::Component& sender, const devs::Message& message) override;
  void transitioned(const devs::Component& component, devs::Transition kind, bool rescheduled) override;

  std::uint32_t local_of(PlaceId place, std::uint32_t component) const { return places_[place][component] / 2; }
  bool has_own_timer(Slot slot) const {
    return !is_due(slot) && locals_[slot / 2].timer == no_id && locals_[slot / 2].lifespan != infinity;
  }

  bool try_start();
  void load(std::span<const Slot> slots, std::span<const std::uint32_t> expired, const Zone* moment);
  void add_aged();
  void capture_changed();
  void draft(const Changed& changed);
  void settle(const Changed& changed, Local local);
  std::uint32_t intern_key(const Local& local);
  void find_origins();
  void recover_from_fault();

  const devs::ProgramInfo& program_;
  const Abstraction& abstraction_;
  Arguments arguments_;
  bool notes_senders_;
  Choices choices_;
  Times times_;
  Oracle oracle_;
  Keeper keeper_;
  std::optional<devs::Simulation> simulation_;
  std::vector<devs::Component*> components_;
  std::vector<Start> starts_;
  std::vector<std::size_t> first_sizes_;

  Interner<char> local_keys_; ///< the fields as the simulator saves them, then the `Local`
  std::vector<Local> locals_;
  Interner<Entry> entries_;
  Interner<Slot> places_;

  // Of the step under way, by component.
  std::vector<std::uint32_t> loaded_; ///< the local state that each record holds; `no_id` if unknown
  std::vector<Slot> slots_;
  std::vector<Times::Held> held_;
  std::vector<Form> timers_;                ///< the instant from which its elapsed time counts
  std::vector<std::vector<Form>> instants_; ///< if it has changed
  std::vector<char> has_changed_;

  std::vector<Changed> changed_, drafted_;
  std::vector<std::uint32_t> origins_, senders_;
  std::vector<Time> shifts_;
  std::string key_;
  const OutputHandler* on_output_ = nullptr;
};

} // namespace devsc::verify
