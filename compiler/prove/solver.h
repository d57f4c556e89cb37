#pragma once

#include "prove/term.h"

#include <cstdint>
#include <memory>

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

  /// After Answer::Possible: the value of a term in the case that was found. True is 1.
  std::int64_t value_of(Term term);

  std::int64_t effort_spent() const { return spent_; }

private:
  class Session;

  std::unique_ptr<Session> session_;
  const Terms* terms_ = nullptr;
  std::int64_t spent_ = 0;
  std::int64_t limit_ = 0;
};

} // namespace devsc::prove
