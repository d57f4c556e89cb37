#include "parse/limits.h"
#include "parse/mistake.h"

#include <catch2/catch.hpp>

namespace devsc::parse {
namespace {

std::string in_process(const std::string& body) { return "atomic A {\n  process p() {\n    " + body + "\n  }\n}\n"; }

/// The statements of a process with this body, which must be correct.
struct Body : Parsed {
  explicit Body(const std::string& body) : Parsed(in_process(body)) { CHECK(errors.empty()); }

  [[nodiscard]] const std::vector<syntax::Stmt>& statements() const {
    return std::get<syntax::Process>(declaration<syntax::Atomic>(0).sections.at(0).node)
        .function.body.value()
        .statements;
  }
  template <typename Node>
  [[nodiscard]] const Node& at(std::size_t index) const {
    return std::get<Node>(statements().at(index).node);
  }
  [[nodiscard]] std::string text(source::Span span) const {
    return std::string(sources.file(span.file).text().substr(span.begin, span.end - span.begin));
  }
  [[nodiscard]] std::string text(const syntax::ExprPtr& expr) const { return expr ? text(expr->span) : "null"; }
  [[nodiscard]] std::string source(const syntax::ExprPtr& expr) const {
    return text(std::get<syntax::ReceiveExpr>(expr->node).source);
  }
};

TEST_CASE("processes and resources are sections") {
  const Parsed parsed("atomic A { resource beds = 2; resource resource[i in 0..<3] = i;\n/// Doc.\n"
                      "background process process(n: int = 1) -> int { return n; } process background() {} }");
  CHECK(parsed.errors.empty());
  const auto& sections = parsed.declaration<syntax::Atomic>(0).sections;
  CHECK(std::get<syntax::Resource>(sections.at(0).node).name.text == "beds");
  CHECK(!std::get<syntax::Resource>(sections.at(0).node).index);
  CHECK(std::get<syntax::Resource>(sections.at(1).node).index.value().name.text == "i");
  const auto& roster = std::get<syntax::Process>(sections.at(2).node);
  CHECK(sections.at(2).doc == "Doc.");
  CHECK(roster.is_background);
  CHECK(roster.function.name.text == "process");
  CHECK(roster.function.parameters.size() == 1);
  CHECK(roster.function.result != nullptr);
  CHECK(!std::get<syntax::Process>(sections.at(3).node).is_background);
}

TEST_CASE("a process starts, waits and receives") {
  const Body body("start start(1, n: 2); wait (a + b) / 2; wait -d; wait until until; let x = receive q;"
                  "var y: list<int>= receive q[i].items; a[0] = receive receive; receive q; together { a(); b(); }");
  CHECK(body.at<syntax::StartStmt>(0).process.text == "start");
  CHECK(body.at<syntax::StartStmt>(0).arguments.at(1).name.value().text == "n");
  CHECK(body.text(body.at<syntax::WaitStmt>(1).duration) == "(a + b) / 2");
  CHECK(body.text(body.at<syntax::WaitStmt>(2).duration) == "-d");
  CHECK(body.text(body.at<syntax::WaitUntilStmt>(3).condition) == "until");
  CHECK(body.text(body.at<syntax::LetStmt>(4).value) == "receive q");
  CHECK(body.source(body.at<syntax::LetStmt>(5).value) == "q[i].items");
  CHECK(body.source(body.at<syntax::AssignStmt>(6).value) == "receive");
  CHECK(body.source(body.at<syntax::ExprStmt>(7).value) == "q");
  CHECK(body.at<syntax::TogetherStmt>(8).body.statements.size() == 2);
}

TEST_CASE("a request has needs, a key and a block") {
  const Body body("seize by, b(2), by[any](by) by by; seize r[any any in 0..<n], state[any g in xs](2)\n"
                  "by match k { wait => 1, _ => by } { wait 1s; } release a, b[i](1);");
  const auto& plain = body.at<syntax::SeizeStmt>(0);
  CHECK(plain.needs.at(0).resource.text == "by");
  CHECK(body.text(plain.needs.at(0).amount) == "null");
  CHECK(body.text(plain.needs.at(1).amount) == "2");
  CHECK(body.text(plain.needs.at(2).index) == "any");
  CHECK(body.text(plain.needs.at(2).span) == "by[any](by)");
  CHECK(body.text(plain.key) == "by");
  CHECK(!plain.body);
  const auto& chosen = body.at<syntax::SeizeStmt>(1);
  CHECK(body.text(chosen.needs.at(0).index) == "null");
  CHECK(body.text(std::get<syntax::Range>(chosen.needs.at(0).any.value().over).span) == "0..<n");
  CHECK(chosen.needs.at(1).any.value().first.text == "g");
  CHECK(chosen.body.value().statements.size() == 1);
  CHECK(body.text(body.at<syntax::ReleaseStmt>(2).needs.at(1).span) == "b[i](1)");
}

TEST_CASE("a try has its arms in order") {
  using enum syntax::TryArm::Kind;
  const Body body(
      "try { try {} when a {} } when when {} after match k { after => 1s } {} preempted { f(); } when += 1;");
  const auto& arms = body.at<syntax::TryStmt>(0).arms;
  REQUIRE(arms.size() == 3);
  CHECK(std::vector{arms[0].kind, arms[1].kind, arms[2].kind} == std::vector{When, After, Preempted});
  CHECK(body.text(arms[0].value) == "when");
  CHECK(body.text(arms[1].keyword) == "after");
  CHECK(body.text(arms[2].value) == "null");
  CHECK(arms[2].body.statements.size() == 1);
  CHECK(body.text(body.at<syntax::AssignStmt>(1).target) == "when");
}

TEST_CASE("in a process the words are names where no keyword is expected") {
  for (const std::string call : {"wait[k].record(t)", "wait.record(t)", "release(j)", "seize(1)", "receive(2)",
                                 "start(3)", "try(1)", "together.clear()", "after(1)", "when(1)", "until(1)"})
    CHECK(Body(call + ";").text(Body(call + ";").at<syntax::ExprStmt>(0).value) == call);
  for (const std::string text :
       {"wait = wait - 1;", "if try { x = receive; }", "var x: {wait, after} = wait;",
        "match x { wait => { wait 1s; } wait(t) | start => {} }", "x = match x { wait => 1 };"})
    CHECK(Body(text).statements().size() == 1);
}

TEST_CASE("outside a process they are names as before") {
  CHECK(Parsed("struct process { wait: int; } enum E { wait, try } atomic A { X { wait; process; } process p() {}"
               "δext process { wait(3); x = receive is a; let y = receive implies b; } }"
               "coupled C { process -> resource; background.a -> b when c; }")
            .errors.empty());
}

TEST_CASE("only a process waits") {
  for (const std::string head : {"fn f()", "s0", "δext a(b)"})
    for (const auto& [statement, deed] :
         std::initializer_list<std::pair<std::string, std::string>>{{"@wait 3s;", "wait"},
                                                                    {"@wait until c;", "wait"},
                                                                    {"@seize r by 1 { wait 1s; }", "seize"},
                                                                    {"@release r;", "release"},
                                                                    {"@receive q;", "receive"},
                                                                    {"let x = @receive q;", "receive"},
                                                                    {"@try { wait 1s; } after 2s {}", "use `try`"},
                                                                    {"@together { a(); }", "use `together`"}}) {
      std::string text = "atomic A { process p() {} ";
      check_mistake(text.append(head).append(" { ").append(statement).append(" } }"), "outside-process",
                    "only a process can " + deed);
    }
}

TEST_CASE("a mistake in a process gets one error, in its place") {
  for (const auto& [statement, code, words] : Mistakes{
           {"@try { wait 1s; }", "missing-arm", "no arm"},
           {"try { wait 1s; } @2s {}", "unexpected-token", "expected a statement"},
           {"try { wait 1s; } afte @2s {}", "unexpected-token", "did you mean `after`"},
           {"try { wait 1s; } after @{ f(); } when c {}", "unexpected-token", "expected an expression"},
           {"try { wait 1s; } when a @= 1 {} after 1s {}", "wrong-operator", "`==`"},
           {"after @2s {}", "unexpected-token", "must follow the `}` of a `try`"},
           {"release r[@any g in xs];", "misplaced-keyword", "not in `release`"},
           {"seize r[any k, @v in xs];", "unexpected-token", "one name"},
           {"seize r[any g @xs] { wait 1s; }", "unexpected-token", "`in`"},
           {"seize r by@;", "unexpected-token", "expected an expression"},
           {"seize r@", "missing-semicolon", "after `r`"},
           {"wait 1s@", "missing-semicolon", "after `1s`"},
           {"wait @3 s;", "bad-number", "`3s`"},
           {"wait until@;", "unexpected-token", "expected an expression"},
           {"wiat @3s;", "unexpected-token", "did you mean `wait`"},
           {"start p@;", "unexpected-token", "add `()`"},
           {"x = 1 + @receive q;", "misplaced-keyword", "part of an expression"},
           {"x = @receive q + 1;", "misplaced-keyword", "part of an expression"},
           {"x += @receive q;", "misplaced-keyword", "part of an expression"},
           {"f(@receive q);", "misplaced-keyword", "part of an expression"},
           {"return @receive q;", "misplaced-keyword", "part of an expression"},
           {"if let x = @receive q {}", "misplaced-keyword", "part of an expression"},
       })
    check_mistake(in_process(statement + "\n    wait 1s;"), code, words);
}

TEST_CASE("a misplaced process or resource gets one error") {
  for (const auto& [text, code, words] : Mistakes{
           {"@process p() { wait 1s; }", "misplaced-keyword", "a process belongs in an atomic model"},
           {"@resource r = 1;", "misplaced-keyword", "a resource belongs in an atomic model"},
           {"coupled C { @background process p() { wait 1s; } }", "misplaced-keyword", "belongs in an atomic model"},
           {"coupled C { @resource r[i in 0..<2] = 1; }", "misplaced-keyword", "belongs in an atomic model"},
           {"atomic A { process p@<T>(x: T) {} }", "misplaced-keyword", "cannot have type parameters"},
           {"atomic A { background @p() { f(); } }", "unexpected-token", "expected `process`"},
           {"atomic A { resource r@; }", "unexpected-token", "expected `=`"},
           {"atomic A {\n  resource r = 1@\n  process p() { wait (1s); }\n}", "missing-semicolon", "after `1`"},
       })
    check_mistake(text, code, words);
}

TEST_CASE("the blocks of a process nest only as deep as the limit") {
  const auto nested = [](std::size_t depth) {
    return Parsed(in_process(repeated("try {} after 1s { ", depth) + repeated("}", depth))).errors;
  };
  CHECK(nested(limits::nesting - 2).empty());
  CHECK(nested(limits::nesting).at(0).code.name == std::string_view("too-deep"));
  CHECK(Body("try {}" + repeated(" when c {}", 5000)).at<syntax::TryStmt>(0).arms.size() == 5000);
}

} // namespace
} // namespace devsc::parse
