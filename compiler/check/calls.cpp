#include "check/calls.h"

#include "check/builtins.h"
#include "check/component_state.h"
#include "check/distributions.h"
#include "check/expressions.h"
#include "check/families.h"
#include "check/functions.h"
#include "check/inference.h"
#include "check/lookup.h"
#include "check/methods.h"
#include "check/names.h"
#include "check/processes.h"
#include "check/structs.h"
#include "check/type_rules.h"
#include "check/types.h"
#include "check/variants.h"

#include <algorithm>

namespace devsc::check {
namespace {

ExprId call_function(Body& body, const DeclaredFunction& declared, CallSite call, Span name_span, Hint hint) {
  const syntax::Function& function = declared.syntax;
  record_function(declared, name_span);
  // The parser makes the result of a broken signature an ErrorType.
  call.damaged = (declared.environment.damaged && !(function.body && function.body->damaged)) ||
                 (function.result && std::holds_alternative<syntax::ErrorType>(function.result->node));
  auto passed = match_arguments(body, call, wanted_by(function.parameters, call));
  if (!passed)
    return body.invalid(call.span);
  const Generic generic{declared.environment, function.name, function.type_parameters, function.parameters,
                        function.result.get()};
  const auto type_arguments = infer_type_arguments(body, call, generic, *passed, hint);
  const FunctionInfo* info =
      type_arguments ? function_instance(body.environment, declared, *type_arguments, call.span) : nullptr;
  if (!info)
    return body.invalid(call.span);
  return apply(body, Op::Call, body.program.functions[info->id].result, call.span,
               complete_arguments(body, call, info->parameters, *passed), index_of(info->id));
}

/// `type` is known already where an alias names the struct.
ExprId build_struct(Body& body, const Symbol& symbol, std::optional<TypeId> type, CallSite call, Hint hint) {
  const syntax::Struct& structure = *symbol.as<syntax::Struct>();
  call.takes_fields = true;
  call.damaged = symbol.declaration.damaged;
  auto passed = match_arguments(body, call, wanted_by(structure.fields, call));
  if (passed && !type) {
    const Generic generic{symbol.environment, structure.name, structure.type_parameters, structure.fields};
    type = infer_struct(body, symbol, call, generic, *passed, hint);
  }
  const StructInfo* info = passed && type && type != ir::error_type ? struct_info(body, *type, call.span) : nullptr;
  if (!info || info->fields.size() != structure.fields.size()) // one of its fields is declared twice
    return body.invalid(call.span);
  return apply(body, Op::MakeStruct, *type, call.span, complete_arguments(body, call, info->fields, *passed));
}

ExprId call_symbol(Body& body, const Symbol* symbol, const CallSite& call, Span name_span, Hint hint) {
  if (!symbol)
    return abandon_call(body, call.arguments, call.span);
  if (const auto* function = symbol->as<syntax::Function>())
    return call_function(body, {symbol->environment, *function, symbol->declaration.doc}, call, name_span, hint);
  body.context.record(name_span, symbol->name.span, NameKind::Type, symbol->name.text, symbol->declaration.doc);
  if (symbol->as<syntax::Struct>())
    return build_struct(body, *symbol, std::nullopt, call, hint);
  const TypeId type = type_of_symbol(body.environment, *symbol, name_span);
  if (body.types.is(type, ir::StructForm::Plain))
    return build_struct(body, body.context.structs.at(type).symbol, type, call, hint);
  if (type != ir::error_type)
    body.error(codes::wrong_kind_of_name, name_span, fmt::format("`{}` is a type, not a function", call.callee))
        .with_help("only a struct is made by calling its name; other values are written as they are");
  return abandon_call(body, call.arguments, call.span);
}

std::string_view conversion_help(const std::string& name) {
  if (name == "int")
    return "a real becomes an int through `round`, `floor` or `ceil`";
  if (name == "real" || name == "float")
    return "an int becomes a real by itself, and a time through `t / 1s`";
  if (name == "time")
    return "a number becomes a time through `x * 1s`, and the current time is `now`";
  return name == "string" ? "`str(v)` gives the text of a value" : "";
}

void report_unknown_function(const Body& body, const syntax::Name& name) {
  const AtomicInfo* atomic = body.environment.atomic;
  if (atomic && position_of(atomic->model.outputs, name.text)) {
    body.error(codes::wrong_kind_of_name, name.span, fmt::format("`{}` is an output port, not a function", name.text))
        .with_fix("send on it with `emit`", name.span, "emit " + name.text);
    return;
  }
  if (names_a_value(body, name.text) && !body.environment.damaged) {
    body.error(codes::wrong_kind_of_name, name.span, fmt::format("`{}` is a value, not a function", name.text));
    return;
  }
  std::vector<std::string> known = builtin_names();
  for (const TypeBinding& binding : body.environment.type_arguments)
    if (binding.kind == ParameterKind::Function)
      known.push_back(binding.name->text);
  std::ranges::copy(distribution_names(), std::back_inserter(known));
  if (atomic)
    for (const auto& [own, section] : atomic->functions)
      known.push_back(own);
  Diagnostic& diagnostic = report_not_found(body.environment, name, Sort::Callable, std::move(known));
  if (const std::string_view help = conversion_help(name.text); !help.empty()) {
    diagnostic.with_help(std::string(help));
    diagnostic.fix.reset();
  }
}

std::optional<ExprId> call_built_in(Body& body, const CallSite& call, Hint hint) {
  const std::optional<ExprId> result = call_builtin(body, call, hint);
  return result ? result : make_distribution(body, call, held_hint(body.types, hint));
}

/// A call of a model's parameter.
ExprId call_argument(Body& body, const TypeArgument& argument, const CallSite& call, Hint hint) {
  const auto* function = std::get_if<NamedFunction>(&argument);
  if (!function)
    return abandon_call(body, call.arguments, call.span);
  const CallSite renamed{function->name, call.span, call.arguments};
  return function->symbol ? call_symbol(body, function->symbol, renamed, {}, hint)
                          : *call_built_in(body, renamed, hint);
}

ExprId call_by_name(Body& body, const syntax::Name& name, const CallSite& call, Hint hint) {
  if (hint && has_payload(body, held_type(body.types, *hint), name.text))
    return make_variant(body, *variant_of(body, held_type(body.types, *hint), name), call, hint);
  if (const AtomicInfo* atomic = body.environment.atomic; atomic && atomic->functions.contains(name.text)) {
    const syntax::Section& section = *atomic->functions.at(name.text);
    return call_function(body, {*atomic->environment, std::get<syntax::Function>(section.node), section.doc}, call,
                         name.span, hint);
  }
  if (find_process(body, name.text))
    return refuse_process_call(body, name, call);
  if (const TypeArgument* argument = body.environment.use_binding(name, ParameterKind::Function))
    return call_argument(body, *argument, call, hint);
  if (const Found symbol = find_symbol(body.environment, name, Sort::Callable))
    return call_symbol(body, *symbol, call, name.span, hint);
  if (names_a_payload(body, name.text))
    return make_variant(body, *bare_variant(body, name), call, hint);
  if (const std::optional<ExprId> result = call_built_in(body, call, hint))
    return *result;
  if (hint == ir::error_type && may_be_variant(body.context, name.text))
    return abandon_call(body, call.arguments, call.span);
  if (const std::optional<Variant> variant = names_a_value(body, name.text) ? std::nullopt : bare_variant(body, name))
    return make_variant(body, *variant, call, hint);
  report_unknown_function(body, name);
  return abandon_call(body, call.arguments, call.span);
}

} // namespace

ExprId check_call(Body& body, const syntax::CallExpr& call, Span span, Hint hint) {
  if (const syntax::Name* name = bare_name(*call.callee))
    return call_by_name(body, *name, {name->text, span, call.arguments}, hint);
  if (const auto* member = std::get_if<syntax::MemberExpr>(&call.callee->node)) {
    const CallSite site{member->member.text, span, call.arguments};
    if (const std::optional<ExprId> answer = check_family_method(body, *member, site))
      return *answer;
    if (const std::optional<Variant> variant =
            starts_at_component(body, *member->object) ? std::nullopt : qualified_variant(body, *member))
      return make_variant(body, *variant, site, hint);
    const syntax::Name* alias = as_import_alias(body, *member->object);
    if (!alias)
      return call_method(body, *member, site);
    return call_symbol(body, require_qualified(body.environment, *alias, member->member, Sort::Callable), site,
                       member->member.span, hint);
  }
  if (!body.failed(check_expression(body, *call.callee)))
    body.error(codes::wrong_kind_of_name, call.callee->span, "this is a value, not a function");
  return abandon_call(body, call.arguments, span);
}

bool is_declared_callable(const Body& body, const std::string& name) {
  const AtomicInfo* atomic = body.environment.atomic;
  return (atomic && atomic->functions.contains(name)) || find_process(body, name) ||
         body.environment.find_binding(name, ParameterKind::Function) ||
         has_symbol(body.environment.module, name, Sort::Callable);
}

} // namespace devsc::check
