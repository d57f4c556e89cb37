#include "checked_program.h"
#include "evaluate/evaluate.h"
#include "evaluate/text.h"

#include <algorithm>

using namespace devsc;

namespace {

/// What calling a function with this result type and body gives, in words.
std::string outcome_of(const std::string& type, const std::string& body) {
  ir::Program program =
      checked_program("struct P { x: int; ys: list<0..3>; }\nfn f() -> " + type + " { " + body + " }");
  const auto function = std::ranges::find(program.functions, "f", &ir::Function::name);
  const ir::TypeId result_type = function->result;
  const ir::ExprId call =
      program.exprs.add({.op = ir::Op::Call, .type = result_type, .value = function - program.functions.begin()});
  const evaluate::Result result = evaluate::evaluate(program, call, {.fuel = 100'000, .depth = 500, .size = 1'000});
  if (const auto* fault = std::get_if<evaluate::Fault>(&result))
    return "fault: " + fault->rule;
  if (const auto* unknown = std::get_if<evaluate::NotConstant>(&result))
    return "not constant: " + unknown->reason;
  // A value must survive being written as a literal.
  const ir::ExprId literal = evaluate::to_literal(program, std::get<evaluate::Value>(result), result_type, {});
  return to_text(program, std::get<evaluate::Value>(evaluate::evaluate(program, literal)), result_type);
}

bool start_is_illegal(const std::string& sections) {
  source::SourceSet sources;
  source::Diagnostics diagnostics;
  const source::FileId file = sources.add("test.devs", "atomic A(p: int) { " + sections + " }");
  const ir::Program program = check::check(sources, file, {}, diagnostics);
  const bool is_illegal = evaluate::fault_at_start(program, ir::ModelId{0}).has_value();
  REQUIRE(diagnostics.has_errors() == is_illegal);
  return is_illegal;
}

} // namespace

TEST_CASE("an evaluation gives a value, a fault, or the reason that it is not constant") {
  const auto [type, body, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"int", "var s = 0; for i in 1..10 { if i == 3 { continue; } if i == 6 { break; } s += i; } return s;", "12"},
      {"int", "var n = 0; for i in 9223372036854775806..9223372036854775807 { n += 1; } return n;", "2"},
      {"list<int>", "var a = [1, 2]; for v in a { a.push(v); } let b = a; a[0] = 9; return b;", "[1, 2, 1, 2]"},
      {"list<int>", "var a = [1, 2, 3]; a.insert(3, 4); a.remove(1); a.pop_front(); return a;", "[3, 4]"},
      {"map<string, P>", R"(var m = ["b": P(x: 1)]; m["a"] = P(); m["b"].ys.push(2); return m;)",
       R"(["a": {x: 0, ys: []}, "b": {x: 1, ys: [2]}])"},
      {"heap<int, int>", "var h: heap<int, int> = []; h.push(2, 7); h.push(1, 8); h.push(2, 5); h.pop(); return h;",
       "[2: 7, 2: 5]"},
      {"string", R"(var t = 1.5s; return str(t / 4) + str(len("σs")) + str(1.0 / 4);)", R"("0.37520.25")"},
      {"dist<time>", "return erlang(2, 3s);", "erlang(2, 3)"},
      {"dist<int>", "return discrete([1.0, 2.5]);", "discrete([1.0, 2.5])"},
      {"bool", "var z = 0.0; return [z / z] == [z / z];", "false"},
      {"int", "var z = 0; return div(1, z);", "fault: division by zero"},
      {"int", "var n = 2; while true { n *= n; } return n;", "fault: int overflow"},
      {"time", "var t = inf; return t - t;", "fault: undefined time"},
      {"int", "var a = [1]; return a[1];", "fault: index 1 is outside a list of length 1"},
      {"int", "var m = [1: 1]; m[2] += 1; return 0;", "fault: the map has no key 2"},
      {"P", "var a = [1, 4]; return P(ys: a);", "fault: 4 is outside the range 0..3"},
      {"dist<real>", "var m = -1.0; return exponential(m);", "fault: exponential needs"},
      {"int", "return draw(poisson(1));", "not constant: it draws"},
      {"int", "print(1); return 1;", "not constant: it prints"},
      {"int", "while true {} return 1;", "not constant: it takes too many steps"},
      {"int", "return f();", "not constant: its calls are nested too deeply"},
      {"string", R"(var s = "a"; while true { s = s + s; } return s;)", "not constant: its value is too large"},
  }));
  CAPTURE(body);
  const std::string outcome = outcome_of(type, body);
  CHECK((expected.starts_with("fault") ? outcome.substr(0, expected.size()) : outcome) == expected);
}

TEST_CASE("a start is illegal only if it is so for all parameters and draws") {
  const auto [sections, is_illegal] = GENERATE(table<std::string, bool>({
      {"S { a: int = p; b: int; } invariant b > 0;", true},
      {"S { a: int; b: int; } s0 { if p > 0 { a = 1; } } invariant b > 0;", true},
      {"S { a: int; } s0 { if p > 0 { a = 1; } } invariant a > 0;", false},
      {"S { a: int; } s0 { if p > 0 { return; } a = -1; } invariant a >= 0;", false},
      {"S { a: int; } s0 { for i in 0..<3 { if i == p { break; } a += 1; } } invariant a < 3;", false},
      {"S { a: list<int> = [0, 0]; } s0 { a[p] = 1; } invariant a[0] == 1;", false},
      {"S { a: int = draw(poisson(1)); } invariant a < 0;", false},
      {"S { a: time = -1s; b: int = p; } ta = a;", true},
      {"S { a: time = 2s; } s0 { elapsed = a; } ta = 1s;", true},
      {"s0 { elapsed = 2s; } ta = p * 1s;", false},
  }));
  CAPTURE(sections);
  CHECK(start_is_illegal(sections) == is_illegal);
}
