#pragma once

#include "verify/replay.h"
#include "verify/safety.h"
#include "verify/verify.h"

#include <functional>
#include <optional>
#include <string>

namespace devsc::verify {

/// What is to be verified.
struct Subject {
  const ir::Program& program;
  const Abstraction& abstraction;
  const devs::ProgramInfo& compiled;                   ///< the abstraction's program
  std::function<const devs::ProgramInfo&()> simulated; ///< the program itself, which may have to be compiled first
  Arguments arguments;
  std::optional<Time> within;
};

/// The searches on one network at one precision, whose results go into the report as they are decided.
class Verification {
public:
  Verification(const Subject& subject, const Precision& precision, const Request& request, Budget& budget,
               Report& report);

  /// Each of these may throw Undecided, Imprecise or Refusal.
  void start() { machine_.start(budget_); }
  void run(std::string_view model_class);

  Machine& machine() { return machine_; }

private:
  void decide(std::string_view key, std::string_view value);
  void fail_at_start();
  bool is_safe_by_symmetry(const Bags& bags);
  bool is_safe(System& system);
  void declare_safe(const Graph& graph);
  void refute(const Witness& witness, const Counterexample& counterexample);
  void measure_response(System& system, bool tells_least_of_endless);
  void show_late_answer(System& system, Moves& moves, const std::optional<Counterexample>& endless);
  Counterexample tell(const Bags* bags, const Script& script, const Witness& witness) const;
  std::string time_text(Time time) const;

  const Subject& subject_;
  Precision precision_;
  const Request& request_;
  Budget& budget_;
  Report& report_;
  Machine machine_;
  std::optional<Question> question_;
};

} // namespace devsc::verify
