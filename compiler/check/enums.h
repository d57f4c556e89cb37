#pragma once

#include "check/body.h"

namespace devsc::check {

/// `name` is null for an inline enum.
TypeId enum_type(const Environment& environment, const syntax::Name* name, const std::vector<syntax::Name>& variants);

/// Makes the variants that a declaration brings visible by their bare names.
void enter_variants(Module& module, const Symbol& symbol);

/// Empty unless `type` is an enum with that variant.
std::optional<ExprId> variant_of(const Body& body, TypeId type, const syntax::Name& name, Span span);
ExprId require_variant(const Body& body, TypeId type, const syntax::Name& name, Span span);

/// A variant where no enum is expected: it must belong to just one of the nearest enums. Empty if to none.
std::optional<ExprId> bare_variant(const Body& body, const syntax::Name& name);

/// Whether any enum of the program, or one that an error hides, may have the variant.
bool may_be_variant(const Context& context, const std::string& name);

} // namespace devsc::check
