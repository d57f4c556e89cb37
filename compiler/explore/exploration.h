#pragma once

#include "explore/run.h"

#include <deque>
#include <map>
#include <vector>

namespace devsc::explore {

/// A total state that a short run reaches.
struct Visit {
  const Visit* previous = nullptr; ///< none for a start
  Event event;                     ///< the one that led here; of a start, only the luck
  evaluate::TotalState state;
  evaluate::Flow external_flow = evaluate::Flow::Keep; ///< how the event's last δext ended; Keep if there was none
  std::vector<bool> assigned;                          ///< for each member: whether the event gave it a value with `=`
  // These are not set if the component runs alone.
  const Network* network = nullptr;
  std::uint32_t instance = 0;
  std::vector<evaluate::Message> sent;
};

/// What a fixed number of steps showed of one atomic model.
struct Exploration {
  // Visits point to each other, so they must not be copied.
  Exploration() = default;
  Exploration(Exploration&&) = default;

  std::deque<Visit> visits;
  std::vector<Witness> witnesses; ///< one for each place that failed
  /// The visits with a lifespan of 0 from which nothing else can be counted on to move the component. A sender that
  /// asks for a period of zero has only itself to blame, so only ordinary input from outside has led to them.
  std::vector<const Visit*> possible_stalls;
};

using Explorations = std::map<ir::ModelId, Exploration>;

/// Works out the state of a visit from its `previous` and `event`, or for a start from the parameters. Throws
/// evaluate::Abort.
void arrive(evaluate::Machine& machine, const ir::Model& model, const evaluate::Value::Items& parameters, Visit& visit);

/// Keeps the run to the visit as a witness, if what ended it was a fault, and the first at its place.
void note_failure(Exploration& found, const evaluate::Value::Items& parameters, const Visit& visit,
                  const evaluate::Abort& abort);

Run run_to(const ir::Model& model, const Visit& visit);

} // namespace devsc::explore
