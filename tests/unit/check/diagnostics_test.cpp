#include "check/checked.h"
#include "host/files.h"

#include <catch2/catch.hpp>
#include <filesystem>
#include <set>

namespace {

std::string chain(int count, const std::string& link) {
  std::string text;
  for (int i = 0; i < count; ++i)
    for (const char letter : link)
      text += letter == '#' ? std::to_string(i) : letter == '@' ? std::to_string(i + 1) : std::string(1, letter);
  return text;
}

/// What a model with processes needs, by the names that import it.
std::map<std::string, std::string> scheduler_files() {
  std::map<std::string, std::string> files{
      {"detail/scheduler", devsc::host::read_file("stdlib/detail/scheduler.devs")}};
  for (const auto& part : std::filesystem::directory_iterator("stdlib/detail/scheduler"))
    files["scheduler/" + part.path().filename().string()] = devsc::host::read_file(part.path().string());
  return files;
}

} // namespace

TEST_CASE("every registered code is reported, alone, for its fault") {
  std::map<std::string, std::string> files = scheduler_files();
  files["coarse.devs"] = "resolution 1s;";
  const std::map<std::string, std::string> faults{
      {"unknown-name", "const A = B;"},
      {"bad-equation", "atomic A(k: real) { der k = 1; }"},
      {"ambiguous-name", "enum A { x } enum B { x } const C = x;"},
      {"duplicate-name", "enum A { x, x } const B = A.x;"},
      {"wrong-kind-of-name", "atomic A { } fn f(a: A) { }"},
      {"unknown-member", "const A = [1].length;"},
      {"failed-import", "import \"none.devs\"; const A = THEIRS;"},
      {"circular-definition", "fn f(n: 0..f(1)) -> int { return n; }"},
      {"too-complex", "fn f() -> int { while true { } } const A = f();"},
      {"bad-top", "atomic Top<T> { }"},
      {"type-mismatch", "const A: int = 1.5;"},
      {"bad-type", "type A = 1..0;"},
      {"bad-type-arguments", "type A = int<int>;"},
      {"cannot-infer", "const A = [];"},
      {"bad-operands", "const A = true + 1;"},
      {"bad-number", "const A = 1e-99999999999999999999s;"},
      {"bad-resolution", "resolution 2ms;"},
      {"ignored-resolution", "import \"coarse.devs\";"},
      {"not-constant", "const A = draw(bernoulli(0.5));"},
      {"constant-fault", "const A = [1][1];"},
      {"out-of-range", "const A: 0..<4 = 2 + 2;"},
      {"bad-arguments", "const A = abs();"},
      {"no-value", "fn f() { } const A = f();"},
      {"unused-value", "fn f(n: int) { n; }"},
      {"not-assignable", "const A = 1; fn f() { A = 2; }"},
      {"bad-index", "const A = 1[0];"},
      {"bad-loop", "fn f() { for i in 3 { } }"},
      {"bad-pattern", "const A = match [1] { _ => 1 };"},
      {"incomplete-match", "const A = match 1 { 1 => 1 };"},
      {"unreachable-pattern", "const A = match 1 { _ => 1, 2 => 3 };"},
      {"bad-return", "atomic A { δint { return 1; } }"},
      {"missing-return", "atomic A { ta { } }"},
      {"misplaced", "fn f() { continue; }"},
      {"forbidden-effect", "atomic A { λ { stop(); } }"},
      {"read-too-early", "atomic A { S { n: int = n; } }"},
      {"repeated-section", "atomic A { δint { } internal { } }"},
      {"bad-port", "atomic A { λ { emit out; } }"},
      {"bad-coupling", "coupled A { X { a; } Y { b; } a -> b; }"},
      {"negative-ta", "atomic A { ta { return match now { 0 => 1, _ => 1 - 2 }; } }"},
      {"illegal-start", "atomic A { S { t: time = -1; } ta = t; }"},
      {"contains-itself", "coupled A { component b = B(); } coupled B { component a = A(); }"},
      {"bad-process", "atomic A { process p() { p(); } }"},
      {"bad-request", "atomic A { resource r[i in 0..1] = 1; process p() { seize r[any _ in 0..1]; } }"},
      {"mixed-keys", "atomic A { resource r = 2; process p() { seize r; seize r by 1; } }"},
      {"nothing-remains", "atomic A { process p() { try { wait until false; } after 1 { wait remaining; } } }"},
  };
  std::set<std::string> tested;
  for (const auto& [code, text] : faults) {
    const Checked checked(text, files, code == "bad-top" ? std::optional<std::string>("Top") : std::nullopt);
    INFO(checked.rendered());
    CHECK(checked.codes() == code);
    tested.insert(code);
  }
  std::set<std::string> registered;
  const std::string header = devsc::host::read_file("compiler/check/codes.h");
  for (std::size_t at = header.find("{\""); at != std::string::npos; at = header.find("{\"", at + 1))
    registered.insert(header.substr(at + 2, header.find("\"}", at) - at - 2));
  CHECK(tested == registered);
}

TEST_CASE("a fix mends its fault") {
  for (const std::string text : {
           "atomic A(n: int) { ta = n + 1; }",
           "atomic A(n: int) { ta = now + n; }",
           "atomic A(n: int) { ta = n > 0 ? n : now; }",
           "atomic A { S { served: int; } δint { serverd += 1; } }",
           "atomic A { ta = -1; }",
           "atomic A { δint { keep; } }",
           "atomic A { Y { out: int; } λ { out(1); } }",
           "atomic A { S { q: list<int>; } watch size = q; }",
           "fn f(t: time) -> real { return t - 1; }",
           "fn f(t: time) -> real { return 1 / t; }",
           "fn f(x: real) -> int { return x; }",
           "fn f(d: dist<int>) -> int { return d + 1; }",
           "fn f(n: int) { if n { } }",
           "fn f(n: int) -> string { return \"n\" + n; }",
           "fn f(q: list<int>) -> int { return q.size(); }",
           "fn f(x: float) { }",
           "fn f(n: int) -> int { n; }",
           "fn f(n: int) { for i in n { } }",
           "coupled A { var n = 1; }",
       }) {
    const Checked wrong(text);
    INFO(text << "\n" << wrong.rendered());
    REQUIRE(wrong.diagnostics.size() == 1);
    const auto& fix = wrong.diagnostics.front().fix;
    REQUIRE(fix);
    CHECK(Checked(text.substr(0, fix->span.begin) + fix->replacement + text.substr(fix->span.end)).rendered().empty());
  }
}

TEST_CASE("a fault in a generic is reported once, with the use that led to it") {
  const Checked checked("fn twice<T>(v: T) -> T { return v * 2; }\n"
                        "const A = twice(1);\nconst B = twice(\"b\");\nconst C = twice(true);");
  CHECK(checked.codes() == "bad-operands");
  CHECK_THAT(checked.rendered(), Catch::Contains("in `twice<string>`, which is used here"));
}

TEST_CASE("the example of type arguments has the kind of each") {
  CHECK(Checked("atomic Apply<T, fn f> { } coupled A { component a = Apply(); }").diagnostics.at(0).help ==
        "write them as in `Apply<int, FUNCTION>`");
  CHECK(Checked("coupled Row<model M> { } coupled A { component a = Row(); }").diagnostics.at(0).help ==
        "write them as in `Row<MODEL>`");
  CHECK(Checked("type A = map;").diagnostics.at(0).help == "write them as in `map<int, int>`");
}

TEST_CASE("a name from a pattern or `if let` cannot be changed, but the copy that the help suggests can") {
  for (const auto& [before, after, origin] : {
           std::tuple{"enum M { ask(n: int) } fn f(m: M) { match m { ask(v) => {", "v = 1; } } }", "by a pattern"},
           std::tuple{"fn f(n: int?) { if let v = n {", "v = 1; } }", "by `if let`"},
       }) {
    const Checked wrong(std::string(before) + after);
    REQUIRE(wrong.codes() == "not-assignable");
    CHECK_THAT(wrong.diagnostics.front().message, Catch::Contains(origin));
    CHECK(wrong.diagnostics.front().help == "change a copy: `var v = v;`");
    CHECK(Checked(std::string(before) + "var v = v;" + after).rendered().empty());
  }
}

TEST_CASE("a name that is hidden gets one explanation, which its user can act on") {
  const std::map<std::string, std::string> files{
      {"shop", R"(export import "part.devs"; import "detail.devs"; private const LIMIT = 1; const LIMITS = 2;)"},
      {"part.devs", "struct Job { } private enum Mode { on }"},
      {"detail.devs", "struct Rank { }"},
      {"helper.devs", R"(import shop; import "own.devs";)"},
      {"own.devs", "struct Own { }"},
  };
  const auto explanation = [&](const std::string& text) {
    const Checked checked(text, files);
    REQUIRE(checked.codes() == "unknown-name");
    std::string said = checked.diagnostics.front().help;
    for (const auto& label : checked.diagnostics.front().secondary)
      said += label.text;
    return said;
  };
  CHECK(explanation("import shop; const A = LIMIT;") == "this is private to its file");
  CHECK(explanation("import shop as s; const A = s.LIMIT;") == "this is private to its file");
  CHECK(explanation("import shop; const A = Mode.on;") == "this is private to its file");
  CHECK(explanation("import shop; const A = LIMITZ;") == "did you mean `LIMITS`?");
  CHECK(explanation("import shop; type A = Rank;").empty());
  CHECK(explanation("import shop; struct Rack { } type A = Rank;") == "did you mean `Rack`?");
  CHECK(explanation(R"(import "helper.devs"; type A = Job;)") == "this is not visible without `import shop;`");
  CHECK(explanation(R"(import "helper.devs"; type A = Own;)") ==
        "this is not visible: its file must be imported directly");
}

TEST_CASE("what would exhaust the compiler is refused") {
  for (const std::string& text : {
           std::string("fn f<T>(v: T) { f([v]); } fn g() { f(1); }"),
           std::string("fn f<T>(v: T) { f([v]); f([1: v]); } fn g() { f(1); }"),
           std::string("struct A<T> { more: list<A<list<T>>>; } type B = A<int>;"),
           std::string("coupled A<T>(n: int) { if n > 0 { component a = A<list<T>>(n - 1); } }"
                       "coupled B { component a = A<int>(1); }"),
           "struct S0 { }" + chain(64, "struct S@ { a: S#; b: S#; }") + "fn f() { var s: S64; }",
           "type T0 = int;" + chain(64, "type T@ = map<int, map<T#, T#>>;"),
           chain(1000, "const C# = C@ + 1;") + "const C1000 = 0;",
           chain(1000, "struct S# { next: list<S@>; }") + "struct S1000 { }",
           "const A = match 1 {" + chain(1001, "# => 1,") + "_ => 2 };",
       }) {
    INFO(text.substr(0, 100));
    CHECK_THAT(Checked(text).codes(), Catch::Contains("too-complex"));
  }
  std::map<std::string, std::string> files;
  for (int i = 0; i < 200; ++i)
    files["f" + std::to_string(i)] = "import f" + std::to_string(i + 1) + ";";
  CHECK(Checked("import f0;", files).codes() == "too-complex");
}

TEST_CASE("long programs of the usual kind are not refused") {
  CHECK(Checked("const C0 = 0;" + chain(2000, "const C@ = C# + 1;")).rendered().empty());
  CHECK(Checked("fn f(n: int = 1) -> int { return f()" + chain(900, " + n") + "; }").rendered().empty());
}
