#include "check/components.h"

#include "check/arguments.h"
#include "check/enums.h"
#include "check/expressions.h"
#include "check/lookup.h"
#include "check/models.h"
#include "check/statements.h"
#include "check/type_arguments.h"
#include "check/types.h"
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

ir::ComponentId add_to_owner(const Body& body, ir::Component component) {
  const ir::ModelId owner = component.owner;
  const ir::ComponentId id = body.program.components.add(std::move(component));
  std::get<ir::Coupled>(body.program.models[owner].kind).components.push_back(id);
  return id;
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
  ModelArguments arguments =
      check_model_arguments(body, *model, written.arguments, source::cover(written.model_span, span));
  component.prelude = std::move(arguments.prelude);
  component.arguments = std::move(arguments.values);
  return add_to_owner(body, std::move(component));
}

StmtId declare_component(Body& body, const syntax::Name& name, std::optional<ir::ComponentId> id,
                         const syntax::CoupledItem& item) {
  if (const Body::Component* twin = body.find_component(name.text); twin && !name.text.empty())
    report_duplicate(body.environment, name, twin->name.span);
  body.components.push_back({name, id, item.doc});
  if (!id)
    return body.invalid_statement(item.span);
  record_component(body, *id, name.span, item.doc);
  return body.statement(StmtKind::Component, item.span, {}, index_of(*id));
}

std::optional<std::vector<ExprId>> check_key(Body& body, const ir::Component& family, const syntax::Name& name,
                                             const std::vector<syntax::ExprPtr>& indices, Indexing indexing) {
  const bool is_whole = indexing == Indexing::WholeArrayAllowed;
  if (is_whole && indices.empty())
    return std::vector<ExprId>();
  if (!is_whole && indices.size() == 1) {
    const auto check = indexing == Indexing::NewMember ? check_as : check_sought;
    return std::vector{check(body, *indices.front(), *family.key, fmt::format("a key of `{}`", name.text))};
  }
  for (const syntax::ExprPtr& index : indices)
    check_unusable(body, *index);
  body.error(codes::bad_index, name.span,
             is_whole ? fmt::format("`{}` is a family, which `select` names only as a whole", name.text)
                      : fmt::format("`{}` is a family, and needs one key", name.text))
      .with_secondary(family.span, "declared here")
      .with_help(
          is_whole ? "its members go in the order of their keys"
                   : fmt::format("name a member as `{0}[key]`, or each as `{0}[k]` inside `for k in {0}`", name.text));
  return std::nullopt;
}

} // namespace

StmtId check_component(Body& body, const ModelInfo& owner, const syntax::Component& component,
                       const syntax::CoupledItem& item) {
  return declare_component(body, component.name, make_component(body, owner, component, item.span), item);
}

StmtId check_family(Body& body, const ModelInfo& owner, const syntax::Family& family, const syntax::CoupledItem& item) {
  const syntax::Name& name = family.name;
  if (name.text == "when" || name.text == "after")
    body.error(codes::wrong_kind_of_name, name.span, fmt::format("a family cannot be called `{}`", name.text))
        .with_note(fmt::format("in `-> new {} …`, `new` is the name of a port", name.text));
  const TypeId key = resolve_type(body, *family.key);
  if (key != ir::error_type)
    require_key(body.environment, key, family.key->span);
  std::optional<ir::ComponentId> id;
  if (const ModelInfo* model = resolve_model(body, family.model, family.model_span))
    id = add_to_owner(body, {.name = name.text, .span = name.span, .owner = owner.id, .model = model->id, .key = key});
  return declare_component(body, name, id, item);
}

ModelArguments check_model_arguments(Body& body, const ModelInfo& model, const std::vector<syntax::Argument>& written,
                                     Span span) {
  const Symbol& symbol = model.symbol;
  const CallSite call{
      .callee = symbol.name.text, .span = span, .arguments = written, .damaged = symbol.declaration.damaged};
  const auto passed = match_arguments(body, call, wanted_by(head_of(symbol).parameters, call));
  if (!passed)
    return {};
  Arguments arguments = complete_arguments(body, call, model.parameters, *passed);
  ModelArguments checked{.values = std::move(arguments.values)};
  for (const auto& [local, value] : arguments.bindings)
    checked.prelude.push_back(body.statement(StmtKind::Declare, body[value].span, {value}, local));
  return checked;
}

bool is_family(const Body& body, std::optional<ir::ComponentId> component) {
  return component && body.program.components[*component].key;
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
  if (!component) {
    for (const syntax::ExprPtr& index : indices)
      check_unusable(body, *index);
    return std::nullopt;
  }
  const ir::Component& declared = body.program.components[*component];
  if (declared.key)
    return check_key(body, declared, name, indices, indexing);
  std::vector<ExprId> values;
  values.reserve(indices.size());
  for (const syntax::ExprPtr& index : indices)
    values.push_back(check_index(body, *index));
  const std::size_t index_count = declared.dimensions.size();
  if (values.size() == index_count || (values.empty() && indexing == Indexing::WholeArrayAllowed))
    return values;
  Diagnostic& diagnostic =
      body.error(codes::bad_index, name.span,
                 index_count == 0 ? fmt::format("`{}` is one component, not an array", name.text)
                                  : fmt::format("`{}` is an array of components, and needs {} {}", name.text,
                                                index_count, index_count == 1 ? "index" : "indices"))
          .with_secondary(declared.span, "declared here");
  if (values.empty())
    diagnostic.with_help(fmt::format("to reach each of them, use `{}[i]` inside a `for`", name.text));
  return std::nullopt;
}

void record_component(const Body& body, ir::ComponentId component, Span use, const std::string& doc) {
  const ir::Component& declared = body.program.components[component];
  const std::string& model = body.program.models[declared.model].full_name;
  body.context.record(use, declared.span, NameKind::Component,
                      declared.key ? fmt::format("family of {} by {}", model, body.types.name(*declared.key)) : model,
                      doc, declared.model);
}

} // namespace devsc::check
