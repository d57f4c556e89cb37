#pragma once

#include "evaluate/value.h"
#include "ir/program.h"
#include "prove/term.h"

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace devsc::prove {

/// A value of the language, as one term for each leaf of its type.
///
/// A bool is a formula; an int, a time and a variant are integers. A real is its ordinal among the doubles, so that
/// order is exact while arithmetic is opaque. A string or distribution is an integer that names it. A struct is its
/// fields' leaves in order. A collection is its length and an integer that names its contents: what it holds are
/// unknown functions of that name.
using Symbol = std::vector<Term>;

struct Leaf {
  ir::TypeId type{};
  bool is_contents = false;  ///< the second leaf of a collection
  bool may_be_blank = false; ///< it is in a field of one variant, and so may be outside its range
};

inline constexpr Interval any_int{INT64_MIN, INT64_MAX}, any_time{-INT64_MAX, INT64_MAX}, any_length{0, INT64_MAX};

/// The ordinals of +infinity and of NaN. The ordinal of 0.0 is 0, and that of -x is -1 less the ordinal of x.
inline constexpr std::int64_t infinite_ordinal = 0x7ff0'0000'0000'0000, nan_ordinal = infinite_ordinal + 1;
inline constexpr Interval any_real{-infinite_ordinal - 1, nan_ordinal};

std::int64_t ordinal_of(double real);
double real_of_ordinal(std::int64_t ordinal);

/// Makes and compares symbols.
class Symbols {
public:
  Symbols(const ir::Program& program, Terms& terms) : program_(program), terms_(terms) {}

  const std::vector<Leaf>& leaves(ir::TypeId id);
  /// Where a field's leaves begin among those of its struct.
  std::size_t offset(ir::TypeId structure, std::size_t field);

  /// Any value of the type's shape that is within its constant bounds.
  Symbol fresh(ir::TypeId id);
  /// What a collection holds at an index or key, by the unknown function `family`. It may be outside the type's ranges.
  Symbol held(const std::string& family, ir::TypeId type, Term contents, Term at);
  /// The value; of a collection, only the length.
  Symbol literal(const evaluate::Value& value, ir::TypeId id);
  /// The value that the symbol has, where `value_of` gives those of terms. What is opaque is made up.
  evaluate::Value decode(const Symbol& symbol, ir::TypeId id, const std::function<std::int64_t(Term)>& value_of);

  Symbol choice(Term condition, const Symbol& then, const Symbol& otherwise);
  /// Leaf by leaf: unlike `equal`, this holds for NaN.
  Term identical(const Symbol& a, const Symbol& b);
  Term equal(ir::TypeId type, const Symbol& a, const Symbol& b);
  Term less(ir::TypeId type, const Symbol& a, const Symbol& b);
  Term real_at_most(Term a, Term b);

private:
  std::optional<Interval> shape_interval(Leaf leaf) const;
  Term leaf_equal(Leaf leaf, Term a, Term b);
  Term leaf_less(Leaf leaf, Term a, Term b);

  const ir::Program& program_;
  Terms& terms_;
  std::map<ir::TypeId, std::vector<Leaf>> leaves_;
  std::vector<std::string> texts_;
};

} // namespace devsc::prove
