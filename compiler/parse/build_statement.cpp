#include "parse/builder.h"
#include "parse/codes.h"
#include "parse/literals.h"

#include <fmt/core.h>

namespace devsc::parse {
namespace {

std::optional<syntax::BinaryOp> compound_operator(const Token& assignment) {
  switch (assignment.grammar_type) {
  case Builder::Grammar::PlusAssign:
    return syntax::BinaryOp::Add;
  case Builder::Grammar::MinusAssign:
    return syntax::BinaryOp::Subtract;
  case Builder::Grammar::StarAssign:
    return syntax::BinaryOp::Multiply;
  case Builder::Grammar::SlashAssign:
    return syntax::BinaryOp::Divide;
  default:
    return std::nullopt;
  }
}

decltype(syntax::Stmt::node) jump(const Token& keyword) {
  if (keyword.is("break"))
    return syntax::BreakStmt{};
  if (keyword.is("continue"))
    return syntax::ContinueStmt{};
  return syntax::KeepStmt{};
}

} // namespace

syntax::Block Builder::block(Grammar::BlockContext* context) {
  if (context == nullptr)
    return {.span = tokens_.back().span, .damaged = true};
  syntax::Block result{span(*context)};
  for (Grammar::StatementContext* child : context->statement())
    result.statements.push_back({span(*child), statement(*child)});
  result.damaged = !is_whole(context) || reporter_.is_damaged(result.span);
  return result;
}

Builder::StatementNode Builder::statement(Grammar::StatementContext& context) {
  if (auto* child = context.letStatement())
    if (auto let = let_statement(*child))
      return std::move(*let);
  if (!is_whole(&context))
    return syntax::ErrorStmt{};
  if (auto* child = context.actionStatement())
    return action(*child);
  if (auto* child = context.ifStatement())
    return if_chain<syntax::IfStmt>(child->condition(), child->block(), &Builder::block);
  if (auto* child = context.emitStatement())
    return syntax::EmitStmt{name(child->name()), index(child->index()), optional_expression(child->expression())};
  if (auto* child = context.returnStatement())
    return syntax::ReturnStmt{optional_expression(child->expression())};
  if (auto* child = context.matchStatement())
    return match_statement(*child);
  if (auto* child = context.forStatement())
    return syntax::ForStmt{loop_head(*child->loopHead()), block(child->block())};
  if (auto* child = context.whileStatement())
    return syntax::WhileStmt{
        plain_condition(child->condition(), "write `while true { if let v = x { … } else { break; } }`"),
        block(child->block())};
  if (auto* child = context.illegalStatement())
    return syntax::IllegalStmt{read_string(token(child->String()), reporter_)};
  if (auto* child = context.startStatement())
    return syntax::StartStmt{name(child->name()), each(child->arguments()->argument(), &Builder::argument)};
  if (auto* child = context.processStatement())
    return process_statement(*child);
  return jump(token(context.start));
}

std::optional<syntax::LetStmt> Builder::let_statement(Grammar::LetStatementContext& context) {
  if (!is_whole(context.name()))
    return std::nullopt;
  syntax::LetStmt result{context.Var() != nullptr, name(context.name()), type_if_written(context.type()),
                         received(context.Receive(), optional_expression(context.expression()))};
  if (result.value || (result.is_mutable && result.type))
    return result;
  if (is_whole(&context) && !reporter_.is_damaged(span(context)))
    reporter_.error(codes::missing_value, result.name.span, fmt::format("`{}` needs a value", result.name.text))
        .with_help(fmt::format("write `{} {} = …;`", token(context.start).text, result.name.text));
  result.value = expression(nullptr, context);
  return result;
}

Builder::StatementNode Builder::action(Grammar::ActionStatementContext& context) {
  if (context.assignment != nullptr)
    return syntax::AssignStmt{place(context), compound_operator(token(context.assignment)),
                              token(context.assignment).span,
                              received(context.Receive(), expression(context.expression(), context))};
  // A lone, unfinished word says nothing that could be checked.
  if (context.Semicolon() == nullptr && context.suffix().empty())
    return syntax::ErrorStmt{};
  return syntax::ExprStmt{place(context)};
}

Builder::StatementNode Builder::match_statement(Grammar::MatchStatementContext& context) {
  syntax::MatchStmt result{plain_condition(context.condition(), "put the `let` on a line before the `match`")};
  for (Grammar::StatementArmContext* arm : context.statementArms()->statementArm()) {
    if (arm->block() == nullptr)
      return syntax::ErrorStmt{};
    result.arms.push_back({each(arm->patterns()->pattern(), &Builder::pattern), block(arm->block())});
  }
  return result;
}

syntax::ExprPtr Builder::condition(Grammar::ConditionContext* context) {
  syntax::ExprPtr written = expression(context->expression(), *context);
  const auto* joined = std::get_if<syntax::BinaryExpr>(&written->node);
  if (context->Let() == nullptr || joined == nullptr ||
      (joined->op != syntax::BinaryOp::And && joined->op != syntax::BinaryOp::Or))
    return written;
  const bool is_and = joined->op == syntax::BinaryOp::And;
  reporter_
      .error(codes::wrong_operator, joined->op_span,
             fmt::format("`if let` takes one optional, so `{}` cannot add a condition to it", is_and ? "&&" : "||"))
      .with_help(is_and ? "put the condition in an `if` of its own, inside the block"
                        : "put the condition in an `else if`, or choose between optionals with `??`");
  return expression(nullptr, *context);
}

/// That of a statement other than `if`, which binds no name.
syntax::ExprPtr Builder::plain_condition(Grammar::ConditionContext* context, std::string_view help) {
  if (context->Let() == nullptr)
    return condition(context);
  const Token& keyword = tokens_[context->start->getTokenIndex() - 1];
  reporter_
      .error(codes::misplaced_keyword, token(context->start).span,
             fmt::format("`let` can follow `if`, but not `{}`", keyword.text))
      .with_help(std::string(help));
  return expression(nullptr, *context);
}

syntax::LoopHead Builder::loop_head(Grammar::LoopHeadContext& context) {
  return {name(context.name(0)), optional_name(context.name(1)), domain(context), span(context)};
}

} // namespace devsc::parse
