#include "parse/builder.h"
#include "parse/codes.h"

#include <fmt/core.h>

namespace devsc::parse {

std::optional<Builder::SectionNode> Builder::process_section(Grammar::ProcessSectionContext& context) {
  if (auto* child = context.process())
    return process(*child);
  if (auto* child = context.equation())
    return equation(*child);
  if (auto* child = context.tolerance())
    return is_whole(child) ? std::optional<SectionNode>(syntax::Tolerance{each(child->argument(), &Builder::argument)})
                           : std::nullopt;
  Grammar::ResourceContext& written = *context.resource();
  if (!is_whole(written.name()))
    return std::nullopt;
  syntax::Resource result{.name = name(written.name()), .capacity = expression(written.expression(), written)};
  if (is_whole(written.binder()))
    result.index = binder(*written.binder());
  return result;
}

std::optional<Builder::SectionNode> Builder::equation(Grammar::EquationContext& context) {
  if (!is_whole(context.name()) || (context.binder() != nullptr && !is_whole(context.binder())))
    return std::nullopt;
  syntax::Equation result{.field = name(context.name()), .rate = expression(context.expression(), context)};
  if (context.binder() != nullptr)
    result.index = binder(*context.binder());
  return result;
}

std::optional<Builder::SectionNode> Builder::process(Grammar::ProcessContext& context) {
  auto result = function(context.signature());
  if (!result)
    return std::nullopt;
  if (auto* written = context.signature()->typeParameters()) {
    if (!reporter_.is_damaged(span(*written)))
      reporter_.error(codes::misplaced_keyword, span(*written), "a process cannot have type parameters")
          .with_help("give them to its model, as in `atomic Desk<T>`");
    // Its types could only be reported as unknown.
    return std::nullopt;
  }
  in_process_ = true;
  result->body = block(context.block());
  in_process_ = false;
  return syntax::Process{std::move(*result), context.Background() != nullptr};
}

void Builder::refuse_outside_atomic(Grammar::ProcessSectionContext& context) {
  if (context.equation() != nullptr || context.tolerance() != nullptr) {
    const Token& keyword = token(context.start);
    reporter_
        .error(codes::misplaced_keyword, keyword.span, fmt::format("`{}` belongs in an atomic model", keyword.text))
        .with_help("move it into the `atomic` that has the continuous field");
    return;
  }
  const std::string_view what = context.process() != nullptr ? "process" : "resource";
  reporter_
      .error(codes::misplaced_keyword, token(context.start).span, fmt::format("a {} belongs in an atomic model", what))
      .with_help("move it into an `atomic`, whose processes share its fields and resources");
}

bool Builder::refuse_outside_process(const Token& keyword) {
  if (in_process_)
    return false;
  const std::string deed =
      keyword.is_any({"try", "together"}) ? fmt::format("use `{}`", keyword.text) : std::string(keyword.text);
  reporter_.error(codes::outside_process, keyword.span, fmt::format("only a process can {}", deed))
      .with_help("move this into a `process`, which another process can call and other code can `start`");
  return true;
}

Builder::StatementNode Builder::process_statement(Grammar::ProcessStatementContext& context) {
  if (refuse_outside_process(token(context.start)))
    return syntax::ErrorStmt{};
  if (auto* child = context.waitStatement()) {
    syntax::ExprPtr value = expression(child->expression(), *child);
    if (child->Until() != nullptr)
      return syntax::WaitUntilStmt{std::move(value)};
    return syntax::WaitStmt{std::move(value)};
  }
  if (auto* child = context.receiveStatement())
    return syntax::ExprStmt{received(child->Receive(), expression(child->expression(), *child))};
  if (auto* child = context.seizeStatement())
    return seize_statement(*child);
  if (auto* child = context.releaseStatement())
    return release_statement(*child);
  if (auto* child = context.tryStatement())
    return try_statement(*child);
  return syntax::TogetherStmt{block(context.togetherStatement()->block())};
}

Builder::StatementNode Builder::seize_statement(Grammar::SeizeStatementContext& context) {
  syntax::SeizeStmt result{each(context.needs()->need(), &Builder::need), optional_expression(context.expression())};
  if (context.block() != nullptr)
    result.body = block(context.block());
  return result;
}

Builder::StatementNode Builder::release_statement(Grammar::ReleaseStatementContext& context) {
  const auto needs = context.needs()->need();
  for (Grammar::NeedContext* written : needs) {
    if (written->needIndex() == nullptr || written->needIndex()->Any() == nullptr)
      continue;
    reporter_
        .error(codes::misplaced_keyword, span(*written->needIndex()),
               "`any` can stand in `seize`, but not in `release`")
        .with_help("release the element that was granted: after `seize r[any g in …];`, write `release r[g];`");
    return syntax::ErrorStmt{};
  }
  return syntax::ReleaseStmt{each(needs, &Builder::need)};
}

syntax::Need Builder::need(Grammar::NeedContext& context) {
  syntax::Need result{
      .span = span(context), .resource = name(context.name()), .amount = optional_expression(context.expression())};
  Grammar::NeedIndexContext* inside = context.needIndex();
  if (inside == nullptr)
    return result;
  result.index = optional_expression(inside->expression());
  if (inside->loopHead() == nullptr)
    return result;
  syntax::LoopHead head = loop_head(*inside->loopHead());
  if (head.second)
    reporter_.error(codes::unexpected_token, head.second->span, "`any` takes one name")
        .with_help("it names the index that is granted, as in `agents[any g in skilled]`");
  head.second.reset();
  result.any = std::move(head);
  return result;
}

Builder::StatementNode Builder::try_statement(Grammar::TryStatementContext& context) {
  syntax::TryStmt result{block(context.block()), each(context.tryArm(), &Builder::try_arm)};
  // An error inside or just after the block is likely to have hidden the arm.
  const Token& second_after = tokens_[std::min(context.stop->getTokenIndex() + 2, tokens_.size() - 1)];
  if (result.arms.empty() && !reporter_.is_damaged(source::cover(span(context), second_after.span)))
    reporter_.error(codes::missing_arm, token(context.start).span, "this `try` has no arm, so it can never give up")
        .with_help("follow its block with `after d { … }`, `when c { … }` or `preempted { … }`");
  return result;
}

syntax::TryArm Builder::try_arm(Grammar::TryArmContext& context) {
  using enum syntax::TryArm::Kind;
  Grammar::ArmHeadContext& head = *context.armHead();
  const Token& keyword = token(head.start);
  if (head.Preempted() != nullptr)
    return {Preempted, keyword.span, nullptr, block(context.block())};
  return {keyword.is("after") ? After : When, keyword.span, expression(head.expression(), head),
          block(context.block())};
}

/// The value itself, if no `receive` stands before it.
syntax::ExprPtr Builder::received(antlr4::tree::TerminalNode* keyword, syntax::ExprPtr value) {
  if (keyword == nullptr || !value || std::holds_alternative<syntax::ErrorExpr>(value->node))
    return value;
  const Token& word = token(keyword);
  auto result = std::make_unique<syntax::Expr>(syntax::Expr{source::cover(word.span, value->span)});
  if (refuse_outside_process(word))
    return result;
  if (std::holds_alternative<syntax::BinaryExpr>(value->node) || std::holds_alternative<syntax::IsExpr>(value->node) ||
      std::holds_alternative<syntax::ConditionalExpr>(value->node))
    report_inner_receive(word.span, reporter_);
  else
    result->node = syntax::ReceiveExpr{std::move(value)};
  return result;
}

} // namespace devsc::parse
