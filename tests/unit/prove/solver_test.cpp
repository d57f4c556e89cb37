#include "prove/solver.h"
#include "prove/symbols.h"

#include <catch2/catch.hpp>

#include <cmath>
#include <limits>

using namespace devsc;
using namespace devsc::prove;

TEST_CASE("folding a quotient or remainder agrees with the solver") {
  Terms terms;
  Solver solver;
  solver.begin(terms, 1'000'000);
  const Term x = terms.fresh(Interval{-100, 100});
  for (const int value : {-7, -6, -1, 0, 5}) {
    const Term same = terms.both(terms.equal(terms.quotient(x, 3), terms.quotient(terms.number(value), 3)),
                                 terms.equal(terms.remainder(x, 3), terms.remainder(terms.number(value), 3)));
    REQUIRE(solver.ask(same) == Answer::Possible);
    CHECK(solver.value_of(x) == value);
  }
}

TEST_CASE("intervals settle a question without the solver") {
  Terms terms;
  const Term digit = terms.fresh(Interval{0, 9});
  const Term scaled = terms.subtract(terms.multiply(digit, terms.number(-2)), terms.number(1));
  CHECK(terms.between(terms.number(-19), scaled, terms.number(-1)) == always);
  CHECK(terms.at_most(scaled, terms.number(-20)) == never);
  CHECK_FALSE(terms.constant(terms.at_most(scaled, terms.number(-2))));
}

TEST_CASE("a product too wide for an interval is still exact") {
  Terms terms;
  Solver solver;
  solver.begin(terms, 1'000'000);
  const Term x = terms.fresh(any_int);
  const Term cube = terms.multiply(x, terms.multiply(x, x));
  const Term is_negative = terms.both(terms.equal(x, terms.number(INT64_MIN)), terms.less(cube, terms.number(0)));
  CHECK(solver.ask(is_negative) != Answer::Impossible);
}

TEST_CASE("a solver with no effort left decides nothing") {
  Terms terms;
  Solver solver;
  solver.begin(terms, 0);
  const Term x = terms.fresh(any_int);
  CHECK(solver.ask(terms.both(terms.less(x, terms.number(0)), terms.less(terms.number(0), x))) == Answer::Undecided);
}

TEST_CASE("ordinals compare as reals do") {
  using Real = std::numeric_limits<double>;
  const ir::Program program;
  Terms terms;
  Symbols symbols(program, terms);
  const std::array reals{
      -Real::infinity(), -1.5, -Real::denorm_min(), -0.0, 0.0, Real::denorm_min(), 2.0, Real::infinity(),
      Real::quiet_NaN()};
  for (const double a : reals) {
    CHECK((std::isnan(a) || real_of_ordinal(ordinal_of(a)) == a));
    for (const double b : reals) {
      CAPTURE(a, b);
      const Symbol x{terms.number(ordinal_of(a))};
      const Symbol y{terms.number(ordinal_of(b))};
      CHECK(symbols.less(ir::real_type, x, y) == (a < b ? always : never));
      CHECK(symbols.equal(ir::real_type, x, y) == (a == b ? always : never));
      CHECK(symbols.real_at_most(x[0], y[0]) == (a <= b ? always : never));
    }
  }
}

TEST_CASE("asked together, only the impossible formulas are refuted") {
  Terms terms;
  Solver solver;
  solver.begin(terms, 1'000'000);
  const Term x = terms.fresh(Interval{0, 100});
  const Term y = terms.fresh(Interval{0, 100});
  const Term sum_is_ten = terms.equal(terms.add(x, y), terms.number(10));
  std::set<Term> all{never, always};
  std::set<Term> impossible{never};
  for (int value = 7; value < 15; ++value) {
    const Term formula = terms.both(sum_is_ten, terms.equal(x, terms.number(value)));
    all.insert(formula);
    if (value > 10)
      impossible.insert(formula);
  }
  CHECK(solver.refuted_among(all) == impossible);
  CHECK(solver.refuted_among({always, sum_is_ten}).empty());
  CHECK(solver.ask(sum_is_ten) == Answer::Possible); // nothing of those questions is still asserted
}

TEST_CASE("a formula that is too hard costs a bounded effort, and the others no proof") {
  Terms terms;
  Solver solver;
  solver.begin(terms, 100'000);
  constexpr int holes = 14;
  std::vector<Term> pigeons;
  Term each_has_a_hole = always;
  while (pigeons.size() <= holes) {
    const Term pigeon = terms.fresh(Interval{1, holes});
    for (const Term other : pigeons)
      each_has_a_hole = terms.both(each_has_a_hole, terms.negation(terms.equal(pigeon, other)));
    pigeons.push_back(pigeon);
  }
  const Term easy = terms.both(terms.less(pigeons[0], pigeons[1]), terms.less(pigeons[1], pigeons[0]));
  CHECK(solver.refuted_among({each_has_a_hole, easy}) == std::set{easy});
  CHECK(solver.effort_spent() < 300'000);
}
