#pragma once

#include "check/body.h"

/// Enums, and finding their variants. The *tag* of a plain enum is the enum itself; see devs::StructForm for the
/// others.
namespace devsc::check {

/// `name` is null for an inline enum.
TypeId enum_type(const Environment& environment, const syntax::Name* name, const std::vector<syntax::Name>& variants);
TypeId tag_type(const Symbol& declared_enum);
TypeId tag_of(const ir::Types& types, TypeId type);

/// Makes the variants that a declaration brings visible by their bare names.
void enter_variants(Module& module, const Symbol& symbol);

struct Variant {
  TypeId tag = ir::error_type; ///< the error type after an error, which has been reported
  std::uint32_t index = 0;
  std::optional<TypeId> type; ///< of the whole enum, where an alias has settled its type arguments
};

/// Empty unless `type` is an enum, or the tag of one, with that variant.
std::optional<Variant> variant_of(const Body& body, TypeId type, const syntax::Name& name);
Variant require_variant(const Body& body, TypeId type, const syntax::Name& name);

/// A variant where no enum is expected: it must belong to just one of the nearest enums. Empty if to none.
std::optional<Variant> bare_variant(const Body& body, const syntax::Name& name);
/// The tags of those nearest enums.
std::set<TypeId> nearest_enums(const Body& body, const std::string& variant);
/// `Color.red`, `lib.Color.red` or `lib.red`. Empty if the expression is something else.
std::optional<Variant> qualified_variant(const Body& body, const syntax::MemberExpr& member);

/// The variant of `type` that a pattern, or the right side of `is`, names.
Variant check_variant_name(const Body& body, TypeId type, const syntax::Expr& written);

/// The plain enum that the expression names, as in `for k in Kind`; the error type if it names another type.
std::optional<TypeId> named_enum(const Body& body, const syntax::Expr& expr);

/// Whether any enum of the program, or one that an error hides, may have the variant.
bool may_be_variant(const Context& context, const std::string& name);

} // namespace devsc::check
