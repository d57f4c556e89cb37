#include "parse/parsed.h"

#include <catch2/catch.hpp>

namespace devsc::parse {
namespace {

using namespace syntax;

/// The expression's text, with every operation in braces.
std::string grouped(const Parsed& parsed, const ExprPtr& expr) {
  const auto text = [&](Span span) { return std::string(parsed.sources.text(span)); };
  if (const auto* node = std::get_if<BinaryExpr>(&expr->node))
    return "{" + grouped(parsed, node->left) + " " + text(node->op_span) + " " + grouped(parsed, node->right) + "}";
  if (const auto* node = std::get_if<UnaryExpr>(&expr->node))
    return (node->op == UnaryOp::Not ? "{!" : "{-") + grouped(parsed, node->operand) + "}";
  if (const auto* node = std::get_if<ConditionalExpr>(&expr->node))
    return "{" + grouped(parsed, node->condition) + " ? " + grouped(parsed, node->then_value) + " : " +
           grouped(parsed, node->else_value) + "}";
  return text(expr->span);
}

TEST_CASE("operators group as the manual says") {
  const auto [written, meant] = GENERATE(table<std::string, std::string>({
      {"a - b - c * d % e", "{{a - b} - {{c * d} % e}}"},
      {"a implies b implies c || d && e", "{a implies {b implies {c || {d && e}}}}"},
      {"a ? b : c ? d ? e : f : g", "{a ? b : {c ? {d ? e : f} : g}}"},
      {"!-q[i].f(1) >=-2", "{{!{-q[i].f(1)}} >= {-2}}"},
      {"match x { a | b => 1, _ => 2, } - 대기", "{match x { a | b => 1, _ => 2, } - 대기}"},
      {"implies implies implies", "{implies implies implies}"},
  }));
  const Parsed parsed("const c = " + written + ";");
  REQUIRE(parsed.errors.empty());
  CHECK(grouped(parsed, parsed.declaration<Constant>(0).value) == meant);
}

TEST_CASE("literals keep their exact value") {
  const Parsed parsed(R"(const a = 1.5e-3ms; const b = 2d; const c = "\u00e9\ud83d\ude00\n\"λ";)");
  const auto& small = std::get<NumberLiteral>(parsed.declaration<Constant>(0).value->node);
  CHECK((small.digits == "1.5e-3" && small.is_real && small.unit == TimeUnit::Millisecond));
  const auto& days = std::get<NumberLiteral>(parsed.declaration<Constant>(1).value->node);
  CHECK((days.digits == "2" && !days.is_real && days.unit == TimeUnit::Day));
  CHECK(std::get<StringLiteral>(parsed.declaration<Constant>(2).value->node).value == "é😀\n\"λ");
}

TEST_CASE("ranges and type arguments are told from their neighbours") {
  const Parsed parsed("struct S { a: 1..n; b: N-1..<2*N; c: 0..= 3; d: q.Box<list<0..>>= []; }");
  REQUIRE(parsed.errors.empty());
  const auto& fields = parsed.declaration<Struct>(0).fields;
  CHECK_FALSE(std::get<Range>(fields[0].type->node).excludes_high);
  CHECK(grouped(parsed, std::get<Range>(fields[1].type->node).high) == "{2 * N}");
  CHECK_FALSE(std::get<Range>(fields[2].type->node).high);
  CHECK(std::get<NamedType>(fields[3].type->node).qualifier->text == "q");
  CHECK(parsed.sources.text(fields[3].value->span) == "[]");
}

TEST_CASE("documentation belongs to what follows it") {
  const Parsed parsed("\xEF\xBB\xBF/// One.\r\n///\r\n/// Two.\r\natomic 큐(/// Size.\r\n n: int) {\r\n"
                      "  X { a; /// About a.\r\n  //// Rule.\r\n /// Second.\r\n b; }\r\n}");
  const auto& model = parsed.declaration<Atomic>(0);
  CHECK(parsed.file.declarations[0].doc == "One.\n\nTwo.");
  CHECK(parsed.sources.text(model.head.name.span) == "큐");
  CHECK(model.head.parameters[0].doc == "Size.");
  CHECK(std::get<PortSection>(model.sections[0].node).ports[1].doc == "Second.");
  CHECK(parsed.file.comments.size() == 7);
}

TEST_CASE("a port may have the name of any keyword of a coupled model") {
  const Parsed parsed(
      "coupled C { X -> a.X; requires(x) -> when when when; select[0] -> a.in; component.\nout -> Y; }");
  REQUIRE(parsed.errors.empty());
  const auto& items = parsed.declaration<Coupled>(0).body.items;
  CHECK(std::ranges::count_if(items, [](auto& item) { return std::holds_alternative<Coupling>(item.node); }) == 4);
}

TEST_CASE("the rest of a model survives a half-typed member") {
  const Parsed parsed("coupled C {\n  cpu.\n  component b = B();\n  b.out -> out;\n}\natomic B {}");
  CHECK(parsed.errors.size() == 1);
  const auto& items = parsed.declaration<Coupled>(0).body.items;
  REQUIRE(items.size() == 3);
  CHECK(std::get<Coupling>(items[0].node).from.component->name.text == "cpu");
  CHECK(std::get<Component>(items[1].node).name.text == "b");
  CHECK(parsed.file.declarations[0].damaged);
  CHECK_FALSE(parsed.file.declarations[1].damaged);
  CHECK_FALSE(parsed.file.damaged);
}

TEST_CASE("what an error cut short is an error node, and only its block is damaged") {
  const Parsed parsed("atomic A { δint { if x = 1 { y = 2; } let z = 1 +; } s0 {} }\natomc B {}");
  const auto& sections = parsed.declaration<Atomic>(0).sections;
  const Block& body = std::get<InternalSection>(sections[0].node).body;
  const IfBranch& branch = std::get<IfStmt>(body.statements[0].node).branches[0];
  CHECK(std::holds_alternative<ErrorExpr>(branch.condition->node));
  CHECK(branch.body.statements.size() == 1);
  CHECK(std::holds_alternative<ErrorExpr>(std::get<LetStmt>(body.statements[1].node).value->node));
  CHECK(body.damaged);
  CHECK_FALSE(std::get<InitialSection>(sections[1].node).body.damaged);
  CHECK(parsed.file.damaged);
}

TEST_CASE("long lists and chains are not deep") {
  CHECK(Parsed("const a = [" + repeated("1, ", 3000) + "];").errors.empty());
  CHECK(Parsed("const a = " + repeated("1 + ", 900) + "1;").errors.empty());
  CHECK(Parsed("const a = " + repeated("f(", 250) + repeated(")", 250) + ";").errors.empty());
  const Parsed chain("fn f() { " + repeated("if a {} else ", 600) + "{} }");
  CHECK(std::get<IfStmt>(chain.declaration<Function>(0).body->statements[0].node).branches.size() == 600);
}

} // namespace
} // namespace devsc::parse
