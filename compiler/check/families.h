#pragma once

#include "check/arguments.h"
#include "check/components.h"

/// What code can ask of a family, and how it names the members that it makes and deletes.
namespace devsc::check {

// These are empty unless their subject is a family.
std::optional<ExprId> check_family_size(Body& body, const syntax::Expr& family, Span span);
std::optional<ExprId> check_family_method(Body& body, const syntax::MemberExpr& method, const CallSite& call);
std::optional<ExprId> check_family_keys(Body& body, const syntax::LoopHead& head);

/// The list of the keys of the family that `reach_family` has given.
ExprId keys_of(const Body& body, ExprId family);

/// Reports a second name in a loop over a family.
void require_one_name(const Body& body, const syntax::LoopHead& head);

struct FamilyMember {
  ir::ComponentId family{};
  ExprId key{};
  ModelArguments arguments; ///< of a new one
};

// These are empty after an error.
std::optional<FamilyMember> check_creation(Body& body, const ModelInfo& owner, const syntax::Creation& creation);
std::optional<FamilyMember> check_deletion(Body& body, const ModelInfo& owner, const syntax::Deletion& deletion);

} // namespace devsc::check
