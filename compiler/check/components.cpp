#include "check/components.h"

#include "check/arguments.h"
#include "check/enums.h"
#include "check/expressions.h"
#include "check/lookup.h"
#include "check/models.h"
#include "check/statements.h"
#include "check/type_arguments.h"
#include "check/wording.h"

namespace devsc::check {
namespace {

std::vector<ir::Dimension> check_dimensions(Body& body, const std::vector<syntax::IndexBinder>& binders) {
  std::vector<ir::Dimension> dimensions;
  for (const syntax::IndexBinder& binder : binders) {
    if (const auto* range = std::get_if<syntax::Range>(&binder.over)) {
      const auto [low, high] = check_range_ends(body, *range);
      dimensions.push_back({.low = low, .high = high, .inclusive = !range->excludes_high});
      continue;
    }
    const syntax::Expr& over = *std::get<syntax::ExprPtr>(binder.over);
    const std::string count = std::string(body.text(over.span));
    if (!std::holds_alternative<syntax::ErrorExpr>(over.node))
      body.error(codes::bad_loop, over.span, "an array of components is indexed by a range of ints")
          .with_fix("write a range", over.span, "0..<" + (named_enum(body, over) ? "len(" + count + ")" : count));
    dimensions.push_back({.low = body.invalid(over.span), .high = body.invalid(over.span)});
  }
  for (std::size_t i = 0; i < binders.size(); ++i)
    dimensions[i].local = body.declare(binders[i].name, ir::int_type, LocalRole::LoopVariable);
  return dimensions;
}

void pass_arguments(Body& body, const ModelInfo& model, const syntax::Component& written, Span span,
                    ir::Component& component) {
  const Symbol& symbol = model.symbol;
  const CallSite call{.callee = symbol.name.text,
                      .span = source::cover(written.model_span, span),
                      .arguments = written.arguments,
                      .damaged = symbol.declaration.damaged};
  const auto passed = match_arguments(body, call, wanted_by(head_of(symbol).parameters, call));
  if (!passed)
    return;
  Arguments arguments = complete_arguments(body, call, model.parameters, *passed);
  for (const auto& [local, value] : arguments.bindings)
    component.prelude.push_back(body.statement(StmtKind::Declare, body[value].span, {value}, local));
  component.arguments = std::move(arguments.values);
}

std::optional<ir::ComponentId> make_component(Body& body, const ModelInfo& owner, const syntax::Component& written,
                                              Span span) {
  const ModelInfo* model = resolve_model(body, written.model, written.model_span);
  const Body::Scope scope(body);
  ir::Component component{.name = written.name.text,
                          .span = written.name.span,
                          .owner = owner.id,
                          .dimensions = check_dimensions(body, written.indices)};
  if (!model) {
    abandon_call(body, written.arguments, span);
    return std::nullopt;
  }
  component.model = model->id;
  pass_arguments(body, *model, written, span, component);
  const ir::ComponentId id = body.program.components.add(std::move(component));
  std::get<ir::Coupled>(body.program.models[owner.id].kind).components.push_back(id);
  return id;
}

} // namespace

StmtId check_component(Body& body, const ModelInfo& owner, const syntax::Component& component,
                       const syntax::CoupledItem& item) {
  const std::optional<ir::ComponentId> id = make_component(body, owner, component, item.span);
  if (const Body::Component* twin = body.find_component(component.name.text); twin && !component.name.text.empty())
    report_duplicate(body.environment, component.name, twin->name.span);
  body.components.push_back({component.name, id, item.doc});
  if (!id)
    return body.invalid_statement(item.span);
  record_component(body, *id, component.name.span, item.doc);
  return body.statement(StmtKind::Component, item.span, {}, index_of(*id));
}

std::optional<ir::ComponentId> require_component(const Body& body, const ModelInfo& owner, const syntax::Name& name) {
  if (const Body::Component* found = body.find_component(name.text)) {
    if (found->id)
      record_component(body, *found->id, name.span, found->doc);
    return found->id;
  }
  Diagnostic& diagnostic =
      body.environment.unknown(codes::unknown_name, name, fmt::format("unknown component `{}`", name.text),
                               names_of(body.components), body.environment.damaged);
  body.context.after_bodies.emplace_back([&diagnostic, &program = body.program, &owner, name] {
    for (const ir::ComponentId id : program.models[owner.id].coupled()->components)
      if (const ir::Component& other = program.components[id]; other.name == name.text)
        diagnostic.with_secondary(other.span, other.span < name.span
                                                  ? "this is visible only to the end of its block"
                                                  : "declared here: a component must be declared before it is used");
  });
  return std::nullopt;
}

std::optional<std::vector<ExprId>> check_component_indices(Body& body, std::optional<ir::ComponentId> component,
                                                           const syntax::Name& name,
                                                           const std::vector<syntax::ExprPtr>& indices,
                                                           Indexing indexing) {
  std::vector<ExprId> values;
  values.reserve(indices.size());
  for (const syntax::ExprPtr& index : indices)
    values.push_back(check_index(body, *index));
  if (!component)
    return std::nullopt;
  const ir::Component& declared = body.program.components[*component];
  const std::size_t rank = declared.dimensions.size();
  if (values.size() == rank || (values.empty() && indexing == Indexing::WholeArrayAllowed))
    return values;
  Diagnostic& diagnostic = body.error(codes::bad_index, name.span,
                                      rank == 0 ? fmt::format("`{}` is one component, not an array", name.text)
                                                : fmt::format("`{}` is an array of components, and needs {} {}",
                                                              name.text, rank, rank == 1 ? "index" : "indices"))
                               .with_secondary(declared.span, "declared here");
  if (values.empty())
    diagnostic.with_help(fmt::format("to reach each of them, use `{}[i]` inside a `for`", name.text));
  return std::nullopt;
}

void record_component(const Body& body, ir::ComponentId component, Span use, const std::string& doc) {
  const ir::Component& declared = body.program.components[component];
  body.context.record(use, declared.span, NameKind::Component, body.program.models[declared.model].full_name, doc,
                      declared.model);
}

} // namespace devsc::check
