#pragma once

#include "check/variants.h"

/// The names that a pattern gives to the fields of a payload.
namespace devsc::check {

struct PayloadNames {
  Body::Locals locals;
  std::vector<ExprId> values; ///< one for each
};

/// Declares the names that the alternatives of one arm bind, in a scope that has ended by the time it returns.
/// `variants` has the variant of each pattern, and `subject` makes a new expression for the value that is matched.
PayloadNames bind_payloads(Body& body, TypeId type, const std::vector<syntax::Pattern>& patterns,
                           const std::vector<Variant>& variants, const std::function<ExprId()>& subject);

} // namespace devsc::check
