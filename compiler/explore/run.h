#pragma once

#include "evaluate/transition.h"
#include "explore/network.h"

#include <optional>
#include <string>
#include <vector>

namespace devsc::explore {

/// A step, and the state of the component's random stream as it begins.
struct Event {
  evaluate::Step step;
  std::uint64_t luck = 0;
};

/// Where in a network a component is.
struct Place {
  Instance top;
  std::string path;
};

/// The life of one component.
struct Run {
  evaluate::Value::Items parameters;
  std::uint64_t luck = 0; ///< at its start
  std::vector<Event> events;
  std::optional<Place> place; ///< none if it runs alone
};

/// A run whose last event, or its start if it has none, enters the illegal state.
struct Witness {
  Run run;
  evaluate::Fault fault;
};

/// Small, because every compile runs many components.
inline constexpr evaluate::Limits run_limits{.fuel = 200'000, .depth = 1'000, .size = 20'000};

/// These three throw evaluate::Abort.
evaluate::TotalState begin(evaluate::Machine& machine, const ir::Model& model, const Run& run);
evaluate::TotalState follow(evaluate::Machine& machine, const evaluate::TotalState& from, const Event& event,
                            evaluate::Flow* external_flow = nullptr);
/// For the state that the machine has just reached, if it lasts. A run does this only when statistics are asked for.
void evaluate_watches(evaluate::Machine& machine, const evaluate::TotalState& state);

/// Whether a component of the model can be given input when it is due without being imminent.
bool may_lose_ties(const ir::Program& program, const ir::Model& model);

/// The run as a table of times, events and states, for a note in a diagnostic.
std::string story(const ir::Program& program, const ir::Model& model, const Run& run, bool ends_in_fault = false);

} // namespace devsc::explore
