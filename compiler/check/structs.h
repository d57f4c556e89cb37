#pragma once

#include "check/body.h"

namespace devsc::check {

TypeId struct_type(const Environment& user, const Symbol& symbol, const std::vector<TypeId>& arguments, Span use);

/// Null, with an error, if the struct's own definition is waiting for this use.
const StructInfo* struct_info(const Body& body, TypeId type, Span use);

/// The value that a field or variable of the type has when none is written.
ExprId start_value(Body& body, TypeId type, Span span, const std::string& destination);

} // namespace devsc::check
