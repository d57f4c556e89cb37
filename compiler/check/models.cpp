#include "check/models.h"

#include "check/arguments.h"
#include "check/atomic.h"
#include "check/coupled.h"
#include "ir/walk.h"

#include <algorithm>

namespace devsc::check {
namespace {

void define_parameters(ModelInfo& info, ir::Model& model, const syntax::ModelHead& head) {
  ir::Function scratch;
  Body signature(info.environment, scratch, Site::Constant);
  info.parameters = resolve_parameters(signature, model.full_name, head.parameters, Site::Default);
  for (std::size_t i = 0; i < head.parameters.size(); ++i) {
    const Slot& slot = info.parameters[i];
    const syntax::ExprPtr& written = head.parameters[i].value;
    model.parameters.push_back({slot.name.text, slot.type, slot.name.span, slot.doc, slot.default_value,
                                written ? std::string(signature.text(written->span)) : ""});
  }
}

/// The components that every instance of the model has: those outside any `if`. An array may be empty, and so may a
/// family without a `new`.
std::vector<const ir::Component*> certain_components(const ir::Program& program, ir::ModelId model) {
  std::vector<const ir::Component*> found;
  if (const ir::Coupled* coupled = program.models[model].coupled()) {
    for (const StmtId id : program.functions[coupled->body].body) {
      const ir::Stmt& stmt = program.stmts[id];
      if (stmt.kind != StmtKind::Component && stmt.kind != StmtKind::New)
        continue;
      if (const ir::Component& component = program.components[ir::ComponentId{stmt.value}];
          stmt.kind == StmtKind::New || (component.dimensions.empty() && !component.key))
        found.push_back(&component);
    }
  }
  return found;
}

void report_containment(const Context& context, const ir::Component& component) {
  const std::string& name = context.program.models[component.model].name;
  context.models.at(component.owner)
      .environment
      .error(codes::contains_itself, component.span,
             fmt::format("`{}` always contains another `{}`, so it would have no end", name, name))
      .with_help("put this component inside an `if` on a parameter that changes at each level");
}

void refuse_delays(const Context& context, ir::ModelId id, const ir::Model& classic) {
  const ir::Program& program = context.program;
  const ir::Model& model = program.models[id];
  const auto on_stmt = [&](StmtId, const ir::Stmt& stmt) {
    const auto delay =
        stmt.kind == StmtKind::Couple ? program.couplings[ir::CouplingId{stmt.value}].delay : std::nullopt;
    if (delay)
      context.models.at(id)
          .environment
          .error(codes::misplaced, program.exprs[*delay].span,
                 model.classic ? "a coupling of a classic model cannot have a delay"
                               : fmt::format("a coupling cannot have a delay here, because `{}` is used inside the "
                                             "classic model `{}`",
                                             model.name, classic.name))
          .with_secondary(classic.span, "this lets one component go at a time, but delayed messages arrive together")
          .with_help("hold the message in a component instead");
  };
  if (model.coupled())
    ir::walk(program, program.functions[model.coupled()->body].body, {.on_stmt = on_stmt});
}

} // namespace

const syntax::ModelHead& head_of(const Symbol& model) {
  const auto* atomic = model.as<syntax::Atomic>();
  return atomic ? atomic->head : model.as<syntax::Coupled>()->head;
}

const ModelInfo* model_instance(const Environment& user, const Symbol& symbol,
                                const std::vector<TypeArgument>& arguments, Span use) {
  Context& context = user.context;
  if (const auto known = context.model_ids.find({&symbol, arguments}); known != context.model_ids.end())
    return &context.models.at(known->second);
  const syntax::ModelHead& head = head_of(symbol);
  std::vector<TypeBinding> bindings;
  bindings.reserve(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i)
    bindings.push_back({&head.type_parameters[i].name, head.type_parameters[i].kind, arguments[i]});
  const Environment* environment = instantiate(symbol.environment, head.name, bindings, user, use);
  if (!environment)
    return nullptr;
  const ir::ModelId id =
      context.program.models.add({.name = head.name.text,
                                  .full_name = arguments.empty() ? head.name.text : environment->instance,
                                  .span = head.name.span,
                                  .doc = symbol.declaration.doc,
                                  .classic = head.is_classic});
  context.model_ids.emplace(std::pair(&symbol, arguments), id);
  ModelInfo& info = context.models.emplace(id, ModelInfo{id, symbol, *environment}).first->second;
  define_parameters(info, context.program.models[id], head);
  if (const auto* atomic = symbol.as<syntax::Atomic>())
    define_atomic(info, *atomic);
  else
    define_coupled(info, *symbol.as<syntax::Coupled>());
  return &info;
}

void record_model(const Symbol& symbol, Span use) {
  const Context& context = symbol.environment.context;
  if (!context.options.recorder)
    return;
  std::string parameters;
  for (const syntax::Parameter& parameter : head_of(symbol).parameters)
    parameters += fmt::format("{}{}", parameters.empty() ? "" : ", ", context.sources.text(parameter.span));
  context.record(use, symbol.name.span, NameKind::Model,
                 fmt::format("{}({})", symbol.as<syntax::Atomic>() ? "atomic" : "coupled", parameters),
                 symbol.declaration.doc);
}

void check_containment(const Context& context) {
  std::map<ir::ModelId, bool> is_open;
  std::vector<std::pair<ir::ModelId, std::vector<const ir::Component*>>> path;
  const auto enter = [&](ir::ModelId model) {
    if (is_open.emplace(model, true).second)
      path.emplace_back(model, certain_components(context.program, model));
  };
  for (const auto& [root, info] : context.models) {
    enter(root);
    while (!path.empty()) {
      auto& [model, waiting] = path.back();
      if (waiting.empty()) {
        is_open[model] = false;
        path.pop_back();
        continue;
      }
      const ir::Component& component = *waiting.back();
      waiting.pop_back();
      if (const auto seen = is_open.find(component.model); seen != is_open.end() && seen->second)
        report_containment(context, component);
      enter(component.model);
    }
  }
}

void check_classic_delays(const Context& context) {
  const ir::Program& program = context.program;
  if (std::ranges::none_of(program.couplings, [](const ir::Coupling& each) { return each.delay.has_value(); }))
    return;
  for (const auto& [id, info] : context.models)
    if (program.models[id].classic)
      for (const ir::ModelId below : ir::reachable_models(program, id))
        refuse_delays(context, below, program.models[id]);
}

} // namespace devsc::check
