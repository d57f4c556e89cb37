#pragma once

#include "prove/term.h"

#include <cstdint>
#include <memory>
#include <set>

namespace devsc::prove {

enum class Answer : std::uint8_t { Impossible, Possible, Undecided };

/// Z3, started only when it is first needed. Effort is counted in its resource units, never in seconds.
class Solver {
public:
  Solver();
  ~Solver();

  /// Turns to a new set of terms, with this much effort for all the questions about them.
  void begin(const Terms& terms, std::int64_t effort);

  /// Whether the formula can be true.
  Answer ask(Term formula);
  bool refutes(Term formula) { return ask(formula) == Answer::Impossible; }
  /// Those of the formulas that it refutes. Where they have much in common this is far quicker than asking of each.
  /// It has the effort that is left twice: to ask of them together and, if that fails, one by one.
  std::set<Term> refuted_among(const std::set<Term>& formulas);

  /// After Answer::Possible: the value of a term in the case that was found. True is 1.
  std::int64_t value_of(Term term);

  std::int64_t effort_spent() const { return spent_; }

private:
  class Session;

  Session& session();
  Answer ask_together(std::vector<Term>& formulas);

  std::unique_ptr<Session> session_;
  const Terms* terms_ = nullptr;
  std::int64_t spent_ = 0;
  std::int64_t limit_ = 0;
};

} // namespace devsc::prove
