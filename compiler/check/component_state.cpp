#include "check/component_state.h"

#include "check/components.h"
#include "check/expressions.h"
#include "check/lookup.h"
#include "check/names.h"
#include "check/type_rules.h"
#include "check/wording.h"

namespace devsc::check {
namespace {

struct Reached {
  ExprId expr{};
  const ModelInfo* model = nullptr; ///< null after an error
};

std::vector<ir::ComponentId> children_named(const Body& body, const ModelInfo& model, const std::string& name) {
  std::vector<ir::ComponentId> found;
  for (const ir::ComponentId id : body.program.models[model.id].coupled()->components)
    if (body.program.components[id].name == name)
      found.push_back(id);
  return found;
}

std::optional<ir::ComponentId> require_child(const Body& body, const ModelInfo& model, const syntax::Name& name) {
  const ir::Model& declared = body.program.models[model.id];
  const std::vector<ir::ComponentId> found = children_named(body, model, name.text);
  if (found.size() == 1) {
    record_component(body, found.front(), name.span, "");
    return found.front();
  }
  if (found.empty()) {
    std::vector<std::string> known;
    for (const ir::ComponentId id : declared.coupled()->components)
      known.push_back(body.program.components[id].name);
    body.environment.unknown(codes::unknown_member, name,
                             fmt::format("`{}` has no component `{}`", declared.name, name.text), known,
                             model.environment.damaged);
    return std::nullopt;
  }
  Diagnostic& diagnostic =
      body.error(codes::ambiguous_name, name.span,
                 fmt::format("`{}` declares more than one component `{}`", declared.name, name.text))
          .with_help("give them different names, or move the invariant or watch beside each");
  for (const ir::ComponentId id : found)
    diagnostic.with_secondary(body.program.components[id].span, "it could be this");
  return std::nullopt;
}

/// The declaration that a path from a component ends at, if it does. Nothing is checked.
std::optional<ir::ComponentId> declaration_at(const Body& body, const syntax::Expr& path) {
  if (const syntax::Name* name = bare_name(path))
    return body.find_component(name->text)->id;
  if (const auto* element = std::get_if<syntax::IndexExpr>(&path.node))
    return declaration_at(body, *element->object);
  const auto& member = std::get<syntax::MemberExpr>(path.node);
  const std::optional<ir::ComponentId> parent = declaration_at(body, *member.object);
  if (!parent)
    return std::nullopt;
  const ModelInfo& model = body.context.models.at(body.program.components[*parent].model);
  const auto found = model.atomic ? std::vector<ir::ComponentId>() : children_named(body, model, member.member.text);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

/// The component that the expression names; empty if it goes on into a component's state.
std::optional<Reached> reach_component(Body& body, const syntax::Expr& expr, Indexing indexing = Indexing::OneElement) {
  const auto* element = std::get_if<syntax::IndexExpr>(&expr.node);
  const syntax::Expr& named = element ? *element->object : expr;
  const syntax::Name* name = bare_name(named);
  std::optional<ir::ComponentId> id;
  std::vector<ExprId> operands;
  if (name) {
    const Body::Component& own = *body.find_component(name->text);
    id = own.id;
    if (id)
      record_component(body, *id, name->span, own.doc);
  } else {
    const auto* member = std::get_if<syntax::MemberExpr>(&named.node);
    const std::optional<Reached> parent = member ? reach_component(body, *member->object) : std::nullopt;
    if (!parent || (parent->model && parent->model->atomic))
      return std::nullopt;
    name = &member->member;
    id = parent->model ? require_child(body, *parent->model, *name) : std::nullopt;
    operands.push_back(parent->expr);
  }
  const std::vector<syntax::ExprPtr> no_indices;
  const auto indices = check_component_indices(body, id, *name, element ? element->indices : no_indices, indexing);
  if (!indices)
    return Reached{body.invalid(expr.span)};
  const Op op = operands.empty() ? Op::Component : Op::Subcomponent;
  operands.insert(operands.end(), indices->begin(), indices->end());
  return Reached{body.make(op, ir::signal_type, expr.span, std::move(operands), index_of(*id)),
                 &body.context.models.at(body.program.components[*id].model)};
}

ExprId read_member(const Body& body, const Reached& component, const syntax::Name& name, Span span) {
  const AtomicInfo& atomic = *component.model->atomic;
  const std::vector<ir::Member>& members = atomic.parts().members;
  const std::optional<std::uint32_t> index = position_of(members, name.text);
  if (!index && atomic.processes && position_of(atomic.parts().processes->resources, name.text)) {
    body.error(codes::wrong_kind_of_name, name.span,
               fmt::format("`{}` is a resource, which only `{}` itself can read", name.text, atomic.model.name))
        .with_help("put the `watch` or `invariant` into that model, or count in a field and read that here");
    return body.invalid(span);
  }
  if (!index) {
    body.environment.unknown(codes::unknown_member, name,
                             fmt::format("`{}` has no state field `{}`", atomic.model.name, name.text),
                             names_of(members), atomic.environment->damaged);
    return body.invalid(span);
  }
  record_member(body.context, atomic, *index, name.span);
  return body.make(Op::ComponentMember, without_parameter_bounds(body, members[*index].type, span), span,
                   {component.expr}, *index);
}

} // namespace

void observe_later(const Body& body, std::function<void(Body&)> check) {
  body.context.after_bodies.emplace_back([later = body, check = std::move(check)]() mutable {
    later.site = Site::NetworkInvariant;
    check(later);
  });
}

bool starts_at_component(const Body& body, const syntax::Expr& expr) {
  if (body.site != Site::NetworkInvariant)
    return false;
  if (const auto* member = std::get_if<syntax::MemberExpr>(&expr.node))
    return starts_at_component(body, *member->object);
  if (const auto* element = std::get_if<syntax::IndexExpr>(&expr.node))
    return starts_at_component(body, *element->object);
  const syntax::Name* name = bare_name(expr);
  return name && body.find_component(name->text);
}

std::optional<ExprId> reach_family(Body& body, const syntax::Expr& expr) {
  if (const syntax::Name* name = bare_name(expr)) {
    const Body::Component* own = body.find_component(name->text);
    const Body::Local* local = body.find_local(name->text);
    if (!own || (own->id && !is_family(body, own->id)) ||
        (local && own->name.span < body.function.locals[local->index].span))
      return std::nullopt;
  } else if (!std::holds_alternative<syntax::MemberExpr>(expr.node) || !starts_at_component(body, expr) ||
             !is_family(body, declaration_at(body, expr))) {
    return std::nullopt;
  }
  const std::optional<Reached> family = reach_component(body, expr, Indexing::WholeArrayAllowed);
  return family ? std::optional(family->expr) : std::nullopt;
}

std::optional<ExprId> check_component_state(Body& body, const syntax::MemberExpr& member, Span span) {
  const std::optional<Reached> component = reach_component(body, *member.object);
  if (!component)
    return std::nullopt;
  if (component->model && component->model->atomic)
    return read_member(body, *component, member.member, span);
  if (component->model && require_child(body, *component->model, member.member))
    body.error(codes::wrong_kind_of_name, span, fmt::format("`{}` is a component, not a value", body.text(span)))
        .with_help("name one of its state fields");
  return body.invalid(span);
}

} // namespace devsc::check
