#pragma once

// Values of enums with payloads, and optionals; see devs::StructForm.

#include "evaluate/value.h"

namespace devsc::evaluate {

/// What zero bytes are, as a value of the type.
Value blank(const ir::Types& types, ir::TypeId type);

/// Whether the field belongs to the variant that the struct's items name, or to every one. False if the tag is unknown.
bool is_in_use(const ir::Field& field, const Value::Items& items);

/// The struct of these items, with a blank for each that is not in use.
Value struct_of(const ir::Types& types, ir::TypeId type, Value::Items items);

} // namespace devsc::evaluate
