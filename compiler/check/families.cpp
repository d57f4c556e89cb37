#include "check/families.h"

#include "check/component_state.h"
#include "check/expressions.h"

namespace devsc::check {
namespace {

TypeId key_type(const Body& body, ExprId family) {
  return body.failed(family) ? ir::error_type
                             : *body.program.components[static_cast<ir::ComponentId>(body[family].value)].key;
}

/// The body of a coupled model runs before any member is made.
std::optional<ExprId> read_family(Body& body, const syntax::Expr& written) {
  const std::optional<ExprId> family = reach_family(body, written);
  if (!family || body.failed(*family) || body.site != Site::Network)
    return family;
  body.error(codes::read_too_early, written.span,
             fmt::format("the members of `{}` change during a run, but this is worked out before it has any",
                         body.text(written.span)))
      .with_help("read the family in an invariant, in a watch, or after the `->` of a coupling");
  return body.invalid(written.span);
}

std::optional<FamilyMember> check_member_of(Body& body, const ModelInfo& owner, const syntax::ComponentRef& member,
                                            Indexing indexing) {
  std::optional<ir::ComponentId> id = require_component(body, owner, member.name);
  if (id && !is_family(body, id)) {
    const ir::Component& fixed = body.program.components[*id];
    body.error(codes::wrong_kind_of_name, member.name.span,
               fmt::format("`{}` is not a family, so it has no members to {}", fixed.name,
                           indexing == Indexing::NewMember ? "make" : "delete"))
        .with_secondary(fixed.span, "declared here")
        .with_help(fmt::format("a family is declared as `component {}[int]: {};`", fixed.name,
                               body.program.models[fixed.model].full_name));
    id.reset();
  }
  const auto key = check_component_indices(body, id, member.name, member.indices, indexing);
  return id && key ? std::optional(FamilyMember{*id, key->front()}) : std::nullopt;
}

} // namespace

std::optional<ExprId> check_family_size(Body& body, const syntax::Expr& family, Span span) {
  const std::optional<ExprId> read = read_family(body, family);
  if (!read)
    return std::nullopt;
  return body.make(Op::FamilySize, body.failed(*read) ? ir::error_type : ir::int_type, span, {*read});
}

std::optional<ExprId> check_family_method(Body& body, const syntax::MemberExpr& method, const CallSite& call) {
  const std::optional<ExprId> family = read_family(body, *method.object);
  if (!family)
    return std::nullopt;
  const std::string_view name = body.text(method.object->span);
  if (call.callee != "contains") {
    body.environment
        .unknown(codes::unknown_member, method.member, fmt::format("a family has no method `{}`", call.callee),
                 {"contains"}, body.failed(*family))
        .with_note(fmt::format("it can be read as `{0}.contains(key)` and `len({0})`", name));
    return abandon_call(body, call.arguments, call.span);
  }
  if (!require_positional(body, call, 1, "key"))
    return body.invalid(call.span);
  const ExprId key =
      check_sought(body, *call.arguments.front().value, key_type(body, *family), fmt::format("a key of `{}`", name));
  return body.make(Op::FamilyContains, body.failed(key) ? ir::error_type : ir::bool_type, call.span, {*family, key});
}

std::optional<ExprId> check_family_keys(Body& body, const syntax::LoopHead& head) {
  const std::optional<ExprId> family = read_family(body, *std::get<syntax::ExprPtr>(head.over));
  if (!family)
    return std::nullopt;
  if (body.failed(*family))
    return family;
  require_one_name(body, head);
  return head.second ? body.invalid(body[*family].span) : keys_of(body, *family);
}

ExprId keys_of(const Body& body, ExprId family) {
  const TypeId key = key_type(body, family);
  const TypeId list = key == ir::error_type ? key : body.types.intern({.kind = TypeKind::List, .element = key});
  return body.make(Op::FamilyKeys, list, body[family].span, {family});
}

void require_one_name(const Body& body, const syntax::LoopHead& head) {
  if (head.second)
    body.error(codes::bad_loop, head.second->span, "a loop over a family takes one name, for the key");
}

std::optional<FamilyMember> check_creation(Body& body, const ModelInfo& owner, const syntax::Creation& creation) {
  std::optional<FamilyMember> member = check_member_of(body, owner, creation.member, Indexing::NewMember);
  if (member)
    member->arguments = check_model_arguments(
        body, body.context.models.at(body.program.components[member->family].model), creation.arguments, creation.span);
  else
    abandon_call(body, creation.arguments, creation.span);
  return member;
}

std::optional<FamilyMember> check_deletion(Body& body, const ModelInfo& owner, const syntax::Deletion& deletion) {
  return check_member_of(body, owner, deletion.member, Indexing::OneElement);
}

} // namespace devsc::check
