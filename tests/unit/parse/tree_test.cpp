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
  if (const auto* node = std::get_if<IsExpr>(&expr->node))
    return "{" + grouped(parsed, node->subject) + " is " + grouped(parsed, node->variant) + "}";
  return text(expr->span);
}

TEST_CASE("operators group as the manual says") {
  const auto [written, meant] = GENERATE(table<std::string, std::string>({
      {"a - b - c * d % e", "{{a - b} - {{c * d} % e}}"},
      {"a implies b implies c || d && e", "{a implies {b implies {c || {d && e}}}}"},
      {"a ? b : c ? d ? e : f : g", "{a ? b : {c ? {d ? e : f} : g}}"},
      {"!-q[i].f(1) >=-2", "{{!{-q[i].f(1)}} >= {-2}}"},
      {"match x { a | b => 1, _ => 2, } - 대기", "{match x { a | b => 1, _ => 2, } - 대기}"},
      {"a ?? b ?? -1", "{a ?? {b ?? {-1}}}"},
      {"a ?? 2 >= b ?? c ? d ?? 1 : (e ?? 0) + 1", "{{{a ?? 2} >= {b ?? c}} ? {d ?? 1} : {(e ?? 0) + 1}}"},
      {"m ?? n is q.Message.ask && !a is b", "{{{m ?? n} is q.Message.ask} && {{!a} is b}}"},
      {"is is is", "{is is is}"},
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

TEST_CASE("any type can be optional") {
  const auto [written, inner] = GENERATE(table<std::string, std::string>({
      {"int?", "int"},
      {"0..9?", "0..9"},
      {"0..?", "0.."},
      {"list<int?>?", "list<int?>"},
      {"{a, b}?", "{a, b}"},
      {"int??", "int?"},
      {"int? ?", "int?"},
  }));
  const Parsed parsed("const c: " + written + "= a ? b : c;");
  REQUIRE(parsed.errors.empty());
  const Type& type = *parsed.declaration<Constant>(0).type;
  const Type& held = *std::get<OptionalType>(type.node).inner;
  CHECK(parsed.sources.text(type.span) == written);
  CHECK(parsed.sources.text(held.span) == inner);
  CHECK(std::holds_alternative<OptionalType>(held.node) == inner.ends_with('?'));
}

TEST_CASE("`private` and `export` are part of their declaration") {
  const Parsed parsed(
      "/// Hidden.\nprivate classic atomic A {}\n/// Shared.\nexport import \"a\";\nimport export as private;");
  REQUIRE(parsed.errors.empty());
  const auto& all = parsed.file.declarations;
  CHECK((all[0].is_private && !all[1].is_private && !all[2].is_private));
  CHECK(parsed.sources.text(all[0].span) == "private classic atomic A {}");
  CHECK(parsed.sources.text(all[1].span) == "export import \"a\";");
  CHECK((all[0].doc == "Hidden." && all[1].doc == "Shared."));
  CHECK(parsed.declaration<Import>(1).is_exported);
  const auto& plain = parsed.declaration<Import>(2);
  CHECK((!plain.is_exported && plain.target.text == "export" && plain.alias->text == "private"));
}

TEST_CASE("a model's type parameters have kinds, and one may be called `model`") {
  using enum TypeParameter::Kind;
  const Parsed parsed("coupled C<model Server, fn f, model, model model, T> {} struct S<model> {}");
  REQUIRE(parsed.errors.empty());
  std::vector<std::pair<TypeParameter::Kind, std::string>> seen;
  for (const TypeParameter& parameter : parsed.declaration<Coupled>(0).head.type_parameters)
    seen.emplace_back(parameter.kind, parameter.name.text);
  CHECK(seen == decltype(seen){{Model, "Server"}, {Function, "f"}, {Type, "model"}, {Model, "model"}, {Type, "T"}});
  CHECK(parsed.declaration<Struct>(1).type_parameters.at(0).text == "model");
}

TEST_CASE("a variant has fields and documentation") {
  const Parsed parsed("enum Message<T> {\n  beat,\n  /// A question.\n  ask(term: T, granted: bool = true),\n}");
  REQUIRE(parsed.errors.empty());
  const auto& message = parsed.declaration<Enum>(0);
  CHECK(message.type_parameters.at(0).text == "T");
  REQUIRE(message.variants.size() == 2);
  CHECK(message.variants[0].fields.empty());
  const Variant& ask = message.variants[1];
  CHECK((ask.name.text == "ask" && ask.doc == "A question."));
  CHECK((ask.fields.at(0).name.text == "term" && !ask.fields[0].value));
  CHECK(parsed.sources.text(ask.fields.at(1).value->span) == "true");
}

TEST_CASE("a pattern may name fields") {
  const Parsed parsed("const c = match m { Message.ask(t, _) | beat => 1 };");
  REQUIRE(parsed.errors.empty());
  const auto& patterns = std::get<MatchExpr>(parsed.declaration<Constant>(0).value->node).arms.at(0).patterns;
  CHECK(parsed.sources.text(patterns.at(0).span) == "Message.ask(t, _)");
  CHECK(parsed.sources.text(patterns[0].value->span) == "Message.ask");
  CHECK((patterns[0].fields.value().at(0).text == "t" && patterns[0].fields.value().at(1).text == "_"));
  CHECK_FALSE(patterns.at(1).fields);
}

TEST_CASE("a comprehension takes any loop head") {
  const Parsed parsed("const a = [i * i for i in 0..<n]; const b = [k for k, v in m if v > 0];");
  REQUIRE(parsed.errors.empty());
  const auto& squares = std::get<Comprehension>(parsed.declaration<Constant>(0).value->node);
  CHECK(grouped(parsed, squares.element) == "{i * i}");
  CHECK((std::get<Range>(squares.head.over).excludes_high && !squares.filter));
  const auto& keys = std::get<Comprehension>(parsed.declaration<Constant>(1).value->node);
  CHECK((keys.head.first.text == "k" && keys.head.second->text == "v"));
  CHECK(grouped(parsed, std::get<ExprPtr>(keys.head.over)) == "m");
  CHECK(grouped(parsed, keys.filter) == "{v > 0}");
}

TEST_CASE("`if let` binds a name in a block and in a coupled model") {
  const std::string chain = "{ if c {} else if let v = x ?? y {} else {} }";
  const Parsed parsed("fn f() " + chain + " coupled C " + chain);
  REQUIRE(parsed.errors.empty());
  const auto check_branches = [&](const auto& branches) {
    CHECK_FALSE(branches.at(0).binding);
    CHECK(branches.at(1).binding.value().text == "v");
    CHECK(grouped(parsed, branches[1].condition) == "{x ?? y}");
  };
  check_branches(std::get<IfStmt>(parsed.declaration<Function>(0).body->statements.at(0).node).branches);
  check_branches(std::get<CoupledIf>(parsed.declaration<Coupled>(1).body.items.at(0).node).branches);
}

TEST_CASE("a coupled model has watches, and a binder need not have a range") {
  const Parsed parsed("coupled C { watch load[k in Kind] = 1 weight w; component private[i in 0..1] = A(); }");
  REQUIRE(parsed.errors.empty());
  const auto& items = parsed.declaration<Coupled>(0).body.items;
  const auto& load = std::get<Watch>(items.at(0).node);
  CHECK(grouped(parsed, std::get<ExprPtr>(load.index.value().over)) == "Kind");
  CHECK(grouped(parsed, load.weight) == "w");
  CHECK(std::holds_alternative<Range>(std::get<Component>(items.at(1).node).indices.at(0).over));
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
  const Parsed parsed("coupled C { X -> a.X; requires(x) -> when when when; select[0] -> a.in; component.\nout -> Y; "
                      "watch.out -> is; watch[0] -> private.model; watch(export) -> watch when export is is; }");
  REQUIRE(parsed.errors.empty());
  const auto& items = parsed.declaration<Coupled>(0).body.items;
  CHECK(std::ranges::count_if(items, [](auto& item) { return std::holds_alternative<Coupling>(item.node); }) == 7);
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
  CHECK(Parsed("const a = " + repeated("a ?? ", 900) + "1;").errors.empty());
  CHECK(Parsed("const a = " + repeated("[a for a in b ?? ", 250) + "c" + repeated("]", 250) + ";").errors.empty());
  CHECK(Parsed(repeated("type T = list<int?>?; fn f() -> int? {}", 300)).errors.empty());
  const Parsed chain("fn f() { " + repeated("if a {} else ", 600) + "{} }");
  CHECK(std::get<IfStmt>(chain.declaration<Function>(0).body->statements[0].node).branches.size() == 600);
}

} // namespace
} // namespace devsc::parse
