#include "verify/verification.h"

#include "base/bad_input.h"
#include "text/format.h"
#include "verify/listing.h"
#include "verify/refusal.h"
#include "verify/response.h"

#include <fmt/core.h>

namespace devsc::verify {

Verification::Verification(const Subject& subject, const Precision& precision, const Request& request, Budget& budget,
                           Report& report)
    : subject_(subject), precision_(precision), request_(request), budget_(budget), report_(report),
      machine_(subject.compiled, subject.abstraction, subject.arguments, precision) {}

void Verification::run(std::string_view model_class) {
  decide("class", model_class);
  decide("inputs-per-instant", std::to_string(request_.inputs_per_instant));
  if (machine_.starts().back().place == no_id)
    return fail_at_start();
  try {
    if (!request_.response.empty())
      question_.emplace(machine_.simulation(), request_.response[0], request_.response[1]);
  } catch (const devs::BadInput& error) {
    throw devs::BadInput(std::string("--response: ") + error.what());
  }
  const auto most_inputs = static_cast<std::uint32_t>(request_.inputs_per_instant);
  const Bags bags(machine_, subject_.arguments, question_ ? &*question_ : nullptr, most_inputs);
  System system{machine_, budget_, bags, most_inputs};
  if ((is_safe_by_symmetry(bags) || is_safe(system)) && question_)
    measure_response(system, !model_class.ends_with("-DEVS"));
}

void Verification::decide(std::string_view key, std::string_view value) {
  report_.results += fmt::format("{}: {}\n", key, value);
}

std::string Verification::time_text(Time time) const {
  std::string text;
  devs::append_time(text, time, subject_.compiled.ticks_per_second);
  return text;
}

Counterexample Verification::tell(const Bags* bags, const Script& script, const Witness& witness) const {
  return replay({subject_.simulated(), subject_.arguments, bags, question_ ? &*question_ : nullptr, machine_}, script,
                witness);
}

void Verification::refute(const Witness& witness, const Counterexample& counterexample) {
  if (witness.kind == Witness::Kind::Deadlock || witness.kind == Witness::Kind::CircularWait)
    decide("deadlock", "yes");
  else
    decide(counterexample.is_endless ? "legitimate" : "legal", "no");
  report_.verdict = Report::Verdict::Violated;
  report_.explanation += counterexample.story;
  report_.counterexample = counterexample.segment;
}

void Verification::fail_at_start() {
  if (const devs::Fault& fault = *machine_.simulation().fault(); fault.kind == devs::Fault::Kind::Limit)
    throw Undecided(fault.rule);
  const Witness witness{.kind = Witness::Kind::IllegalStep};
  refute(witness, tell(nullptr, time_start(machine_.starts().back(), budget_), witness));
}

void Verification::declare_safe(const Graph& graph) {
  decide("vertices", std::to_string(graph.vertex_count()));
  decide("edges", std::to_string(graph.edge_count()));
  decide("legal", "yes");
  decide("legitimate", "yes");
  if (request_.deadlock)
    decide("deadlock", "no");
}

/// False decides nothing: that search covers more than the simulator can do.
bool Verification::is_safe_by_symmetry(const Bags& bags) {
  std::optional<Peers> peers = request_.graph || !request_.uses_symmetry
                                   ? std::nullopt
                                   : find_peers(subject_.program, subject_.compiled, subject_.arguments);
  if (!peers)
    return false;
  const std::string path = peers->path;
  try {
    Machine machine(subject_.compiled, subject_.abstraction, subject_.arguments, precision_, true);
    machine.start(budget_);
    Symmetry symmetry(machine, budget_, std::move(*peers));
    System system{machine, budget_, bags, static_cast<std::uint32_t>(request_.inputs_per_instant), &symmetry};
    SafetySearch search(system, request_.deadlock);
    if (search.run())
      return false;
    decide("symmetric", path);
    declare_safe(search.graph());
    return true;
  } catch (const Symmetry::Useless&) {
    return false;
  } catch (const Imprecise&) {
    return false;
  } catch (const Refusal&) {
    return false;
  } catch (const Undecided&) {
    if (budget_.is_interrupted())
      throw;
    return false;
  }
}

bool Verification::is_safe(System& system) {
  SafetySearch search(system, request_.deadlock);
  const std::optional<Witness> violation = search.run();
  if (violation)
    refute(*violation,
           tell(&system.bags, time_trail(system, search.successors(), search.moves(), *violation), *violation));
  else
    declare_safe(search.graph());
  report_.graph_is_too_large = request_.graph && search.graph().edge_count() > request_.most_graph_edges;
  if (request_.graph && !report_.graph_is_too_large)
    report_.graph = (request_.graph == GraphForm::Dot ? to_dot : to_json)(
        list_graph(system, search, violation ? violation->vertex : no_id));
  return !violation;
}

void Verification::measure_response(System& system, bool tells_least_of_endless) {
  Moves moves(system, &*question_);
  std::optional<Time> most;
  std::optional<Counterexample> endless;
  {
    ResponseSearch search(system, moves, Sought::Most);
    most = search.find_bound();
    if (search.witness())
      endless = tell(&system.bags, search.script(), *search.witness());
  }
  if (!most || (endless && !tells_least_of_endless)) {
    decide("response", most ? "inf" : "none");
  } else {
    const Time least = ResponseSearch(system, moves, Sought::Least).find_bound().value_or(*most);
    decide("response", fmt::format("[{}, {}]", time_text(least), time_text(*most)));
  }
  const bool is_late = subject_.within && most > subject_.within;
  if (subject_.within)
    decide("within", is_late ? "no" : "yes");
  if (is_late)
    show_late_answer(system, moves, endless);
  else if (endless)
    report_.explanation += endless->story;
}

/// If the limit takes too many rounds of an endless wait, one round must do.
void Verification::show_late_answer(System& system, Moves& moves, const std::optional<Counterexample>& endless) {
  constexpr VertexId most_vertices_unrolled = 500'000;
  report_.verdict = Report::Verdict::Violated;
  std::optional<Counterexample> late = endless;
  try {
    ResponseSearch search(system, moves, Sought::Most);
    search.find_wait_beyond(*subject_.within, endless ? most_vertices_unrolled : no_id);
    if (search.witness())
      late = tell(&system.bags, search.script(), *search.witness());
  } catch (const Outgrown&) {
    if (!endless)
      throw;
  }
  report_.explanation += late->story;
  report_.counterexample = late->segment;
}

} // namespace devsc::verify
