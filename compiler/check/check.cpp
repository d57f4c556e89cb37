#include "check/check.h"

#include "check/atomic.h"
#include "check/constants.h"
#include "check/effects.h"
#include "check/equations.h"
#include "check/functions.h"
#include "check/lookup.h"
#include "check/models.h"
#include "check/modules.h"
#include "check/passes.h"
#include "check/process_calls.h"
#include "check/requests.h"
#include "check/scheduler.h"
#include "check/structs.h"
#include "check/survey.h"
#include "check/types.h"
#include "check/wording.h"
#include "lower/lower.h"

#include <ranges>

namespace devsc::check {
namespace {

bool is_model(const Symbol& symbol) { return symbol.as<syntax::Atomic>() || symbol.as<syntax::Coupled>(); }

/// A generic declaration is checked only where it is used.
void check_symbol(const Symbol& symbol) {
  const Environment& environment = symbol.environment;
  const Context& context = environment.context;
  const Span span = symbol.name.span;
  const std::string& doc = symbol.declaration.doc;
  if (symbol.as<syntax::Constant>()) {
    const ExprId value = use_constant(environment, symbol, span);
    context.record(span, span, NameKind::Constant, context.program.exprs[value].type, doc);
  } else if (const auto* function = symbol.as<syntax::Function>()) {
    check_function({environment, *function, doc});
  } else if (is_model(symbol)) {
    record_model(symbol, span);
    if (head_of(symbol).type_parameters.empty())
      model_instance(environment, symbol, {}, span);
  } else {
    const bool is_generic = !type_parameters_of(symbol).empty();
    context.record(span, span, NameKind::Type, is_generic ? ir::error_type : type_of_symbol(environment, symbol, span),
                   doc);
  }
}

const Symbol* named_top(const Environment& environment, const std::string& written,
                        const std::vector<std::string>& models) {
  const Span file_start{environment.module.file.id};
  const std::size_t dot = written.find('.');
  const syntax::Name name{written.substr(dot + 1), file_start};
  if (dot != std::string::npos && dot > 0 && !name.text.empty())
    return require_qualified(environment, {written.substr(0, dot), file_start}, name, Sort::Model);
  if (const Found symbol = find_symbol(environment, {written, file_start}, Sort::Model))
    return *symbol;
  if (environment.module.incomplete)
    return nullptr;
  environment.error(codes::bad_top, file_start, fmt::format("there is no model `{}` to be the top", written))
      .with_help(models.empty() ? "this file declares no model" : "this file declares " + quoted_list(models));
  return nullptr;
}

void choose_top(Context& context, const Module& main) {
  const Environment& environment = file_environment(context, main);
  const Symbol* top = nullptr;
  std::vector<std::string> models;
  for (const Symbol* symbol : in_written_order(main)) {
    if (is_model(*symbol)) {
      top = symbol;
      models.push_back(symbol->name.text);
    }
  }
  if (context.options.top)
    top = named_top(environment, *context.options.top, models);
  if (top && head_of(*top).type_parameters.empty())
    context.program.top = context.model_ids.at({top, {}});
  else if (top && context.options.top)
    environment
        .error(codes::bad_top, top->name.span,
               fmt::format("`{}` has type parameters, so it cannot be the top model", top->name.text))
        .with_help(fmt::format("wrap it in a coupled model: `component it = {}<…>(…);`", top->name.text));
}

void lower_program(Context& context) {
  const std::size_t written = context.program.functions.size();
  add_schedulers(context);
  context.finish_bodies();
  if (context.diagnostics.has_errors())
    return;
  lower::lower(context.program);
  if (context.program.functions.size() != written)
    infer_effects(context.program);
}

} // namespace

const Module& run_passes(Context& context, source::FileId main) {
  const Module& module = load_program(context, main);
  set_resolution(context, module);
  // Imports come later in the order of files, and are needed first.
  for (const auto& [file, each] : std::views::reverse(context.modules))
    for (const Symbol* symbol : in_written_order(each))
      check_symbol(*symbol);
  context.finish_bodies();
  for (AtomicInfo& atomic : context.atomics) {
    if (atomic.processes) {
      unify_keys(atomic);
      check_process_calls(atomic);
      check_continuous_uses(atomic);
    }
  }
  context.finish_bodies();
  choose_top(context, module);
  check_effects(context);
  check_containment(context);
  check_classic_delays(context);
  for (const AtomicInfo& atomic : context.atomics)
    check_start(atomic);
  if (!context.diagnostics.has_errors() && !context.options.survey)
    lower_program(context);
  if (context.options.survey)
    survey_generics(context, module);
  return module;
}

ir::Program check(const source::SourceSet& sources, source::FileId main, const Options& options,
                  source::Diagnostics& diagnostics) {
  Context context{sources, options, diagnostics};
  run_passes(context, main);
  return std::move(context.program);
}

} // namespace devsc::check
