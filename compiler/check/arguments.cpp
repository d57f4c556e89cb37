#include "check/arguments.h"

#include "check/constants.h"
#include "check/convert.h"
#include "check/expressions.h"
#include "check/lookup.h"
#include "check/structs.h"
#include "check/types.h"
#include "check/wording.h"

#include <algorithm>
#include <memory>
#include <ranges>

namespace devsc::check {
namespace {

std::string_view slot_noun(const CallSite& call) { return call.takes_fields ? "field" : "parameter"; }

std::optional<std::size_t> find_slot(const Body& body, const CallSite& call, const std::vector<Wanted>& wanted,
                                     std::size_t position) {
  const syntax::Argument& argument = call.arguments[position];
  if (argument.name) {
    if (const auto slot = position_of(wanted, argument.name->text))
      return *slot;
    Diagnostic& diagnostic = body.environment.unknown(
        codes::bad_arguments, *argument.name,
        fmt::format("`{}` has no {} `{}`", call.callee, slot_noun(call), argument.name->text), names_of(wanted), false);
    if (!wanted.empty())
      diagnostic.with_note("it has " + quoted_list(names_of(wanted)));
  } else if (position > 0 && call.arguments[position - 1].name) {
    body.error(codes::bad_arguments, argument.value->span, "an argument without a name cannot follow one with a name")
        .with_help("name this one too, or move it forward");
  } else if (position < wanted.size()) {
    return position;
  } else if (position == wanted.size()) {
    body.error(codes::bad_arguments, argument.value->span,
               fmt::format("`{}` has {}, but is given {}", call.callee, counted(wanted.size(), slot_noun(call)),
                           counted(call.arguments.size(), "argument")));
  }
  return std::nullopt;
}

bool require_all_given(const Body& body, const CallSite& call, const std::vector<Wanted>& wanted,
                       const std::vector<Passed>& passed) {
  std::vector<std::string> missing;
  for (std::size_t slot = 0; slot < wanted.size(); ++slot)
    if (wanted[slot].required && std::ranges::find(passed, slot, &Passed::slot) == passed.end())
      missing.push_back(wanted[slot].name);
  if (!missing.empty() && !body.environment.damaged)
    body.error(codes::bad_arguments, call.span,
               fmt::format("`{}` needs an argument for {}", call.callee, quoted_list(missing)))
        .with_help(fmt::format("pass it by position, or by name as in `{}: …`", missing.front()));
  return missing.empty();
}

/// The default, if it is just a literal and so needs no call.
std::optional<ExprId> literal_default(const Body& body, FunctionId id, Span span) {
  const Nested nested(body.context);
  if (nested.refuses(body.environment, span))
    return body.invalid(span);
  body.context.check_body(id);
  const ir::Block& block = body.program.functions[id].body;
  if (block.empty())
    return std::nullopt;
  const ExprId value = body.program.stmts[block.front()].operands.front();
  return is_literal(body[value]) ? std::optional(body.repeat_leaf(value, span)) : std::nullopt;
}

ExprId call_default(const Body& body, FunctionId id, std::vector<ExprId> earlier, Span span) {
  return body.make(Op::Call, body.program.functions[id].result, span, std::move(earlier), index_of(id));
}

/// Replaces a value by a leaf that can be read again and again.
ExprId hold(Body& body, ExprId value, Arguments& arguments) {
  if (is_literal(body[value]))
    return value;
  const std::uint32_t local = body.temporary(body.type_of(value), body[value].span);
  arguments.bindings.emplace_back(local, value);
  return body.read_local(local, body[value].span);
}

/// The slots and their values in the order of evaluation; none for a default that needs the earlier parameters.
using Evaluation = std::vector<std::pair<std::size_t, std::optional<ExprId>>>;

bool needs_bindings(const Body& body, const Evaluation& evaluation) {
  std::size_t last = 0;
  for (const auto& [slot, value] : evaluation) {
    if (value && is_literal(body[*value]))
      continue;
    if (!value || slot < last)
      return true;
    last = slot;
  }
  return false;
}

} // namespace

std::vector<Wanted> wanted_by(const std::vector<syntax::Field>& parameters, const CallSite& call) {
  std::vector<Wanted> wanted;
  wanted.reserve(parameters.size());
  for (const syntax::Field& parameter : parameters)
    wanted.push_back({parameter.name.text, !parameter.value && !call.takes_fields});
  return wanted;
}

std::optional<std::vector<Passed>> match_arguments(Body& body, const CallSite& call,
                                                   const std::vector<Wanted>& wanted) {
  std::vector<Passed> passed;
  const bool can_match =
      !call.damaged && few_enough(body.environment, call.arguments.size(), "arguments in one call", call.span);
  for (std::size_t position = 0; can_match && position < call.arguments.size(); ++position) {
    const syntax::Argument& argument = call.arguments[position];
    const std::optional<std::size_t> slot = find_slot(body, call, wanted, position);
    const auto twin = slot ? std::ranges::find(passed, *slot, &Passed::slot) : passed.end();
    if (twin != passed.end())
      body.error(codes::bad_arguments, argument.value->span, fmt::format("`{}` is given twice", wanted[*slot].name))
          .with_secondary(twin->written->value->span, "first given here");
    else if (slot)
      passed.push_back({*slot, &argument});
  }
  if (can_match && passed.size() == call.arguments.size() && require_all_given(body, call, wanted, passed))
    return passed;
  abandon_call(body, call.arguments, call.span);
  return std::nullopt;
}

Arguments complete_arguments(Body& body, const CallSite& call, const std::vector<Slot>& slots,
                             const std::vector<Passed>& passed) {
  Evaluation evaluation;
  std::vector<bool> given(slots.size());
  for (const Passed& each : passed) {
    const Slot& slot = slots[each.slot];
    if (each.written->name && slot.name.span != Span())
      body.context.record(each.written->name->span, slot.name.span,
                          call.takes_fields ? NameKind::Field : NameKind::Parameter, slot.type, slot.doc);
    const ExprId value = each.value ? *each.value : check_value(body, *each.written->value, slot.type);
    const std::string destination = fmt::format("{} `{}` of `{}`", slot_noun(call), slot.name.text, call.callee);
    evaluation.emplace_back(each.slot, convert(body, value, slot.type, destination));
    given[each.slot] = true;
  }
  for (std::size_t i = 0; i < slots.size(); ++i)
    if (!given[i])
      evaluation.emplace_back(i, call.takes_fields ? omitted_field(body, slots[i], call.span)
                                                   : literal_default(body, *slots[i].default_value, call.span));

  Arguments arguments{.values = std::vector<ExprId>(slots.size())};
  const bool held = needs_bindings(body, evaluation);
  for (auto& [slot, value] : evaluation) {
    if (!value) {
      std::vector<ExprId> earlier;
      earlier.reserve(slot);
      for (std::size_t i = 0; i < slot; ++i)
        earlier.push_back(body.repeat_leaf(arguments.values[i], call.span));
      value = call_default(body, *slots[slot].default_value, std::move(earlier), call.span);
    }
    arguments.values[slot] = held ? hold(body, *value, arguments) : *value;
  }
  return arguments;
}

ExprId apply(const Body& body, Op op, TypeId type, Span span, Arguments arguments, std::int64_t value) {
  ExprId result = body.make(op, type, span, std::move(arguments.values), value);
  for (const auto& [local, first] : std::views::reverse(arguments.bindings))
    result = body.make(Op::Bind, type, span, {first, result}, local);
  return result;
}

ExprId omitted_field(Body& body, const Slot& field, Span span) {
  const std::string destination = fmt::format("field `{}`", field.name.text);
  if (!field.default_value)
    return start_value(body, field.type, span, destination);
  const std::optional<ExprId> literal = literal_default(body, *field.default_value, span);
  return convert(body, literal ? *literal : call_default(body, *field.default_value, {}, span), field.type,
                 destination);
}

ExprId abandon_call(Body& body, const std::vector<syntax::Argument>& arguments, Span span) {
  for (const syntax::Argument& argument : arguments)
    check_unusable(body, *argument.value);
  return body.invalid(span);
}

bool require_positional(Body& body, const CallSite& call, std::size_t count, std::string_view usage) {
  const auto named = std::ranges::find_if(call.arguments, [](const auto& each) { return each.name.has_value(); });
  if (named == call.arguments.end() && call.arguments.size() == count)
    return true;
  const std::string help = fmt::format("it is called as `{}({})`", call.callee, usage);
  if (named != call.arguments.end())
    body.error(codes::bad_arguments, named->name->span,
               fmt::format("`{}` takes no names for its arguments", call.callee))
        .with_help(help);
  else if (!body.environment.damaged)
    body.error(codes::bad_arguments, call.span,
               fmt::format("`{}` takes {}, but is given {}", call.callee, counted(count, "argument"),
                           call.arguments.size()))
        .with_help(help);
  abandon_call(body, call.arguments, call.span);
  return false;
}

std::vector<Slot> resolve_parameters(Body& body, const std::string& owner,
                                     const std::vector<syntax::Parameter>& parameters, Site default_site) {
  const auto slots = std::make_shared<std::vector<Slot>>();
  for (const syntax::Parameter& parameter : parameters) {
    Slot slot{parameter.name, resolve_type(body, *parameter.type), std::nullopt, parameter.doc};
    body.declare(parameter.name, slot.type, LocalRole::Parameter, parameter.doc);
    if (parameter.value)
      slot.default_value =
          define_function(body.environment, owner + "." + parameter.name.text, parameter.span, slot.type, default_site,
                          [&parameter, slots, count = slots->size()](Body& inner) {
                            declare_parameters(inner, *slots, count);
                            const ExprId value = check_as(inner, *parameter.value, inner.function.result,
                                                          fmt::format("parameter `{}`", parameter.name.text));
                            inner.function.body = {inner.statement(StmtKind::Return, parameter.value->span, {value})};
                          });
    slots->push_back(std::move(slot));
  }
  return *slots;
}

} // namespace devsc::check
