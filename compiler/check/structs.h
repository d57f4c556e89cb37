#pragma once

#include "check/body.h"
#include <span>

namespace devsc::check {

/// Whether it declares a struct, or an enum with payloads, which is one to all but the modeller.
bool is_struct(const Symbol& symbol);
std::span<const syntax::Name> type_parameters_of(const Symbol& type);

TypeId struct_type(const Environment& user, const Symbol& symbol, const std::vector<TypeId>& arguments, Span use);

/// Null, with an error, if the struct's own definition is waiting for this use.
const StructInfo* struct_info(const Body& body, TypeId type, Span use);

/// Those of one variant, or with ir::every_variant those of a plain struct.
std::vector<Slot> fields_of(const ir::Types& types, TypeId type, const StructInfo& info, std::uint32_t variant);

/// The value that a field or variable of the type has when none is written.
ExprId start_value(Body& body, TypeId type, Span span, const std::string& destination);

} // namespace devsc::check
