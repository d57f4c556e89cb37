#include "check/checked.h"
#include "host/loader.h"
#include "ir/verify.h"

#include <algorithm>
#include <catch2/catch.hpp>

using namespace devsc;

namespace {

/// The value of the first parameter's default in the top model, which must have been folded.
std::int64_t folded(const std::string& type, const std::string& value, const std::string& before = "",
                    const std::map<std::string, std::string>& files = {}) {
  const Checked checked(before + "atomic A(p: " + type + " = " + value + ") { }", files);
  INFO(checked.rendered());
  REQUIRE(checked.diagnostics.empty());
  const ir::Program& program = checked.program;
  const ir::Function& function = program.functions[*program.models[*program.top].parameters.front().default_value];
  const ir::Expr& expr = program.exprs[program.stmts[function.body.front()].operands.front()];
  REQUIRE(expr.op == ir::Op::Integer);
  return expr.value;
}

} // namespace

TEST_CASE("every valid model of the project gives sound IR") {
  int valid = 0;
  for (const host::Path& path : host::find_sources(std::vector<std::string>{"tests", "examples"})) {
    source::SourceSet sources;
    host::FileLoader loader(sources);
    source::Diagnostics diagnostics;
    const ir::Program program = check::check(sources, loader.load(path), {std::ref(loader)}, diagnostics);
    if (diagnostics.has_errors())
      continue;
    INFO(path);
    CHECK_THAT(ir::verify(program), Catch::Equals(std::vector<std::string>()));
    ++valid;
  }
  CHECK(valid > 50);
}

TEST_CASE("a model that has lost a word gives an error or sound IR") {
  for (const char* path : {"tests/golden/typing/invariants_below.devs", "tests/golden/values/generics.devs"}) {
    const std::string text = host::read_file(path);
    for (std::size_t at = text.find("\n\n"); at < text.size();) {
      const std::size_t end = std::min(text.find_first_of(" \n(;.", at + 1), text.size());
      const Checked checked(text.substr(0, at) + text.substr(end));
      INFO(checked.sources.file({}).text());
      CHECK((!checked.passed || ir::verify(checked.program).empty()));
      at = end;
    }
  }
}

TEST_CASE("constants are exact and folded") {
  CHECK(folded("time", "0.1 + 0.2") == 300'000'000);
  CHECK(folded("time", "9223372036.854775806") == INT64_MAX - 1);
  CHECK(folded("time", "0.000000000000000000001e21") == 1'000'000'000);
  CHECK(folded("time", "0e99999999999") == 0);
  CHECK(folded("time", "0.05min", "resolution 1s;") == 3);
  CHECK(folded("time", "106d", "resolution 1ps;") == 9'158'400'000'000'000'000);
  CHECK(folded("time", "-1.5", "resolution 100ms;") == -15);
  CHECK(folded("int", "-9223372036854775808") == INT64_MIN);
  CHECK(folded("0..9", "N - 1", "const N = f(3); fn f(n: int) -> int { return n * n; }") == 8);
  CHECK(folded("int", "Q[1] + len(Q)", "const Q = [4, 5];") == 7);
}

TEST_CASE("the nearest import wins, and each file is read once") {
  const std::map<std::string, std::string> files{
      {"library", "const N = 1; const M = 10;"},
      {"left.devs", "import \"base.devs\"; import \"main.devs\"; const N = 2; const LEFT = Job(OWN);"},
      {"right.devs", "import \"base.devs\"; fn id(job: Job) -> int { return job.id; } const R = id(Job(5));"},
      {"base.devs", "struct Job { id: int; } enum Color { red, green }"},
  };
  const std::string imports = "import library; import \"left.devs\"; import \"right.devs\"; import \"right.devs\";"
                              "const OWN = 7; const ID = id(LEFT);";
  CHECK(folded("int", "N + M", imports, files) == 12);
  CHECK(folded("int", "ID + R", imports, files) == 12);
  CHECK(folded("b.Color", "b.Color.green", "import \"base.devs\" as b;", files) == 1);
  CHECK(Checked(imports + "const J = Job(1);", files).codes() == "unknown-name");
}

TEST_CASE("the top model is the named one, or else the last") {
  const auto top = [](const std::string& text, std::optional<std::string> name) -> std::string {
    const Checked checked(text, {{"library", "atomic Theirs { }"}}, std::move(name));
    return checked.program.top ? checked.program.models[*checked.program.top].name : checked.codes();
  };
  CHECK(top("atomic B { } atomic A { } const Z = 1;", {}) == "A");
  CHECK(top("atomic B { } atomic A { }", "B") == "B");
  CHECK(top("import library;", "Theirs") == "Theirs");
  CHECK(top("import library as l;", "l.Theirs") == "Theirs");
  CHECK(top("import library;", {}).empty());
  CHECK(top("atomic A { }", "B") == "bad-top");
}

TEST_CASE("a call to a function with a broken signature is not judged") {
  CHECK(Checked("fn f(a int, b: int) -> int {\n  return a +;\n}\nconst N = f(1, 2);").codes() ==
        "unexpected-token unexpected-token");
}

TEST_CASE("each use of a name is recorded with its definition") {
  const std::string text =
      "enum Color { red }\n"
      "struct Job { /// Which one.\n id: int; }\n"
      "fn paint(job: Job) -> Color { let n = job.id; print(n); return red; }\n"
      "atomic Cpu(cap: int) { Y { done: Color; } S { load: 0..9; } λ { emit done(paint(Job())); } }\n"
      "coupled Top { Y { out; } component cpu = Cpu(cap: 1); cpu.done -> out; invariant cpu.load < 3; }";
  const Checked checked(text);
  const auto last_use = [&](const std::string& name, const std::string& followed_by = "") {
    const auto use = std::ranges::find(checked.names, text.rfind(name + followed_by),
                                       [](const check::NameUse& each) { return each.use.begin; });
    REQUIRE(use != checked.names.end());
    CHECK(checked.sources.text(use->definition) == name);
    CHECK(use->definition.begin < use->use.begin);
    return *use;
  };
  CHECK(last_use("id").doc == "Which one.");
  CHECK(last_use("n", ")").kind == check::NameKind::Local);
  CHECK(last_use("red").type == "Color");
  CHECK(checked.program.types.name(std::get<ir::TypeId>(last_use("red").referent)) == "Color");
  CHECK(last_use("paint").type == "fn(job: Job) -> Color");
  CHECK(last_use("Cpu").type == "atomic(cap: int)");
  CHECK(last_use("cap").kind == check::NameKind::Parameter);
  CHECK(last_use("done").kind == check::NameKind::Port);
  CHECK(last_use("cpu").type == "Cpu");
  CHECK(last_use("load").type == "0..9");
}
