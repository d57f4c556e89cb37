#pragma once

#include "check/body.h"

namespace devsc::check {

bool is_number(TypeKind kind);
bool can_be_drawn(TypeId type);

/// The types between its angle brackets.
std::vector<TypeId> parts_of(const ir::Type& type);

/// Bools cannot be compared with `<`, but they can be keys.
enum class BoolOrder : std::uint8_t { None, FalseFirst };
bool is_ordered(const ir::Types& types, TypeId type, BoolOrder bools);

/// `int` for a range; any other type as it is.
TypeId computed_type(const ir::Types& types, TypeId type);
/// With `int` for each range at any depth.
TypeId without_ranges(const Body& body, TypeId type, Span span);

bool has_parameter_bounds(const ir::Types& types, TypeId type);
/// With `int` for each range that depends on parameters: the type as it is seen from outside the model.
TypeId without_parameter_bounds(const Body& body, TypeId type, Span span);

/// The type that values of both may become, if any.
std::optional<TypeId> common_type(const Body& body, TypeId a, TypeId b, Span span);

/// T for `T?`; any other type as it is.
TypeId held_type(const ir::Types& types, TypeId type);
Hint held_hint(const ir::Types& types, Hint hint);

/// What a plain value that stands for `hint` should be: what an optional holds and a distribution gives, or else
/// `hint`.
Hint plain_hint(const ir::Types& types, Hint hint);

} // namespace devsc::check
