#include "check/statements.h"

#include "check/actions.h"
#include "check/convert.h"
#include "check/enums.h"
#include "check/expressions.h"
#include "check/families.h"
#include "check/literals.h"
#include "check/match.h"
#include "check/optionals.h"
#include "check/processes.h"
#include "check/requests.h"
#include "check/resources.h"
#include "check/structs.h"
#include "check/type_rules.h"
#include "check/types.h"
#include "check/waits.h"

#include <algorithm>

namespace devsc::check {
namespace {

struct StatementChecker {
  Body& body;
  Span span;
  ir::Block& into;

  void operator()(const syntax::ErrorStmt&) const { into.push_back(body.invalid_statement(span)); }
  void operator()(const syntax::StartStmt& node) const { check_start_statement(body, node, span, into); }
  void operator()(const syntax::WaitStmt& node) const { into.push_back(check_wait(body, node, span)); }
  void operator()(const syntax::WaitUntilStmt& node) const { into.push_back(check_wait(body, node, span)); }
  void operator()(const syntax::TryStmt& node) const { into.push_back(check_try(body, node, span)); }
  void operator()(const syntax::TogetherStmt& node) const { into.push_back(check_together(body, node, span)); }
  void operator()(const syntax::SeizeStmt& node) const { check_seize(body, node, span, into); }
  void operator()(const syntax::ReleaseStmt& node) const { check_release(body, node, into); }
  void operator()(const syntax::EmitStmt& node) const { into.push_back(check_emit(body, node, span)); }
  void operator()(const syntax::MatchStmt& node) const { check_match(body, node, span, into); }
  void operator()(const syntax::BreakStmt&) const { leave_loop(StmtKind::Break, "break"); }
  void operator()(const syntax::ContinueStmt&) const { leave_loop(StmtKind::Continue, "continue"); }

  void operator()(const syntax::LetStmt& node) const {
    if (node.value)
      await_first(body, *node.value, into);
    into.push_back(check_let(body, node, span));
  }

  void operator()(const syntax::AssignStmt& node) const {
    if (!node.op)
      await_first(body, *node.value, into);
    if (!check_capacity_change(body, node, span, into))
      into.push_back(check_assignment(body, node, span));
  }

  void operator()(const syntax::ExprStmt& node) const {
    if (!await_first(body, *node.value, into))
      into.push_back(check_call_statement(body, *node.value, span));
  }

  void operator()(const syntax::IllegalStmt& node) const {
    into.push_back(body.statement(StmtKind::Illegal, span, {string_literal(body, node.reason, span)}));
  }

  void operator()(const syntax::IfStmt& node) const {
    std::vector<Branch> branches;
    branches.reserve(node.branches.size());
    for (const syntax::IfBranch& branch : node.branches)
      branches.push_back(
          check_branch(body, branch.binding, *branch.condition, [&] { return check_block(body, branch.body); }));
    add_branches(body, std::move(branches), node.otherwise ? check_block(body, *node.otherwise) : ir::Block(), span,
                 into);
  }

  void operator()(const syntax::ForStmt& node) const {
    into.push_back(check_for(body, node.head, span, [&] { return check_loop_body(node.body); }));
  }

  void operator()(const syntax::WhileStmt& node) const {
    into.push_back(body.statement(StmtKind::While, span, {check_condition(body, *node.condition)}));
    body.program.stmts[into.back()].body = check_loop_body(node.body);
  }

  void operator()(const syntax::KeepStmt&) const {
    if (has_processes(body)) {
      body.error(codes::misplaced, span, "a model with processes or resources has no `keep`")
          .with_note("input never disturbs the waits of its processes")
          .with_fix("to leave early, write `return;`", span, "return;");
      into.push_back(body.invalid_statement(span));
      return;
    }
    if (body.site == Site::Handler || body.site == Site::WholeBag) {
      into.push_back(body.statement(StmtKind::Keep, span));
      return;
    }
    Diagnostic& diagnostic = body.error(codes::misplaced, span, "`keep` is allowed only in δext");
    if (body.site == Site::Function)
      diagnostic.with_help("let the function return a bool, and write `keep;` in the δext that calls it");
    else if (body.site == Site::Internal || body.site == Site::Confluent)
      diagnostic.with_note("the lifespan has run out here, so there is none to keep")
          .with_fix("to leave early, write `return;`", span, "return;");
    into.push_back(body.invalid_statement(span));
  }

  void operator()(const syntax::ReturnStmt& node) const {
    const TypeId result = body.function.result;
    const bool is_named = body.site == Site::Function || body.site == Site::Process;
    const std::string what = is_named ? fmt::format("`{}`", body.function.name) : "this section";
    std::vector<ExprId> operands;
    if (node.value && result != ir::signal_type) {
      operands = {check_as(body, *node.value, result, is_named ? "the result of " + what : "`ta`")};
    } else if (node.value) {
      const ExprId value = check_expression(body, *node.value, ir::error_type);
      Diagnostic& diagnostic = body.error(codes::bad_return, node.value->span, what + " has no result to return");
      if (is_named && !body.failed(value))
        diagnostic.with_help(fmt::format("give it one by writing `-> {}` after its parameters",
                                         body.types.name(computed_type(body.types, body.type_of(value)))));
      operands = {body.invalid(span)};
    } else if (result != ir::signal_type) {
      if (result != ir::error_type)
        body.error(codes::bad_return, span, fmt::format("{} must return a `{}`", what, body.types.name(result)));
      operands = {body.invalid(span)};
    }
    into.push_back(body.statement(StmtKind::Return, span, std::move(operands)));
  }

private:
  ir::Block check_loop_body(const syntax::Block& block) const {
    ++body.loop_depth;
    ir::Block checked = check_block(body, block);
    --body.loop_depth;
    return checked;
  }

  void leave_loop(StmtKind kind, std::string_view word) const {
    if (body.loop_depth == 0)
      body.error(codes::misplaced, span, fmt::format("`{}` is allowed only inside a loop", word));
    into.push_back(body.loop_depth == 0 ? body.invalid_statement(span) : body.statement(kind, span));
  }
};

bool breaks_out(const ir::Program& program, const ir::Block& block) {
  return std::ranges::any_of(block, [&](StmtId id) {
    const ir::Stmt& stmt = program.stmts[id];
    return stmt.kind == StmtKind::Break ||
           (!ir::is_loop(stmt.kind) && (breaks_out(program, stmt.body) || breaks_out(program, stmt.otherwise)));
  });
}

/// A statement with an error gets the benefit of the doubt.
bool never_ends(const ir::Program& program, const ir::Block& block) {
  return std::ranges::any_of(block, [&](StmtId id) {
    const ir::Stmt& stmt = program.stmts[id];
    switch (stmt.kind) {
    case StmtKind::Return:
    case StmtKind::Illegal:
      return true;
    case StmtKind::If:
      return never_ends(program, stmt.body) && never_ends(program, stmt.otherwise);
    case StmtKind::Act:
      return never_ends(program, stmt.body) &&
             (stmt.act != ir::Act::Try ||
              std::ranges::all_of(stmt.otherwise, [&](StmtId arm) { return never_ends(program, {arm}); }));
    case StmtKind::While: {
      const ir::Expr& condition = program.exprs[stmt.operands.front()];
      return condition.op == Op::Integer && condition.value != 0 && !breaks_out(program, stmt.body);
    }
    default:
      return stmt.kind == StmtKind::Evaluate && program.exprs[stmt.operands.front()].op == Op::Error;
    }
  });
}

/// The types of the first and second names of a loop over the collection.
std::pair<TypeId, TypeId> loop_types(const Body& body, const syntax::LoopHead& head, ExprId collection) {
  const ir::Type& type = body.types[body.type_of(collection)];
  const Span span = body[collection].span;
  if (type.kind == TypeKind::List && head.second) {
    body.error(codes::bad_loop, head.second->span, "a loop over a list takes one name")
        .with_help(fmt::format("for the positions, write `for {} in 0..<len({})`", head.first.text, body.text(span)));
    return {ir::int_type, type.element};
  }
  if (type.kind == TypeKind::List)
    return {type.element, ir::error_type};
  if (!is_collection(type.kind) && !body.failed(collection)) {
    Diagnostic& diagnostic = body.error(codes::bad_loop, span,
                                        fmt::format("`for` takes a range or a collection, but this is of type `{}`",
                                                    body.types.name(body.type_of(collection))));
    if (body.types.is_optional(body.type_of(collection)))
      diagnostic.with_help("it may be `none`: take its value first, with `??` or `if let`");
    if (type.kind == TypeKind::Int)
      diagnostic.with_fix("to count, write a range", span, fmt::format("0..<{}", body.text(span)));
  }
  return is_collection(type.kind) ? std::pair(type.key, type.element) : std::pair(ir::error_type, ir::error_type);
}

StmtId check_for_variants(Body& body, const syntax::LoopHead& head, TypeId type, Span span,
                          const std::function<ir::Block()>& check_inside) {
  const Body::Scope scope(body);
  const ExprId count = body.integer(std::ssize(body.types[type].variants), ir::int_type, span);
  const std::uint32_t ordinal = body.temporary(ir::int_type, span);
  ir::Block round{declare_variant(body, head.first, type, ordinal)};
  if (head.second) {
    body.error(codes::bad_loop, head.second->span, "a loop over an enum takes one name");
    body.declare(*head.second, ir::error_type, LocalRole::LoopVariable);
  }
  std::ranges::copy(check_inside(), std::back_inserter(round));
  const StmtId loop = body.statement(StmtKind::ForBelow, span, {body.integer(0, ir::int_type, span), count}, ordinal);
  body.program.stmts[loop].body = std::move(round);
  return loop;
}

} // namespace

StmtId declare_variant(Body& body, const syntax::Name& name, TypeId type, std::uint32_t ordinal) {
  const ExprId variant = body.make(Op::NthVariant, type, name.span, {body.read_local(ordinal, name.span)});
  return body.statement(StmtKind::Declare, name.span, {variant}, body.declare(name, type, LocalRole::LoopVariable));
}

ir::Block check_block(Body& body, const syntax::Block& block) {
  const Body::Scope scope(body);
  ir::Block checked;
  for (const syntax::Stmt& stmt : block.statements)
    std::visit(StatementChecker{body, stmt.span, checked}, stmt.node);
  if (block.damaged)
    checked.push_back(body.invalid_statement(block.span));
  return checked;
}

void check_function_body(Body& body, const syntax::Block& block, Span name) {
  const ir::Block checked = check_block(body, block);
  ir::Block& whole = body.function.body;
  whole.insert(whole.end(), checked.begin(), checked.end());
  const TypeId result = body.function.result;
  if (result == ir::signal_type || never_ends(body.program, checked))
    return;
  if (result != ir::error_type)
    body.error(codes::missing_return, name,
               fmt::format("`{}` can reach its end without returning a `{}`", body.text(name), body.types.name(result)))
        .with_secondary({block.span.file, block.span.end - 1, block.span.end}, "this end")
        .with_help("finish every path with `return …;`, or with `illegal \"why\";` if it cannot happen");
  whole.push_back(body.invalid_statement(name));
}

StmtId check_let(Body& body, const syntax::LetStmt& let, Span span) {
  const std::string destination = fmt::format("`{}`", let.name.text);
  TypeId type = let.type ? resolve_type(body, *let.type) : ir::error_type;
  ExprId value{};
  if (!let.value) {
    value = start_value(body, type, span, destination);
  } else if (let.type) {
    value = check_as(body, *let.value, type, destination);
  } else {
    value = check_value(body, *let.value);
    type = let.is_mutable ? computed_type(body.types, body.type_of(value)) : body.type_of(value);
  }
  const std::uint32_t local = body.declare(let.name, type, let.is_mutable ? LocalRole::Var : LocalRole::Let);
  return body.statement(StmtKind::Declare, span, {value}, local);
}

std::pair<ExprId, ExprId> check_range_ends(Body& body, const syntax::Range& range) {
  const ExprId low = check_as(body, *range.low, ir::int_type, "the start of a range");
  if (range.high)
    return {low, check_as(body, *range.high, ir::int_type, "the end of a range")};
  if (!body.environment.damaged)
    body.error(codes::bad_loop, range.span, "this range needs an end");
  return {low, body.invalid(range.span)};
}

StmtId check_for(Body& body, const syntax::LoopHead& head, Span span, const std::function<ir::Block()>& check_inside) {
  ir::Stmt loop{.kind = StmtKind::ForEach, .span = span};
  std::pair types{ir::int_type, ir::error_type};
  if (const auto* range = std::get_if<syntax::Range>(&head.over)) {
    const auto [low, high] = check_range_ends(body, *range);
    loop.kind = range->excludes_high ? StmtKind::ForBelow : StmtKind::ForUpTo;
    loop.operands = {low, high};
    if (head.second)
      body.error(codes::bad_loop, head.second->span, "a loop over a range takes one name");
  } else if (const std::optional<ExprId> keys = check_family_keys(body, head)) {
    loop.operands = {*keys};
    types = loop_types(body, head, *keys);
  } else if (const std::optional<TypeId> kind = named_enum(body, *std::get<syntax::ExprPtr>(head.over))) {
    return check_for_variants(body, head, *kind, span, check_inside);
  } else {
    loop.operands = {check_value(body, *std::get<syntax::ExprPtr>(head.over))};
    types = loop_types(body, head, loop.operands.front());
  }
  const bool is_wrong =
      types.first == ir::error_type ||
      (head.second && (loop.kind != StmtKind::ForEach || body.kind_of(loop.operands[0]) == TypeKind::List));
  if (is_wrong)
    loop.operands.front() = body.make(Op::Error, ir::error_type, span, {loop.operands.front()});
  const Body::Scope scope(body);
  loop.value = body.declare(head.first, types.first, LocalRole::LoopVariable);
  if (head.second)
    loop.second = body.declare(*head.second, types.second, LocalRole::LoopVariable);
  loop.body = check_inside();
  return body.program.stmts.add(std::move(loop));
}

Branch check_branch(Body& body, const std::optional<syntax::Name>& binding, const syntax::Expr& condition,
                    const std::function<ir::Block()>& check_inside) {
  Branch branch;
  std::optional<Body::Scope> scope;
  if (binding)
    scope.emplace(body);
  branch.condition = binding ? check_if_let(body, *binding, condition, branch.prelude, branch.block)
                             : check_condition(body, condition);
  std::ranges::copy(check_inside(), std::back_inserter(branch.block));
  return branch;
}

void add_branches(const Body& body, std::vector<Branch> branches, ir::Block otherwise, Span span, ir::Block& into) {
  const Span first = branches.empty() ? span : body[branches.front().condition].span;
  if (!few_enough(body.environment, branches.size(), "branches in one `if`", first)) {
    into.push_back(body.invalid_statement(span));
    return;
  }
  for (std::size_t i = branches.size(); i-- > 0;) {
    const Span from = i == 0 ? span : source::cover(body[branches[i].condition].span, span);
    const StmtId branch = body.statement(StmtKind::If, from, {branches[i].condition});
    body.program.stmts[branch].body = std::move(branches[i].block);
    body.program.stmts[branch].otherwise = std::move(otherwise);
    otherwise = std::move(branches[i].prelude);
    otherwise.push_back(branch);
  }
  into.insert(into.end(), otherwise.begin(), otherwise.end());
}

} // namespace devsc::check
