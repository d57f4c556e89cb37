#include "checked_program.h"
#include "ir/footprint.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "ir/walk.h"

using namespace devsc::ir;

namespace {

const std::string gauge = R"(
atomic Gauge(parts: int = 2) {
  X { set: int; }
  S { level: 0..9; log: list<int>; unused: bool; }
  fn note(v: int) { log.push(v); }
  δext set(v) { level = div(v, parts) + 1; note(level); keep; }
})";

/// The expression of the handler that does this.
ExprId handler_expr(const Program& program, Op op) {
  ExprId found{};
  const FunctionId handler = *program.models[*program.top].atomic()->handlers[0];
  walk(program, program.functions[handler].body,
       {[&](ExprId id, const Expr& expr) { found = expr.op == op ? id : found; }});
  return found;
}

} // namespace

TEST_CASE("the printed IR does not depend on the layout of the source") {
  std::string spread;
  for (const char c : gauge)
    spread += c == ' ' ? std::string("\n  ") : std::string(1, c);
  const std::string text = print(checked_program(gauge));
  CHECK(print(checked_program("// A comment.\n" + spread)) == text);
  CHECK_THAT(text, Catch::Contains("check_range(add(floor_divide(%0.v, non_zero($0.parts):int):int, 1):int):0..9"));
}

TEST_CASE("the verifier finds what a faulty checker might leave") {
  Program program = checked_program(gauge);
  REQUIRE(verify(program).empty());
  const auto bypass = [&](Op op) {
    Expr& check = program.exprs[handler_expr(program, op)];
    check = Expr(program.exprs[check.operands[0]]);
  };
  std::string expected;
  SECTION("no range check") {
    bypass(Op::CheckRange);
    expected = "assign is misplaced or ill-typed";
  }
  SECTION("no test of a divisor") {
    bypass(Op::NonZero);
    expected = "floor_divide is ill-typed";
  }
  SECTION("an expression with two parents") {
    Expr& sum = program.exprs[handler_expr(program, Op::Add)];
    sum.operands[1] = sum.operands[0];
    expected = "floor_divide has two parents";
  }
  SECTION("a missing function") {
    program.exprs[handler_expr(program, Op::Call)].value = 99;
    expected = "call names something that is missing";
  }
  const std::vector<std::string> problems = verify(program);
  CAPTURE(expected);
  REQUIRE(problems.size() == 1);
  CHECK_THAT(problems[0], Catch::Contains(expected));
}

TEST_CASE("a footprint follows calls") {
  const Program program = checked_program(gauge);
  const Footprint found =
      footprint(program, program.functions[*program.models[*program.top].atomic()->handlers[0]].body);
  CHECK(found.members == std::set<std::uint32_t>{0, 1, 2});
  CHECK(found.changed_places.size() == 2);
  CHECK(found.own_statements.contains(StmtKind::Keep));
  CHECK(found.ops.contains(Op::Push));
}
