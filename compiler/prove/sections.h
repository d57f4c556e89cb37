#pragma once

#include "prove/executor.h"
#include "prove/induction.h"

#include <map>
#include <optional>
#include <vector>

namespace devsc::prove {

/// The parts of a transition, run on an executor's trail in the simulator's order.
class Sections {
public:
  explicit Sections(Executor& executor);

  /// Gives the members these parameters, checks `requires` and runs s0.
  void start(const std::vector<Symbol>& parameters);
  /// The same for any parameters and, for a model within a family, at any time.
  void start_anyhow();
  /// Gives any value to the members that these may change.
  void forget_changes_by(const std::vector<ir::FunctionId>& functions);
  void forget_continuous_fields();
  /// The equations and the tolerances, each from this state, which must be the present one.
  void run_equations(const State& state);
  void handle_any_message(std::uint32_t port);
  /// Evaluates the watches and `idle`.
  void observe(const State& state);
  void run(std::optional<ir::FunctionId> section, const std::vector<Symbol>& arguments = {});
  /// Checks those invariants that read a member which differs from that of `legal`, a state in which all hold.
  void check_invariants(const State* legal);
  void check(const std::vector<ir::FunctionId>& invariants);
  /// Evaluates `ta` and checks it.
  Term lifespan();

  /// Whether the section may see any difference between the trail's state and this one.
  bool sees_change(ir::FunctionId section, const State& before);
  /// The arguments that the handler of a port takes.
  std::vector<Symbol> handler_arguments(std::uint32_t port, Term index, const Symbol& message) const;
  /// Any index of the port, or 0 if it is no array.
  Term any_index(std::uint32_t port);
  /// t_s - t_e, which is `inf` if the due time is past the last tick.
  Term remaining(Term now, Term lifespan, Term elapsed);
  const ir::Footprint& footprint(ir::FunctionId section);

  /// Runs code only to assume that it passed its checks.
  template <class Code>
  void without_obligations(Code code) {
    const std::size_t failures = executor_.trail.failures.size();
    const auto known = trouble;
    code();
    executor_.trail.failures.resize(failures);
    trouble = known;
  }

  /// Asks which of the checks that have been met cannot fail.
  Proofs conclude(const std::vector<Obligation>& obligations, Solver& solver);

  /// For each invariant: whether any evaluation so far fails in any way.
  std::map<ir::FunctionId, Term> trouble;

private:
  /// The arguments of the function of a watch or an equation.
  std::vector<Symbol> any_element(const auto& array);
  Term evaluate_noting_trouble(ir::FunctionId section);

  Executor& executor_;
  const ir::Atomic& atomic_;
  std::map<ir::FunctionId, ir::Footprint> footprints_;
};

} // namespace devsc::prove
