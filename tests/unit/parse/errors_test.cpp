#include "parse/limits.h"
#include "parse/mistake.h"

#include <catch2/catch.hpp>

namespace devsc::parse {
namespace {

TEST_CASE("a mistake in a statement gets one error, in its place") {
  for (const auto& [statement, code, words] : Mistakes{
           {"x = 1@", "missing-semicolon", "missing `;` after `1`"},

           {"x = 1 @y = 2;", "unexpected-token", "expected `;`, found `y`"},
           {"if x @= 1 { y = 2; }", "wrong-operator", "write `==`"},
           {"x @== 1;", "wrong-operator", "write `=`"},
           {"x = a @> = b;", "wrong-operator", "write `>=`"},
           {"if a @and b {}", "wrong-operator", "`&&`"},
           {"x = (a @or b);", "wrong-operator", "`||`"},
           {"x = f(@not a);", "wrong-operator", "`!`"},
           {"x@++;", "wrong-operator", "`+= 1`"},
           {"x = 2 @** 3;", "wrong-operator", "pow"},
           {"f(a @= 1);", "wrong-operator", "`:` to name an argument"},
           {"x = 0 < y @< 9;", "chained-comparison", "&&"},
           {"x = Box<int@>(1);", "chained-comparison", "inferred"},
           {"x = @3 s;", "bad-number", "`3s`"},
           {"x = @3sec;", "bad-number", "`sec` is not a unit"},
           {"x = @.5;", "bad-number", "`0.5`"},
           {"x = @5.;", "bad-number", "`5.0`"},
           {"x = @0xFF;", "bad-number", "decimal"},
           {"let @for = 1;", "reserved-word", "`for`"},
           {"let @x;", "missing-value", "needs a value"},
           {"f(a, b@;", "unclosed-bracket", "missing `)`"},
           {"x = [1, 2@", "unclosed-bracket", "missing `]`"},
           {"f(a @b);", "unexpected-token", "expected `,` or `)`"},
           {"x = [1, @2: 3];", "mixed-collection", "key"},
           {"if x { print(@\"abc); }", "unclosed-string", "not closed"},
           {"print(@“abc”);", "wrong-quotes", "curly"},
           {"print(@'abc');", "wrong-quotes", "single"},
           {R"(print("a@\qb");)", "bad-escape", "`\\q`"},
           {R"(print("@\ud83d");)", "bad-escape", "surrogate"},
           {"x@\u00A0=\u00A01;", "unexpected-character", "no-break space"},
           {"x = a @− b;", "unexpected-character", "write `-`"},
           {"@# it's a comment", "unexpected-character", "`//`"},
           {"emitt @done(1);", "unexpected-token", "did you mean `emit`"},
           {"x = job@.;", "unexpected-token", "a name after `.`"},
           {"if x @{\n      y = 1;", "unclosed-bracket", "never closed"},
           {"if x@\n      y = 1;\n    }", "unmatched-bracket", "missing `{`"},
           {"if x @{", "unclosed-bracket", "never closed"},
           {"if x y = 1; @}", "unmatched-bracket", "add the `{`"},
           {"x = 1; @}", "unmatched-bracket", "closes nothing"},
           {"x = a ?? @0 + 1;", "arithmetic-beside-fallback", "`(x ?? y) + a` or `x ?? (y + a)`"},
           {"x = @2 * a ?? 0;", "arithmetic-beside-fallback", "`a * (x ?? y)` or `(a * x) ?? y`"},
           {"x = 1 < a ?? @b - 1 ?? c;", "arithmetic-beside-fallback", "needs parentheses"},
           {"x = a ?? @;", "unexpected-token", "expected an expression"},
           {"x = m is ask @== true;", "chained-comparison", "do not chain"},
           {"x = a ?? 1 < b ?? 2 @is c;", "chained-comparison", "do not chain"},
           {"x = m is @ask(t, _);", "bad-variant-test", "`match`"},
           {"x = m is a @| b;", "bad-variant-test", "`m is a || m is b`"},
           {"if m is lib.M.a @| lib.M.b | c { y = 1; }", "bad-variant-test", "only one variant"},
           {"x = m is a && p @| q;", "wrong-operator", "write `||`"},
           {"x = m is @3;", "bad-variant-test", "`==`"},
           {"x = m is @3sec;", "bad-number", "not a unit"},
           {"x = [a, b @for a in q];", "bad-comprehension", "exactly one element"},
           {"x = [@for a in q];", "bad-comprehension", "exactly one element"},
           {"x = [@k: v for k, v in m];", "bad-comprehension", "no key"},
           {"if len([a for a @q]) > 0 { y = 1; }", "unexpected-token", "expected `in`"},
           {"x = [a for a in q if @];", "unexpected-token", "expected an expression"},
           {"x = [a for a in q@;", "unclosed-bracket", "missing `]`"},
           {"x = [a for a in q @for b in a];", "unexpected-token", "expected `]`, found `for`"},
           {"while @let v = q.get(0) { y = v; }", "misplaced-keyword", "not `while`"},
           {"match @let v = x { _ => {} }", "misplaced-keyword", "not `match`"},
           {"if let v = x @&& v > 0 { y = v; }", "wrong-operator", "an `if` of its own"},
           {"if a {} else if let v = x @|| z { y = v; }", "wrong-operator", "`if let` takes one optional"},
           {"if let v @{ y = 1; }", "unexpected-token", "expected `=`"},
           {"if let ask@(t) = m { y = 1; }", "unexpected-token", "with `match`"},
           {"if let v@: int = x { y = 1; }", "unexpected-token", "leave out the type"},
           {"match m { ask(@3) => {} }", "unexpected-token", "by position"},
           {"match m { vote(_, @true) => {} }", "unexpected-token", "by position"},
           {"x = match m { ask(term@: t) => t };", "unexpected-token", "by position"},
           {"x = match m { ask(@) => 1 };", "unexpected-token", "leave the parentheses out"},
           {"@/* x", "unclosed-comment", "never closed"},
       })
    check_mistake("atomic A {\n  δint {\n    " + statement + "\n    z = 1;\n  }\n  ta = 1;\n}\n", code, words);
}

TEST_CASE("a mistake in a declaration gets one error, in its place") {
  for (const auto& [text, code, words] : Mistakes{
           {"@atomc A { X { a; } }", "unexpected-token", "did you mean `atomic`"},
           {"struct A { a: int@, b: int; }", "unexpected-token", "ends with `;`"},
           {"const a = 1;\n  @X { a; }\n  ta = 1;\n", "unexpected-token", "expected a declaration"},
           {"atomic A { X a; @}\n  ta = 1;\n}", "unmatched-bracket", "closes nothing"},
           {"@struct\natomic A { Y { o; } }", "unexpected-token", "a name after `struct`"},
           {"@atomic\n\ncoupled C { component a = A(); }", "unexpected-token", "a name after `atomic`"},
           {"coupled C {\n  @component\n  a.out -> b.in;\n}", "unexpected-token", "a name after `component`"},
           {"struct A {}@;", "unexpected-token", "remove"},
           {"fn f(a @int) -> int { return 1; }", "unexpected-token", "expected `:`"},
           {"atomic A { S { @var: int; } δint { var += 1; } }", "reserved-word", "`var`"},
           {"atomic A { @δxt a { keep; } }", "unexpected-token", "did you mean `δext`"},
           {"atomic A { δcon = @δint; }", "bad-confluent-order", "`δint, δext`"},
           {"coupled C { component a = A@; }", "unexpected-token", "add `()`"},
           {"coupled C { a.@b[1, 2] -> c; }", "port-indices", "one index"},
           {"@private import queueing;", "misplaced-keyword", "an import cannot be `private`"},
           {"@private resolution 1s;", "misplaced-keyword", "no name to hide"},
           {"@privat const a = 1;", "unexpected-token", "did you mean `private`"},
           {"private @strct A {}", "unexpected-token", "did you mean `struct`"},
           {"private @struct\natomic A {}", "unexpected-token", "a name after `struct`"},
           {"atomic A { @private fn f() {} }", "unexpected-token", "at the top level"},
           {"coupled C { private @component a = A(); }", "unexpected-token", "at the top level"},
           {"export import queueing @as q;", "misplaced-keyword", "has no `as`"},
           {"export @fn f() {}", "unexpected-token", "only before `import`"},
           {"fn apply<fn @f>() {}", "misplaced-keyword", "only a model takes a function"},
           {"struct A<T, model @M> {}", "misplaced-keyword", "only a model takes a model"},
           {"enum A<fn @f> { a }", "misplaced-keyword", "only a model takes a function"},
           {"enum A { a@(), b }", "bad-payload", "at least one field"},
           {"enum A { a(int@), b }", "unexpected-token", "expected `:`"},
           {"struct A { m: {a, b@(n: int)}; }", "bad-payload", "only a declared enum"},
           {"coupled C @{\nX { a; }\n", "unclosed-bracket", "never closed"},
           {"const a = 1;\n// caf@\xE9\n", "not-utf8", "save it as UTF-8"},
           {std::string("@\xFF\xFE/\0/\0", 7), "not-utf8", "UTF-16"},
       })
    check_mistake(text, code, words);
}

TEST_CASE("independent mistakes are all reported") {
  const Parsed parsed("fn f(a int) {\n  if a = 1 { b = ; }\n  c = 1\n  d = (;\n}\nenum E { a b }\n");
  std::vector<std::uint32_t> lines;
  lines.reserve(parsed.errors.size());
  for (const auto& error : parsed.errors)
    lines.push_back(parsed.sources.position(error.primary.span).line);
  CHECK(lines == std::vector<std::uint32_t>{1, 2, 2, 3, 4, 6});
}

TEST_CASE("a file beyond a limit is refused") {
  const auto refusal = [](std::string text) { return std::string(Parsed(std::move(text)).errors.back().code.name); };
  CHECK(refusal(std::string(limits::source_bytes + 1, ' ')) == "source-too-large");
  CHECK(refusal(std::string(limits::tokens, ';')) == "source-too-large");
  CHECK(refusal(repeated("const;\n", limits::errors + 9)) == "too-many-errors");
  CHECK(refusal("const a = " + repeated("(", 20000)) == "too-deep");
  CHECK(refusal("type T = " + repeated("list<", 5000)) == "too-deep");
  CHECK(refusal("type T = " + repeated("list<", 300) + "int" + repeated(">", 300) + ";") == "too-deep");
  CHECK(refusal("type T = int" + repeated("?", 5000) + ";") == "too-deep");
  CHECK(refusal("type T = " + repeated("list<", 100) + "int" + repeated(">??", 100) + ";") == "too-deep");
  CHECK(refusal("const a = " + repeated("[a for a in ", 5000)) == "too-deep");
  CHECK(refusal("const a = " + repeated("a ? ", 5000)) == "too-deep");
  for (const char* link : {"1 + ", "-", "a.", "a implies ", "a ?? ", "a ? b : "})
    CHECK(refusal("const a = " + repeated(link, limits::expression_depth + 1) + "a;") == "too-deep");
}

TEST_CASE("every beginning of a model is read, and its errors lie inside it") {
  const std::string model = R"(import "a" as q; enum E { a } struct P<T> { x: list<T> = []; r: 0..<2; }
atomic A(n: int = 1) { X { p[2]: E; } ta = match n { -1 | E.a => 1s }; δext p[i](v) { for k, w in m { emit o[k](w); } }
  δcon = δext; watch w[i in 0..1] = i; fn f() -> int { match n { 1 => { var x = g(a: 1); } } } }
coupled C { component c[i in 0..1] = q.A<int>(2); if x { c[0].o(v) -> d.i(v), o when v; } else { select c; } }
export import b; private enum M<T> { a, b(x: T? = none, y: {p, q}??) }
coupled D<model S, fn f> { watch w[k in E] = [x ?? 0 for x in xs if m is M.b]; if let v = x { v -> o; } }
fn g() { if let v = x {} else if let w = match m { M.b(x, _) => x } {} })";
  REQUIRE(Parsed(model).errors.empty());
  for (std::size_t size = 0; size < model.size(); ++size)
    for (const auto& error : Parsed(model.substr(0, size)).errors)
      CHECK((error.primary.span.begin <= error.primary.span.end && error.primary.span.end <= size));
}

} // namespace
} // namespace devsc::parse
