#include "check/statistics.h"

#include "check/arguments.h"
#include "check/component_state.h"
#include "check/constants.h"
#include "check/derived.h"
#include "check/enums.h"
#include "check/expressions.h"
#include "check/extents.h"
#include "check/literals.h"
#include "check/lookup.h"
#include "check/ports.h"
#include "check/statements.h"
#include "check/type_rules.h"
#include "check/wording.h"

#include <algorithm>
#include <limits>

namespace devsc::check {
namespace {

ExprId check_sample(Body& body, const syntax::Expr& written) {
  const ExprId value = check_value(body, written);
  if (body.failed(value) || can_be_drawn(computed_type(body.types, body.type_of(value))))
    return value;
  Diagnostic& diagnostic =
      body.error(codes::type_mismatch, written.span,
                 fmt::format("a statistic is of a number, a time or a bool, but this is of type `{}`",
                             body.types.name(body.type_of(value))));
  if (is_collection(body.kind_of(value)))
    diagnostic.with_fix("for its size, write `len(…)`", written.span, fmt::format("len({})", body.text(written.span)));
  else if (body.types.is_optional(body.type_of(value)))
    diagnostic.with_help("it may be `none`: give a value for that with `??`");
  else if (body.types.is(body.type_of(value), ir::StructForm::Variants))
    diagnostic.with_help(fmt::format("test for a variant, as in `{} is {}`", body.text(written.span),
                                     body.types.variants(body.type_of(value)).back()));
  else if (body.kind_of(value) == TypeKind::Enum)
    diagnostic.with_help(fmt::format("compare it with a variant, as in `{} == {}`", body.text(written.span),
                                     body.types[body.type_of(value)].variants.back()));
  return body.invalid(written.span);
}

std::uint32_t derive_count(Body& body, TypeId type, Span span, const std::string& name) {
  return derive_member(body, body.integer(std::ssize(body.types[type].variants), ir::int_type, span),
                       fmt::format("(size of {})", name));
}

/// A time counts in seconds, and a bool as 0 or 1.
ExprId check_weight(Body& body, const syntax::Expr& written) {
  const ExprId weight = check_sample(body, written);
  const Span span = written.span;
  switch (body.kind_of(weight)) {
  case TypeKind::Bool:
    return body.make(Op::Conditional, ir::real_type, span,
                     {weight, real_literal(body, 1, span), real_literal(body, 0, span)});
  case TypeKind::Int:
    return body.make(Op::ToReal, ir::real_type, span, {weight});
  case TypeKind::Time:
    return body.make(Op::TimeRatio, ir::real_type, span,
                     {weight, body.integer(body.program.ticks_per_second, ir::time_type, span)});
  default:
    return weight;
  }
}

ExprId string_expr(const Body& body, std::string text, Span span) {
  const ExprId literal = body.make(Op::String, ir::string_type, span);
  body[literal].text = std::move(text);
  return literal;
}

ExprId compare_weight(Body& body, std::uint32_t local, Op op, double with, Span span) {
  return body.make(op, ir::bool_type, span, {body.read_local(local, span), real_literal(body, with, span)});
}

StmtId only_if(const Body& body, ExprId condition, StmtId action, Span span) {
  const StmtId choice = body.statement(StmtKind::If, span, {condition});
  body.program.stmts[choice].body = {action};
  return choice;
}

/// Declares the local, and checks that it is a legal weight.
ir::Block hold_weight(Body& body, std::uint32_t local, ExprId weight, Span span) {
  const ExprId is_legal =
      body.make(Op::And, ir::bool_type, span,
                {compare_weight(body, local, Op::GreaterEqual, 0, span),
                 compare_weight(body, local, Op::Less, std::numeric_limits<double>::infinity(), span)});
  const ExprId why = string_expr(body, "a weight must be finite and not negative", span);
  return {body.statement(StmtKind::Declare, span, {weight}, local),
          only_if(body, body.make(Op::Not, ir::bool_type, span, {is_legal}),
                  body.statement(StmtKind::Illegal, span, {why}), span)};
}

/// What a weighted watch does before it works out its value: it checks the weight, and returns if that is zero. So
/// proofs and searches see, with no rule of their own, when the value is evaluated.
ir::Block guard_by_weight(Body& body, FunctionId weight, Span span) {
  std::vector<ExprId> index;
  if (body.function.parameter_count != 0)
    index.push_back(body.read_local(0, span));
  const std::uint32_t local = body.temporary(ir::real_type, span);
  ir::Block guard =
      hold_weight(body, local, body.make(Op::Call, ir::real_type, span, index, ir::index_of(weight)), span);
  const TypeId result = body.function.result;
  const ExprId zero = result == ir::real_type ? real_literal(body, 0, span) : body.integer(0, result, span);
  guard.push_back(only_if(body, compare_weight(body, local, Op::Equal, 0, span),
                          body.statement(StmtKind::Return, span, {zero}), span));
  return guard;
}

ExprId check_coupled_weight(Body& body, const syntax::Watch& watch) {
  if (!watch.weight)
    return real_literal(body, 1, watch.name.span);
  const Span span = watch.weight->span;
  const std::uint32_t local = body.temporary(ir::real_type, span);
  const ExprId checked = body.make(Op::Do, ir::real_type, span, {body.read_local(local, span)});
  body[checked].body = hold_weight(body, local, check_weight(body, *watch.weight), span);
  return checked;
}

struct Indices {
  TypeId type{};
  ExprId low{}, size{};
};

/// Adds to the block what must come before the watch.
Indices check_coupled_indices(Body& body, const syntax::IndexBinder& index, ir::Block& into) {
  const auto* range = std::get_if<syntax::Range>(&index.over);
  if (!range) {
    const syntax::Expr& over = *std::get<syntax::ExprPtr>(index.over);
    const TypeId type = check_index_enum(body, over, "watches");
    return {type, body.integer(0, ir::int_type, over.span),
            body.integer(std::ssize(body.types[type].variants), ir::int_type, over.span)};
  }
  const auto [low, high] = check_range_ends(body, *range);
  const std::uint32_t first = body.temporary(ir::int_type, range->span);
  into.push_back(body.statement(StmtKind::Declare, range->span, {body.restricted(low, Site::Size)}, first));
  return {ir::int_type, body.read_local(first, range->span),
          body.restricted(size_of_range(body, *range, body.read_local(first, range->span), high), Site::Size)};
}

} // namespace

void declare_watch(Body& configure, const syntax::Watch& watch, const syntax::Section& section) {
  const AtomicInfo& atomic = *configure.environment.atomic;
  ir::Watch declared{.name = watch.name.text, .span = watch.name.span};
  if (watch.index)
    derive_extent(configure, *watch.index, declared.name, "watches").give_to(declared);
  const std::string name = fmt::format("{}.watch {}", atomic.model.full_name, watch.name.text);
  const auto declare_index = [&watch, index_enum = declared.index_enum](Body& body) {
    if (watch.index)
      declare_index_parameter(body, *watch.index, index_enum);
  };
  if (watch.weight)
    declared.weight =
        define_function(configure.environment, name + " weight", watch.weight->span, ir::real_type, Site::Watch,
                        [&watch, declare_index](Body& body) {
                          declare_index(body);
                          const ExprId weight = check_weight(body, *watch.weight);
                          body.function.body.push_back(body.statement(StmtKind::Return, watch.weight->span, {weight}));
                        });
  declared.value = define_function(
      configure.environment, name, section.span, ir::error_type, Site::Watch,
      [&watch, &section, declare_index, weight = declared.weight](Body& body) {
        declare_index(body);
        const ExprId value = check_sample(body, *watch.value);
        body.function.result = computed_type(body.types, body.type_of(value));
        if (weight)
          std::ranges::copy(guard_by_weight(body, *weight, watch.weight->span), std::back_inserter(body.function.body));
        body.function.body.push_back(body.statement(StmtKind::Return, section.span, {value}));
        body.context.record(watch.name.span, watch.name.span, NameKind::Statistic, body.function.result, section.doc);
      });
  atomic.parts().watches.push_back(std::move(declared));
}

void check_coupled_watch(Body& body, const syntax::Watch& watch, const syntax::CoupledItem& item, ir::Block& into) {
  const std::optional<Indices> indices =
      watch.index ? std::optional(check_coupled_indices(body, *watch.index, into)) : std::nullopt;
  into.push_back(body.statement(StmtKind::Watch, item.span));
  observe_later(body, [&watch, &item, indices, id = into.back()](Body& later) {
    const Body::Scope scope(later);
    ir::Stmt& stmt = later.program.stmts[id];
    if (indices)
      stmt.second = later.declare(watch.index->name, indices->type, LocalRole::LoopVariable);
    const ExprId value = later.restricted(check_sample(later, *watch.value), Site::Watch);
    stmt.operands = {string_expr(later, watch.name.text, watch.name.span),
                     later.restricted(check_coupled_weight(later, watch), Site::Watch), value};
    if (indices)
      stmt.operands.insert(stmt.operands.end(), {indices->low, indices->size});
    later.context.record(watch.name.span, watch.name.span, NameKind::Statistic,
                         computed_type(later.types, later.type_of(value)), item.doc);
  });
}

void declare_tally(Body& configure, const syntax::Tally& tally, const syntax::Section& section) {
  ir::Tally declared{.name = tally.name.text, .span = tally.name.span, .is_array = tally.size != nullptr};
  declared.index_enum = tally.size ? named_enum(configure, *tally.size) : std::nullopt;
  if (declared.index_enum)
    declared.size_member = derive_count(configure, *declared.index_enum, tally.size->span, tally.name.text);
  else if (tally.size)
    declared.size_member =
        derive_member(configure, check_size(configure, *tally.size), fmt::format("(size of {})", tally.name.text));
  configure.context.record(tally.name.span, tally.name.span, NameKind::Statistic, "tally", section.doc);
  configure.environment.atomic->parts().tallies.push_back(std::move(declared));
}

std::optional<StmtId> check_record(Body& body, const syntax::CallExpr& call, Span span) {
  const auto* method = std::get_if<syntax::MemberExpr>(&call.callee->node);
  if (!body.environment.atomic || !method || method->member.text != "record")
    return std::nullopt;
  const auto* element = std::get_if<syntax::IndexExpr>(&method->object->node);
  const syntax::Name* name = bare_name(element ? *element->object : *method->object);
  if (!name)
    return std::nullopt;
  const std::vector<ir::Tally>& tallies = body.environment.atomic->parts().tallies;
  const std::optional<std::uint32_t> index = position_of(tallies, name->text);
  if (!index) {
    body.environment
        .unknown(codes::unknown_name, *name, fmt::format("unknown tally `{}`", name->text), names_of(tallies),
                 body.environment.damaged)
        .with_note(fmt::format("`tally {};` among the model's sections would declare it", name->text));
    return body.statement(StmtKind::Evaluate, span, {abandon_call(body, call.arguments, span)});
  }
  const ir::Tally& tally = tallies[*index];
  body.context.record(name->span, tally.span, NameKind::Statistic, "tally");
  if ((element ? element->indices.size() : 0) != (tally.is_array ? 1 : 0)) {
    body.error(codes::bad_index, method->object->span,
               fmt::format("the tally `{}` takes {} index", name->text, tally.is_array ? "one" : "no"))
        .with_secondary(tally.span, "declared here");
    return body.invalid_statement(span);
  }
  if (!require_positional(body, {"record", span, call.arguments}, 1, "value"))
    return body.invalid_statement(span);
  std::vector<ExprId> operands;
  if (element && tally.index_enum)
    operands.push_back(operation(
        body, Op::Ordinal, ir::int_type, element->indices.front()->span,
        {check_as(body, *element->indices.front(), *tally.index_enum, fmt::format("the index of `{}`", tally.name))}));
  else if (element)
    operands.push_back(check_index(body, *element->indices.front()));
  operands.push_back(check_sample(body, *call.arguments.front().value));
  return body.statement(StmtKind::Record, span, std::move(operands), *index);
}

} // namespace devsc::check
