#include "check/type_arguments.h"

#include "check/builtins.h"
#include "check/distributions.h"
#include "check/functions.h"
#include "check/lookup.h"
#include "check/models.h"
#include "check/types.h"

#include <algorithm>

namespace devsc::check {
namespace {

const Symbol* require_symbol(const Environment& environment, const syntax::NamedType& named, Sort sort,
                             std::vector<std::string> nearer) {
  if (named.qualifier)
    return require_qualified(environment, *named.qualifier, named.name, sort);
  if (const Found symbol = find_symbol(environment, named.name, sort))
    return *symbol;
  report_not_found(environment, named.name, sort, std::move(nearer));
  return nullptr;
}

const TypeArgument* passed_on(const Body& body, const syntax::NamedType& named, ParameterKind kind) {
  return named.qualifier ? nullptr : body.environment.use_binding(named.name, kind);
}

std::optional<TypeArgument> resolve_function(Body& body, const syntax::NamedType& named) {
  if (!named.arguments.empty()) {
    body.error(codes::bad_type_arguments, named.arguments.front()->span, "a function is passed by its name alone")
        .with_note("its type arguments are worked out at each call");
    return std::nullopt;
  }
  if (const TypeArgument* argument = passed_on(body, named, ParameterKind::Function))
    return *argument;
  std::vector<std::string> built_in = builtin_names();
  std::ranges::copy(distribution_names(), std::back_inserter(built_in));
  if (!named.qualifier && !has_symbol(body.environment.module, named.name.text, Sort::Callable) &&
      std::ranges::find(built_in, named.name.text) != built_in.end())
    return NamedFunction{nullptr, named.name.text};
  const Symbol* symbol = require_symbol(body.environment, named, Sort::Callable, std::move(built_in));
  if (!symbol)
    return std::nullopt;
  if (const auto* function = symbol->as<syntax::Function>()) {
    record_function({symbol->environment, *function, symbol->declaration.doc}, named.name.span);
    return NamedFunction{symbol, named.name.text};
  }
  body.error(codes::wrong_kind_of_name, named.name.span, fmt::format("`{}` is a type, not a function", named.name.text))
      .with_secondary(symbol->name.span, "declared here");
  return std::nullopt;
}

std::optional<TypeArgument> resolve_argument(Body& body, const syntax::TypeParameter& parameter,
                                             const syntax::Type& written) {
  if (parameter.kind == ParameterKind::Type) {
    const TypeId type = resolve_type(body, written);
    return type == ir::error_type ? std::nullopt : std::optional<TypeArgument>(type);
  }
  const bool is_model = parameter.kind == ParameterKind::Model;
  const auto* named = std::get_if<syntax::NamedType>(&written.node);
  if (!named && !std::holds_alternative<syntax::ErrorType>(written.node))
    body.error(codes::bad_type_arguments, written.span,
               fmt::format("`{}` takes the name of a {}, but this is a type", parameter.name.text,
                           is_model ? "model" : "function"))
        .with_secondary(parameter.name.span, "declared here");
  if (!named)
    return std::nullopt;
  if (!is_model)
    return resolve_function(body, *named);
  const ModelInfo* model = resolve_model(body, *named, written.span);
  return model ? std::optional<TypeArgument>(model->id) : std::nullopt;
}

} // namespace

const ModelInfo* resolve_model(Body& body, const syntax::NamedType& named, Span span) {
  const Nested nested(body.context);
  if (const TypeArgument* argument = passed_on(body, named, ParameterKind::Model)) {
    const auto* id = std::get_if<ir::ModelId>(argument);
    return id && has_argument_count(body, named, {}) ? &body.context.models.at(*id) : nullptr;
  }
  const Symbol* symbol = require_symbol(body.environment, named, Sort::Model, {});
  if (!symbol)
    return nullptr;
  record_model(*symbol, named.name.span);
  const std::vector<syntax::TypeParameter>& parameters = head_of(*symbol).type_parameters;
  std::vector<TypeArgument> arguments;
  for (std::size_t i = 0; i < named.arguments.size() && i < parameters.size(); ++i)
    if (const std::optional<TypeArgument> argument = resolve_argument(body, parameters[i], *named.arguments[i]))
      arguments.push_back(*argument);
  std::vector<ParameterKind> kinds(parameters.size());
  std::ranges::transform(parameters, kinds.begin(), &syntax::TypeParameter::kind);
  if (arguments.size() < std::min(named.arguments.size(), parameters.size()) || !has_argument_count(body, named, kinds))
    return nullptr;
  return model_instance(body.environment, *symbol, arguments, span);
}

} // namespace devsc::check
