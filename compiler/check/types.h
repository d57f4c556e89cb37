#pragma once

#include "check/body.h"

namespace devsc::check {

/// Only at Site::FieldType, which is that of ports too, may the bounds of its ranges depend on parameters.
TypeId resolve_type(Body& body, const syntax::Type& type);

/// The type that a struct, enum or alias without type parameters declares.
TypeId type_of_symbol(const Environment& user, const Symbol& symbol, Span use);

/// Resolves the type arguments written for `name`, which needs `count`. Empty after an error.
std::optional<std::vector<TypeId>> resolve_type_arguments(Body& body, const syntax::NamedType& named,
                                                          std::size_t count);

/// Whether it is written with a type argument for each of `kinds`; if not, that is reported.
bool has_argument_count(const Body& body, const syntax::NamedType& named, const std::vector<ParameterKind>& kinds);

/// Reports a type that has no order. It is judged last, because a struct may be the key of a map among its own fields.
void require_key(const Environment& environment, TypeId key, Span span);

/// A list, heap, map or distribution, or the error type if there can be none of those parts.
TypeId compose(const Body& body, TypeKind kind, TypeId element, Span span, std::optional<TypeId> key = std::nullopt);

/// Whether the type, which is not interned yet, is small enough; if not, that is reported.
bool within_limit(const Environment& environment, const ir::Type& type, Span span);

} // namespace devsc::check
