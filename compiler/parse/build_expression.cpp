#include "parse/builder.h"
#include "parse/codes.h"
#include "parse/limits.h"
#include "parse/literals.h"

#include <array>
#include <fmt/core.h>

namespace devsc::parse {
namespace {

using syntax::ExprPtr;

template <typename Node>
ExprPtr make_expr(source::Span span, Node node) {
  return std::make_unique<syntax::Expr>(syntax::Expr{span, std::move(node)});
}

ExprPtr name_expr(syntax::Name name) {
  const source::Span span = name.span;
  return make_expr(span, syntax::NameExpr{std::move(name)});
}

ExprPtr member_expr(ExprPtr object, syntax::Name member) {
  const source::Span span = source::cover(object->span, member.span);
  return make_expr(span, syntax::MemberExpr{std::move(object), std::move(member)});
}

ExprPtr unary_expr(const Token& sign, ExprPtr operand) {
  const source::Span span = source::cover(sign.span, operand->span);
  return make_expr(
      span, syntax::UnaryExpr{sign.is("-") ? syntax::UnaryOp::Negate : syntax::UnaryOp::Not, std::move(operand)});
}

Builder::Context* child_rule(const Builder::Context& context, std::size_t at) {
  return dynamic_cast<Builder::Context*>(context.children[at]);
}

/// Whether it is `a`, `a.b` and so on.
bool is_dotted_name(const syntax::Expr& expr) {
  const syntax::Expr* first = &expr;
  while (const auto* member = std::get_if<syntax::MemberExpr>(&first->node))
    first = member->object.get();
  return std::holds_alternative<syntax::NameExpr>(first->node);
}

/// In the order of `syntax::BinaryOp`.
constexpr auto binary_spellings = std::to_array<std::string_view>(
    {"implies", "||", "&&", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "??"});

} // namespace

/// Counts levels of the tree while they are being built.
class Builder::Deeper {
public:
  Deeper(Builder& builder, std::size_t levels) : builder_(builder), levels_(levels) {
    builder_.expression_depth_ += levels_;
  }
  ~Deeper() { builder_.expression_depth_ -= levels_; }
  Deeper(const Deeper&) = delete;
  Deeper(Deeper&&) = delete;
  Deeper& operator=(const Deeper&) = delete;
  Deeper& operator=(Deeper&&) = delete;

  /// The error node that takes the context's place if it is too deep, else null.
  [[nodiscard]] ExprPtr refusal(const Context& context) const {
    if (builder_.expression_depth_ <= limits::expression_depth)
      return nullptr;
    const source::Span span = builder_.span(context);
    builder_.reporter_
        .error(codes::too_deep, span,
               fmt::format("this expression has more than {} operations in a row", limits::expression_depth))
        .with_help("split it with `let`, or loop over a list");
    builder_.reporter_.mute_line(builder_.token(context.start).line);
    return make_expr(span, syntax::ErrorExpr{});
  }

private:
  Builder& builder_;
  std::size_t levels_;
};

ExprPtr Builder::expression(Context* context, const Context& parent) {
  if (is_whole(context) && !recovery_.failed_at(context->stop->getTokenIndex() + 1))
    return operation(context);
  return make_expr(span_or_end(context, parent), syntax::ErrorExpr{});
}

ExprPtr Builder::optional_expression(Context* context) {
  return context == nullptr ? nullptr : expression(context, *context);
}

ExprPtr Builder::index(Grammar::IndexContext* context) {
  return context == nullptr ? nullptr : expression(context->expression(), *context);
}

syntax::Range Builder::range(Context& low, Context* high, bool excludes_high) {
  return {source::cover(span(low), span_or_end(high, low)), expression(&low, low), optional_expression(high),
          excludes_high};
}

ExprPtr Builder::place(Grammar::ActionStatementContext& context) {
  const auto suffixes = context.suffix();
  const Deeper deeper(*this, suffixes.size());
  if (auto refusal = deeper.refusal(context))
    return refusal;
  return with_suffixes(name_expr(name(context.name())), suffixes);
}

ExprPtr Builder::operand(Grammar::ExpressionContext& context) { return operation(&context); }

/// Builds any level of precedence. Its children are operands with operators between them.
ExprPtr Builder::operation(Context* context) {
  while (context->getRuleIndex() != Grammar::RuleUnary && context->children.size() == 1)
    context = child_rule(*context, 0);
  const std::size_t rule = context->getRuleIndex();
  const std::size_t children_per_level = rule == Grammar::RuleUnary ? 1 : rule == Grammar::RuleExpression ? 4 : 2;
  const Deeper deeper(*this, context->children.size() / children_per_level);
  if (auto refusal = deeper.refusal(*context))
    return refusal;
  if (rule == Grammar::RuleUnary)
    return unary(dynamic_cast<Grammar::UnaryContext&>(*context));
  if (rule == Grammar::RuleExpression)
    return conditional(*context);
  if (rule == Grammar::RuleImplication)
    return implication(*context);
  if (rule == Grammar::RuleComparison)
    return comparison(dynamic_cast<Grammar::ComparisonContext&>(*context));
  return left_chain(*context);
}

ExprPtr Builder::conditional(const Context& context) {
  std::size_t at = context.children.size() - 1;
  ExprPtr result = operation(child_rule(context, at));
  for (; at > 0; at -= 4) {
    ExprPtr test = operation(child_rule(context, at - 4));
    const source::Span whole = source::cover(test->span, result->span);
    result = make_expr(
        whole, syntax::ConditionalExpr{std::move(test), operation(child_rule(context, at - 2)), std::move(result)});
  }
  return result;
}

ExprPtr Builder::implication(const Context& context) {
  std::size_t at = context.children.size() - 1;
  ExprPtr result = operation(child_rule(context, at));
  for (; at > 0; at -= 2)
    result = binary(operation(child_rule(context, at - 2)), context.children[at - 1], std::move(result));
  return result;
}

ExprPtr Builder::left_chain(const Context& context) {
  ExprPtr result = operation(child_rule(context, 0));
  for (std::size_t at = 1; at < context.children.size(); at += 2)
    result = binary(std::move(result), context.children[at], operation(child_rule(context, at + 1)));
  return result;
}

ExprPtr Builder::comparison(Grammar::ComparisonContext& context) {
  if (context.comparator(1) != nullptr)
    return chained_comparison(context);
  ExprPtr left = with_fallbacks(context, 0);
  Grammar::ComparatorContext* symbol = context.comparator(0);
  if (symbol == nullptr)
    return left;
  ExprPtr right = with_fallbacks(context, context.children[1] == symbol ? 2 : 3);
  if (token(symbol).is("is"))
    return variant_test(std::move(left), std::move(right));
  return binary(std::move(left), symbol, std::move(right));
}

ExprPtr Builder::chained_comparison(Grammar::ComparisonContext& context) {
  const bool like_type_arguments = token(context.comparator(0)).is("<") && token(context.comparator(1)).is(">");
  reporter_.error(codes::chained_comparison, span(*context.comparator(1)), "comparisons do not chain")
      .with_secondary(span(*context.comparator(0)), "first comparison")
      .with_help(like_type_arguments ? "leave out the type arguments: in an expression they are inferred"
                                     : "join them with `&&`, as in `a < b && b < c`");
  return make_expr(span(context), syntax::ErrorExpr{});
}

ExprPtr Builder::variant_test(ExprPtr subject, ExprPtr variant) {
  const source::Span whole = source::cover(subject->span, variant->span);
  if (is_dotted_name(*variant))
    return make_expr(whole, syntax::IsExpr{std::move(subject), std::move(variant)});
  if (!reporter_.is_damaged(variant->span))
    reporter_.error(codes::bad_variant_test, variant->span, "`is` takes only the name of a variant")
        .with_help("compare values with `==`, and read a payload with `match`");
  return make_expr(whole, syntax::ErrorExpr{});
}

/// One side of a comparison: its child `at`, and any `?? y ?? z` after that.
ExprPtr Builder::with_fallbacks(const Context& comparison, std::size_t at) {
  Context* first = child_rule(comparison, at);
  const Context* rest = at + 1 < comparison.children.size() ? child_rule(comparison, at + 1) : nullptr;
  if (rest == nullptr || rest->getRuleIndex() != Grammar::RuleFallbacks)
    return operation(first);
  const Deeper deeper(*this, rest->children.size() / 2);
  if (auto refusal = deeper.refusal(comparison))
    return refusal;
  ExprPtr result = operation(child_rule(*rest, rest->children.size() - 1));
  bool is_refused = refuse_arithmetic(*result, token(rest->children[rest->children.size() - 2]));
  for (std::size_t end = rest->children.size(); end > 0 && !is_refused; end -= 2) {
    antlr4::tree::ParseTree* symbol = rest->children[end - 2];
    ExprPtr left = operation(end == 2 ? first : child_rule(*rest, end - 3));
    is_refused = refuse_arithmetic(*left, token(symbol));
    result = binary(std::move(left), symbol, std::move(result));
  }
  return is_refused ? make_expr(source::cover(span(*first), span(*rest)), syntax::ErrorExpr{}) : std::move(result);
}

/// Reports an operand of `??` that is arithmetic without parentheses, and returns whether it was.
bool Builder::refuse_arithmetic(const syntax::Expr& operand, const Token& fallback) {
  const auto* arithmetic = std::get_if<syntax::BinaryExpr>(&operand.node);
  if (arithmetic == nullptr)
    return false;
  const std::string_view sign = binary_spellings.at(static_cast<std::size_t>(arithmetic->op));
  reporter_.error(codes::arithmetic_beside_fallback, operand.span, "arithmetic beside `??` needs parentheses")
      .with_help(operand.span.begin < fallback.span.begin
                     ? fmt::format("say which comes first: `a {0} (x ?? y)` or `(a {0} x) ?? y`", sign)
                     : fmt::format("say which comes first: `(x ?? y) {0} a` or `x ?? (y {0} a)`", sign));
  return true;
}

ExprPtr Builder::binary(ExprPtr left, antlr4::tree::ParseTree* symbol, ExprPtr right) {
  const Token& first = token(symbol);
  source::Span place = first.span;
  std::string_view spelling = first.text;
  if (symbol->children.size() == 2) {
    const Token& second = token(symbol->children.back());
    place = source::cover(first.span, second.span);
    spelling = ">=";
    if (!first.touches(second))
      reporter_.error(codes::wrong_operator, place, "`>=` has no space inside").with_fix("write `>=`", place, ">=");
  }
  const auto op =
      static_cast<syntax::BinaryOp>(std::ranges::find(binary_spellings, spelling) - binary_spellings.begin());
  const source::Span whole = source::cover(left->span, right->span);
  return make_expr(whole, syntax::BinaryExpr{op, place, std::move(left), std::move(right)});
}

ExprPtr Builder::unary(Grammar::UnaryContext& context) {
  ExprPtr result = with_suffixes(primary(*context.primary()), context.suffix());
  for (std::size_t at = context.signs.size(); at-- > 0;)
    result = unary_expr(token(context.signs[at]), std::move(result));
  return result;
}

ExprPtr Builder::with_suffixes(ExprPtr object, const std::vector<Grammar::SuffixContext*>& suffixes) {
  for (Grammar::SuffixContext* suffix : suffixes) {
    const source::Span whole = source::cover(object->span, span(*suffix));
    if (auto* arguments = suffix->arguments())
      object = make_expr(whole, syntax::CallExpr{std::move(object), each(arguments->argument(), &Builder::argument)});
    else if (auto* indices = suffix->indices())
      object = make_expr(whole, syntax::IndexExpr{std::move(object), each(indices->expression(), &Builder::operand)});
    else
      object = member_expr(std::move(object), name(suffix->name()));
  }
  return object;
}

ExprPtr Builder::primary(Grammar::PrimaryContext& context) {
  const Token& first = token(context.start);
  if (first.kind == TokenKind::Name)
    return name_expr(name(context.name()));
  if (first.is("("))
    return make_expr(span(context), syntax::ParenExpr{operation(context.expression())});
  if (first.is("["))
    return collection(*context.collection());
  if (auto* match = context.matchExpression())
    return make_expr(span(context), syntax::MatchExpr{expression(match->expression(), *match),
                                                      each(match->valueArm(), &Builder::value_arm)});
  return literal(first);
}

ExprPtr Builder::literal(const Token& written) {
  if (written.kind == TokenKind::String)
    return make_expr(written.span, syntax::StringLiteral{read_string(written, reporter_)});
  if (written.is("inf"))
    return make_expr(written.span, syntax::InfLiteral{});
  if (written.kind == TokenKind::Reserved)
    return make_expr(written.span, syntax::BoolLiteral{written.is("true")});
  if (auto number = read_number(written, reporter_))
    return make_expr(written.span, std::move(*number));
  return make_expr(written.span, syntax::ErrorExpr{});
}

ExprPtr Builder::collection(Grammar::CollectionContext& context) {
  if (context.generator() != nullptr)
    return comprehension(context);
  syntax::ListExpr list;
  syntax::MapExpr map;
  for (Grammar::ElementContext* element : context.element()) {
    if (element->Colon() == nullptr)
      list.elements.push_back(operation(element->expression(0)));
    else
      map.entries.push_back({operation(element->expression(0)), operation(element->expression(1))});
    if (!list.elements.empty() && !map.entries.empty()) {
      reporter_.error(codes::mixed_collection, span(*element), "either every element has a key, or none has")
          .with_help(R"(a list is `[1, 2]` and a map is `[1: "a", 2: "b"]`)");
      return make_expr(span(context), syntax::ErrorExpr{});
    }
  }
  return map.entries.empty() ? make_expr(span(context), std::move(list)) : make_expr(span(context), std::move(map));
}

ExprPtr Builder::comprehension(Grammar::CollectionContext& context) {
  Grammar::GeneratorContext& generator = *context.generator();
  Grammar::ElementContext* element = context.element(0);
  if (element == nullptr || context.Comma(0) != nullptr)
    reporter_
        .error(codes::bad_comprehension, token(generator.start).span,
               "in a list, `for` follows exactly one element, with no comma")
        .with_help("write `[x * x for x in xs]`");
  else if (element->Colon() != nullptr)
    reporter_.error(codes::bad_comprehension, span(*element), "`[… for …]` makes a list, so its element has no key")
        .with_help("fill a map in a `for` statement");
  else
    return make_expr(span(context),
                     syntax::Comprehension{operation(element->expression(0)), loop_head(*generator.loopHead()),
                                           optional_expression(generator.expression())});
  return make_expr(span(context), syntax::ErrorExpr{});
}

syntax::MatchExprArm Builder::value_arm(Grammar::ValueArmContext& context) {
  return {each(context.patterns()->pattern(), &Builder::pattern), operation(context.expression())};
}

syntax::Pattern Builder::pattern(Grammar::PatternContext& context) {
  const Token& first = token(context.start);
  if (context.literal() != nullptr) {
    ExprPtr value = literal(token(context.stop));
    return {span(context), first.is("-") ? unary_expr(first, std::move(value)) : std::move(value)};
  }
  if (first.is("_") && context.start == context.stop)
    return {first.span, nullptr};
  ExprPtr value;
  for (syntax::Name& part : names(&context))
    value = value ? member_expr(std::move(value), std::move(part)) : name_expr(std::move(part));
  Grammar::PatternFieldsContext* fields = context.patternFields();
  return {span(context), std::move(value), fields == nullptr ? std::nullopt : std::optional(names(fields))};
}

syntax::Argument Builder::argument(Grammar::ArgumentContext& context) {
  return {optional_name(context.name()), operation(context.expression())};
}

} // namespace devsc::parse
