#pragma once

#include "check/arguments.h"
#include "check/enums.h"

/// Making the values of enums, and telling their variants apart.
namespace devsc::check {

/// The fields of its payload as they are written; null for a variant of a plain enum.
const std::vector<syntax::Field>* payload_of(const Context& context, const Variant& variant);

/// Whether the enum, or the one that has this tag, has a variant of that name with a payload.
bool has_payload(const Body& body, TypeId type, const std::string& variant);
/// The same for any of the nearest enums that have such a variant.
bool names_a_payload(const Body& body, const std::string& variant);

/// A variant that is written without parentheses.
ExprId make_variant(Body& body, const Variant& variant, Span span, Hint hint);
ExprId make_variant(Body& body, const Variant& variant, CallSite call, Hint hint);

/// That the enum `subject`, with payloads or without, has this variant.
ExprId test_variant(const Body& body, ExprId subject, const Variant& variant, Span span);
ExprId check_is(Body& body, const syntax::IsExpr& is, Span span);

} // namespace devsc::check
