#include "check/survey.h"

#include "check/functions.h"
#include "check/models.h"
#include "check/structs.h"
#include "check/vocabulary.h"

namespace devsc::check {
namespace {

TypeId stand_in(const Environment& environment, const syntax::Name& parameter) {
  return environment.context.program.types.intern({.kind = TypeKind::Enum,
                                                   .name = parameter.text,
                                                   .origin = parameter.span,
                                                   .variants = {std::string(unknown_variant)}});
}

std::vector<TypeId> stand_ins(const Environment& environment, std::span<const syntax::Name> parameters) {
  std::vector<TypeId> types;
  types.reserve(parameters.size());
  for (const syntax::Name& parameter : parameters)
    types.push_back(stand_in(environment, parameter));
  return types;
}

/// An empty model of that name. It counts as damaged, so whatever it lacks may have been lost.
TypeArgument stand_in_model(const Environment& environment, const syntax::Name& parameter) {
  Context& context = environment.context;
  const syntax::Declaration& declaration = context.stand_in_declarations.emplace_back(
      syntax::Declaration{.damaged = true, .node = syntax::Coupled{.head = {.name = parameter}}});
  const Symbol& symbol = context.stand_in_symbols.emplace_back(Symbol{declaration, parameter, environment});
  return model_instance(environment, symbol, {}, parameter.span)->id;
}

std::vector<TypeArgument> stand_ins(const Environment& environment,
                                    const std::vector<syntax::TypeParameter>& parameters) {
  std::vector<TypeArgument> arguments;
  arguments.reserve(parameters.size());
  for (const auto& [kind, name] : parameters)
    if (kind == ParameterKind::Model)
      arguments.push_back(stand_in_model(environment, name));
    else
      arguments.emplace_back(kind == ParameterKind::Type ? stand_in(environment, name) : ir::error_type);
  return arguments;
}

void survey_function(const Environment& environment, const syntax::Function& function, const std::string& doc) {
  function_instance(environment, {environment, function, doc}, stand_ins(environment, function.type_parameters),
                    function.name.span);
}

/// Asking again for what is not generic does nothing.
void survey_symbol(const Symbol& symbol) {
  const Environment& environment = symbol.environment;
  if (const auto* function = symbol.as<syntax::Function>()) {
    survey_function(environment, *function, symbol.declaration.doc);
  } else if (is_struct(symbol)) {
    struct_type(environment, symbol, stand_ins(environment, type_parameters_of(symbol)), symbol.name.span);
  } else if (symbol.as<syntax::Atomic>() || symbol.as<syntax::Coupled>()) {
    const ModelInfo* model =
        model_instance(environment, symbol, stand_ins(environment, head_of(symbol).type_parameters), symbol.name.span);
    environment.context.finish_bodies();
    if (model && model->atomic)
      for (const auto& [name, section] : model->atomic->functions)
        survey_function(*model->atomic->environment, std::get<syntax::Function>(section->node), section->doc);
  }
}

} // namespace

void survey_generics(Context& context, const Module& module) {
  source::Diagnostics reported = context.diagnostics;
  for (const auto& [name, symbol] : module.symbols)
    survey_symbol(symbol);
  context.finish_bodies();
  context.diagnostics = std::move(reported);
}

} // namespace devsc::check
