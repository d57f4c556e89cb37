#include "prove/processes.h"

#include "prove/sections.h"

#include <algorithm>

namespace devsc::prove {
namespace {

/// One try at a proof, which supposes that the `steady` invariants hold between any two segments.
class SegmentProof {
public:
  SegmentProof(const ir::Program& program, const ir::Model& model, const std::vector<ir::FunctionId>& steady)
      : atomic_(*model.atomic()), steady_(steady), executor_(program, model), sections_(executor_),
        trail_(executor_.trail) {}

  Proofs prove(const std::vector<Obligation>& obligations, Solver& solver, std::int64_t effort) {
    solver.begin(executor_.terms, effort);
    sections_.start_anyhow();
    check_steady();
    std::vector<ir::FunctionId> all = atomic_.processes->segments;
    for (const std::optional<ir::FunctionId> handler : atomic_.handlers)
      if (handler)
        all.push_back(*handler);
    sections_.forget_changes_by(all);
    sections_.forget_continuous_fields();
    sections_.without_obligations([&] { sections_.check(steady_); });
    executor_.occasion.now = executor_.terms.fresh(Interval{0, INT64_MAX - 1});
    const State between = trail_.state;

    for (const ir::FunctionId segment : atomic_.processes->segments) {
      std::vector<Symbol> arguments(executor_.program.functions[segment].parameter_count);
      std::ranges::generate(arguments, [&] { return executor_.arbitrary(ir::int_type); });
      sections_.run(segment, arguments);
      check_steady();
      trail_.state = between;
    }
    for (std::uint32_t port = 0; port < atomic_.handlers.size(); ++port) {
      sections_.handle_any_message(port);
      check_steady();
      trail_.state = between;
    }
    sections_.run_equations(between);
    sections_.check_invariants(nullptr);
    sections_.observe(State(trail_.state));
    return sections_.conclude(obligations, solver);
  }

private:
  /// No run ends where one of these is false, so none may lean on another.
  void check_steady() {
    const State ended = trail_.state;
    for (const ir::FunctionId invariant : steady_) {
      sections_.check({invariant});
      trail_.state = ended;
    }
  }

  const ir::Atomic& atomic_;
  const std::vector<ir::FunctionId>& steady_;
  Executor executor_;
  Sections sections_;
  Trail& trail_;
};

} // namespace

Proofs prove_processes(const ir::Program& program, const ir::Model& model, const std::vector<Obligation>& obligations,
                       Solver& solver, std::int64_t effort) {
  const ir::Atomic& atomic = *model.atomic();
  std::vector<ir::FunctionId> steady = atomic.invariants;
  std::erase_if(steady,
                [&](ir::FunctionId invariant) { // resources and continuous fields change between segments
                  return std::ranges::any_of(
                      ir::footprint(program, program.functions[invariant].body).members, [&](std::uint32_t member) {
                        return atomic.members[member].is_hidden || atomic.members[member].is_continuous;
                      });
                });
  constexpr int most_tries = 3;
  for (int tries = 1;; ++tries) {
    Proofs proofs = SegmentProof(program, model, steady).prove(obligations, solver, effort);
    if (std::erase_if(steady, [&](ir::FunctionId invariant) { return !proofs.needless.contains(invariant); }) == 0)
      return proofs;
    if (tries + 1 == most_tries)
      steady.clear();
  }
}

} // namespace devsc::prove
