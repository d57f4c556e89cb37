#pragma once

#include "check/body.h"

namespace devsc::check {

/// Makes a value fit to be stored in `destination`, which is named as in "field `level`": widens ints, makes constant
/// distributions and checks ranges.
ExprId convert(Body& body, ExprId value, TypeId type, const std::string& destination);

/// Adds to a diagnostic how a value of another type is usually turned into one of `wanted`.
void suggest_conversion(const Body& body, Diagnostic& diagnostic, ExprId value, TypeId wanted);

/// Whether any value of `from` converts, however it is made, provided that it is within the ranges of `to`.
bool converts_when_run(const ir::Types& types, TypeId from, TypeId to);

} // namespace devsc::check
