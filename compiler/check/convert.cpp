#include "check/convert.h"

#include "check/constants.h"
#include "check/optionals.h"
#include "check/type_rules.h"
#include "check/wording.h"
#include "devs/distribution_kind.h"
#include "evaluate/evaluate.h"

namespace devsc::check {
namespace {

/// What each operand of a value that is built on the spot must become, for the whole to have the type.
std::optional<std::vector<Hint>> operand_types(const Body& body, const ir::Expr& expr, TypeId type) {
  const ir::Type& from = body.types[expr.type];
  const ir::Type& to = body.types[type];
  std::vector<Hint> wanted(expr.operands.size());
  const bool is_keyed = to.kind == TypeKind::Map || to.kind == TypeKind::Heap;
  const bool parts_differ = from.kind == to.kind && from.origin == to.origin &&
                            (is_collection(to.kind) || to.kind == TypeKind::Struct) &&
                            !body.types.same_shape(expr.type, type);
  if (expr.op == Op::MakeList && (to.kind == TypeKind::List || (is_keyed && wanted.empty()))) {
    wanted.assign(wanted.size(), to.element);
  } else if (expr.op == Op::MakeMap && is_keyed) {
    for (std::size_t i = 0; i < wanted.size(); ++i)
      wanted[i] = i % 2 == 0 ? to.key : to.element;
  } else if ((expr.op == Op::Repeat || expr.op == Op::Comprehension) && to.kind == TypeKind::List) {
    wanted[0] = to.element;
  } else if (expr.op == Op::MakeStruct && from.origin == to.origin && to.fields.size() == wanted.size()) {
    for (std::size_t i = 0; i < wanted.size(); ++i)
      wanted[i] = to.fields[i].type;
  } else if (expr.op == Op::MakeVariant && to.kind == TypeKind::Struct && from.origin == to.origin) {
    wanted.clear();
    for (const ir::Field& field : to.fields)
      if (field.variant == expr.value)
        wanted.emplace_back(field.type);
  } else if (expr.op == Op::Conditional && parts_differ) {
    wanted = {std::nullopt, type, type};
  } else if (expr.op == Op::Bind && parts_differ) {
    wanted[1] = type;
  } else {
    return std::nullopt;
  }
  return wanted;
}

std::string operand_destination(const Body& body, const ir::Expr& expr, std::size_t operand,
                                const std::string& destination) {
  if (expr.op == Op::MakeStruct)
    return fmt::format("field `{}`", body.types[expr.type].fields[operand].name);
  if (expr.op == Op::MakeVariant && !body.types.is_optional(expr.type))
    return "a field of " + destination;
  if (expr.op == Op::Conditional || expr.op == Op::Bind || expr.op == Op::MakeVariant)
    return destination;
  return (expr.op == Op::MakeMap && operand % 2 == 0 ? "a key of " : "an element of ") + destination;
}

ExprId check_range(Body& body, ExprId value, TypeId type, const std::string& destination) {
  const Span span = body[value].span;
  const ExprId check = body.make(Op::CheckRange, type, span, {value});
  body[check].text = destination;
  if (!is_constant(body.program, value) || has_parameter_bounds(body.types, type))
    return check;
  const evaluate::Result result = evaluate::evaluate(body.program, check);
  if (const auto* fault = std::get_if<evaluate::Fault>(&result); fault && fault->expr == check) {
    body.error(codes::out_of_range, span, fault->rule);
    return body.invalid(span);
  }
  return body[value].op == Op::Integer ? body.integer(body[value].value, type, span) : check;
}

bool is_quotient_of_ints(const Body& body, const ir::Expr& expr) {
  if (expr.op == Op::Divide)
    return body[expr.operands[0]].op == Op::ToReal || body[expr.operands[1]].op == Op::ToReal ||
           body.text(expr.span).find('.') == std::string_view::npos;
  return expr.op == Op::Real && body.text(expr.span).find('/') != std::string_view::npos;
}

} // namespace

ExprId convert(Body& body, ExprId value, TypeId type, const std::string& destination) {
  ir::Expr& expr = body[value];
  if (body.failed(value) || type == ir::error_type)
    return body.make(Op::Error, ir::error_type, expr.span, {value});
  if (body.types.same_shape(expr.type, type) && body.types.fits(expr.type, type))
    return value;
  if (const auto wanted = operand_types(body, expr, type)) {
    for (std::size_t i = 0; i < wanted->size(); ++i)
      if (const Hint part = (*wanted)[i])
        expr.operands[i] = convert(body, expr.operands[i], *part, operand_destination(body, expr, i, destination));
    expr.type = type;
    return value;
  }
  if (body.types.same_shape(expr.type, type))
    return check_range(body, value, type, destination);
  if (body.types.is_optional(type))
    if (const std::optional<ExprId> optional = convert_to_optional(body, value, type, destination))
      return *optional;
  if (body.kind_of(value) == TypeKind::Int && type == ir::real_type)
    return operation(body, Op::ToReal, type, expr.span, {value});
  if (body.types.kind(type) == TypeKind::Dist && common_type(body, expr.type, type, expr.span) == type)
    return body.make(Op::MakeDist, type, expr.span, {convert(body, value, body.types[type].element, destination)},
                     static_cast<std::int64_t>(devs::DistKind::Constant));
  const std::string wanted = body.types.name(without_parameter_bounds(body, type, expr.span));
  const std::string found = body.types.name(computed_type(body.types, expr.type));
  Diagnostic& diagnostic =
      body.error(codes::type_mismatch, expr.span,
                 fmt::format("{} must be of type `{}`, but this is of type `{}`", destination, wanted, found));
  if (found == wanted)
    diagnostic.with_note("these are two types, declared in different files under one name");
  suggest_conversion(body, diagnostic, value, type);
  return body.invalid(expr.span);
}

bool converts_when_run(const ir::Types& types, TypeId from, TypeId to) {
  if (types.is_optional(to))
    return converts_when_run(types, held_type(types, from), held_type(types, to));
  if (types.kind(to) == TypeKind::Dist && is_scalar(types.kind(from)))
    return converts_when_run(types, from, types[to].element);
  return types.same_shape(from, to) || (types.kind(from) == TypeKind::Int && to == ir::real_type);
}

void suggest_conversion(const Body& body, Diagnostic& diagnostic, ExprId value, TypeId wanted) {
  const ir::Expr& expr = body[value];
  const std::string_view text = body.text(expr.span);
  const TypeKind from = body.kind_of(value);
  const TypeKind to = body.types.kind(from == TypeKind::Dist ? wanted : *plain_hint(body.types, wanted));
  const auto write = [&](const std::string& replacement, std::string_view why) {
    constexpr std::size_t longest_quoted = 60;
    const bool quotable = text.size() <= longest_quoted && text.find('\n') == std::string_view::npos;
    diagnostic.with_fix(quotable ? fmt::format("{}: write `{}`", why, replacement) : std::string(why), expr.span,
                        replacement);
  };
  if (expr.op == Op::MakeVariant && body.types.is_optional(expr.type) && expr.operands.empty())
    diagnostic.with_help("only an optional can be `none`; a type is made optional by a `?` after it");
  else if (body.types.is_optional(expr.type) && !body.types.is_optional(wanted))
    diagnostic.with_help(
        fmt::format("it may be `none`: give a value for that, as in `({} ?? …)`, or use `if let`", as_operand(text)));
  else if (is_number(from) && to == TypeKind::Time)
    write(as_operand(text) + " * 1s", "only a bare literal means seconds, so multiply by a unit");
  else if (from == TypeKind::Time && is_number(to))
    write(fmt::format(fmt::runtime(to == TypeKind::Int ? "round({} / 1s)" : "{} / 1s"), as_operand(text)),
          "a time becomes a number when divided by a unit");
  else if (from == TypeKind::Real && to == TypeKind::Int && is_quotient_of_ints(body, expr))
    diagnostic.with_help("`/` always gives a real; use `div(a, b)` for the whole quotient of two ints");
  else if (from == TypeKind::Real && to == TypeKind::Int)
    write(fmt::format("round({})", text), "a real becomes an int through `round`, `floor` or `ceil`");
  else if (from == TypeKind::Dist && is_scalar(to) && (body.site == Site::TimeAdvance || body.site == Site::Output))
    diagnostic.with_help("this is a distribution: `draw` from it in a transition, store the value, and read that here");
  else if (from == TypeKind::Dist && is_scalar(to) && body.site == Site::Network)
    diagnostic.with_help(
        "this is a distribution, and a `draw` here would be made only once, at start-up: pass it whole to a parameter "
        "of type `dist`, and let the component draw from it and work on the values");
  else if (from == TypeKind::Dist && is_scalar(to))
    write(fmt::format("draw({})", text), "this is a distribution, from which a value must be drawn");
  else if (from == TypeKind::Int && to == TypeKind::Bool)
    write(as_operand(text) + " != 0", "a number is not true or false, so compare it");
  else if (from == TypeKind::Bool && is_number(to))
    write(fmt::format("({} ? 1 : 0)", text), "a bool is not a number, so choose one");
  else if (to == TypeKind::String)
    write(fmt::format("str({})", text), "`str` gives the text of a value");
}

} // namespace devsc::check
