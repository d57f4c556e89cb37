#pragma once

#include "prove/obligation.h"
#include "prove/symbols.h"

#include <optional>
#include <vector>

namespace devsc::prove {

/// Every execution that can have come to one point of the code.
struct State {
  /// Holds in all of them. Every assumption goes here, so that none can leak into another trail.
  Term reach = never;
  std::vector<std::optional<Symbol>> members, locals; ///< none until first given a value
};

/// One way for an execution not to go on: by failing an obligation or, with no site, by any other fault, by an effect
/// that can be seen from outside, or by never ending.
struct Failure {
  std::optional<Site> site;
  Term when = never;
};

/// A multiplication of two unknowns.
struct Product {
  Term a{}, b{}, result{};
};

/// The state of a symbolic execution, and the failures that it has passed.
class Trail {
public:
  explicit Trail(Terms& terms) : terms_(terms) {}

  void assume(Term fact) { state.reach = terms_.both(state.reach, fact); }

  /// Only executions that meet the condition go on.
  void check(Term condition, std::optional<Site> site = std::nullopt) {
    if (const Term when = terms_.both(state.reach, terms_.negation(condition)); when != never)
      failures.push_back({site, when});
    assume(condition);
  }

  /// Notes a failure whose condition is not encoded.
  void may_fail() { failures.push_back({std::nullopt, state.reach}); }

  /// Whether any failure happens from number `first` on.
  Term failed_since(std::size_t first) {
    Term any = never;
    for (std::size_t i = first; i < failures.size(); ++i)
      any = terms_.either(any, failures[i].when);
    return any;
  }

  State state{always};
  std::vector<Failure> failures;
  std::vector<Product> products; ///< the latest few

private:
  Terms& terms_;
};

} // namespace devsc::prove
