#include "check/functions.h"

#include "check/arguments.h"
#include "check/statements.h"
#include "check/types.h"

#include <algorithm>

namespace devsc::check {
namespace {

void require_c_type(const Body& body, TypeId type, Span span) {
  if (type != ir::error_type && type != ir::bool_type && type != ir::int_type && type != ir::real_type)
    body.error(codes::bad_type, span, fmt::format("an `extern fn` cannot take or give a `{}`", body.types.name(type)))
        .with_note("`bool`, `int` and `real` pass to C, as `bool`, `int64_t` and `double`")
        .with_help(type == ir::time_type ? "pass a time in seconds, as the real `t / 1s`" : "");
}

void check_extern(Body& body, const syntax::Function& function, const std::vector<Slot>& parameters) {
  for (std::size_t i = 0; i < parameters.size(); ++i)
    require_c_type(body, parameters[i].type, function.parameters[i].type->span);
  if (function.result)
    require_c_type(body, body.function.result, function.result->span);
  body.function.is_extern = true;
  body.function.name = function.name.text;
  body.function.model.reset();
}

/// From its name to its end, for messages about the whole function.
Span extent_of(const syntax::Function& function) {
  return function.body && function.body->span.end > function.name.span.end
             ? source::cover(function.name.span, function.body->span)
             : function.name.span;
}

void define_signature(const Environment& environment, const syntax::Function& function, Site site, FunctionInfo& info) {
  std::string name = function.type_parameters.empty() ? function.name.text : environment.instance;
  if (environment.atomic)
    name = environment.atomic->model.full_name + "." + name;
  ir::Function scratch;
  Body signature(environment, scratch, Site::Constant);
  info.parameters = resolve_parameters(signature, name, function.parameters, Site::Function);
  const TypeId result = function.result ? resolve_type(signature, *function.result) : ir::signal_type;
  info.id = define_function(environment, name, extent_of(function), result, site, [&](Body& body) {
    declare_parameters(body, info.parameters, info.parameters.size());
    if (function.body)
      check_function_body(body, *function.body, function.name.span);
    else if (body.environment.damaged)
      body.function.body = {body.invalid_statement(function.name.span)};
    else
      check_extern(body, function, info.parameters);
  });
  info.complete = true;
}

} // namespace

const FunctionInfo* function_instance(const Environment& user, const DeclaredFunction& declared,
                                      const std::vector<TypeId>& type_arguments, Span use) {
  Context& context = user.context;
  const syntax::Function& function = declared.syntax;
  const std::tuple key{&function, &declared.environment, type_arguments};
  if (const auto known = context.functions.find(key); known != context.functions.end()) {
    if (!known->second.complete)
      report_cycle(user, function.name, use);
    return known->second.complete ? &known->second : nullptr;
  }
  const Nested nested(context);
  if (nested.refuses(user, use))
    return nullptr;
  const Environment* environment =
      instantiate(declared.environment, function.name, function.type_parameters, type_arguments, user, use);
  if (!environment)
    return nullptr;
  FunctionInfo& info = context.functions[key];
  define_signature(*environment, function, declared.site, info);
  return &info;
}

void check_function(const DeclaredFunction& declared) {
  const syntax::Function& function = declared.syntax;
  record_function(declared, function.name.span);
  if (function.type_parameters.empty())
    function_instance(declared.environment, declared, {}, function.name.span);
  else if (!function.body && !declared.environment.damaged)
    declared.environment.error(codes::bad_type_arguments, function.type_parameters.front().span,
                               "an `extern fn` cannot have type parameters");
}

void record_function(const DeclaredFunction& declared, Span use) {
  const Context& context = declared.environment.context;
  const syntax::Function& function = declared.syntax;
  if (!context.options.recorder)
    return;
  const auto text = [&](const syntax::TypePtr& type) { return context.sources.text(type->span); };
  std::string parameters;
  for (const syntax::Parameter& parameter : function.parameters)
    parameters += fmt::format("{}{}: {}", parameters.empty() ? "" : ", ", parameter.name.text, text(parameter.type));
  const std::string result = function.result ? fmt::format(" -> {}", text(function.result)) : "";
  context.record(use, function.name.span, NameKind::Function,
                 fmt::format("{}({}){}", declared.site == Site::Process ? "process" : "fn", parameters, result),
                 declared.doc);
}

} // namespace devsc::check
