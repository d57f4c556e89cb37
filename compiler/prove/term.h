#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace devsc::prove {

using Wide = __int128;

/// A formula, or a mathematical integer. Equal terms have equal ids, and a term's operands have lesser ones.
enum class Term : std::uint32_t {};
inline constexpr Term never{0}, always{1};

/// The values that an integer term may have whatever is assumed.
struct Interval {
  Wide low = 0, high = 0;

  friend auto operator<=>(const Interval&, const Interval&) = default;
};

struct Node {
  enum class Kind : std::uint8_t {
    Truth,
    Number,
    Unknown, ///< function number `value`, about which only its interval is known, of up to two integers
    Not,
    And,
    Or,
    Choice,
    Equal,
    AtMost,
    Add,
    Multiply,
    Quotient, ///< rounded down, by a positive Number, as is Remainder
    Remainder,
  };
  Kind kind = Kind::Truth;
  bool is_formula = false;
  std::uint8_t arity = 0;
  std::array<Term, 3> operands{};
  Wide value = 0;
  std::optional<Interval> interval; ///< none for a formula, or if it is too wide to hold

  friend auto operator<=>(const Node&, const Node&) = default;
};

/// Thrown when a model is too large or too odd to encode. Nothing is then proved about it.
struct GiveUp {};

/// Builds terms, and simplifies them enough that many obligations need no solver.
class Terms {
public:
  Terms();

  const Node& operator[](Term term) const { return nodes_[static_cast<std::size_t>(term)]; }
  std::size_t size() const { return nodes_.size(); }
  std::optional<Wide> constant(Term term) const;

  Term number(Wide value);
  /// A new unknown: an integer in the interval, or else a formula.
  Term fresh(std::optional<Interval> interval);
  /// An unknown function, the same for the same name and interval.
  Term apply(const std::string& name, std::optional<Interval> interval, Term first, Term second);

  Term negation(Term a);
  Term both(Term a, Term b);
  Term either(Term a, Term b);
  Term implies(Term a, Term b) { return either(negation(a), b); }
  Term choice(Term condition, Term then, Term otherwise);
  Term equal(Term a, Term b);
  Term at_most(Term a, Term b);
  Term less(Term a, Term b) { return negation(at_most(b, a)); }
  Term between(Term low, Term a, Term high) { return both(at_most(low, a), at_most(a, high)); }
  Term add(Term a, Term b);
  Term multiply(Term a, Term b);
  Term negative(Term a) { return multiply(number(-1), a); }
  Term subtract(Term a, Term b) { return add(a, negative(b)); }
  Term quotient(Term a, Wide divisor);
  Term remainder(Term a, Wide divisor);

private:
  Term intern(const Node& node);
  Term formula(Node::Kind kind, Term a, Term b);
  Term integer(Node::Kind kind, Term a, Term b, std::optional<Interval> interval);
  bool are_opposite(Term a, Term b) const;

  std::vector<Node> nodes_;
  std::map<Node, Term> ids_;
  std::map<std::pair<std::string, std::optional<Interval>>, Wide> functions_;
  Wide unknowns_ = 0;
};

} // namespace devsc::prove
