#pragma once

#include "evaluate/value.h"

#include <cstddef>
#include <span>

namespace devsc::evaluate {

/// Calls the function of devs/natives.h that has this number, on wholly known values. Throws devs::natives::Refusal.
Value call_native(std::size_t number, std::span<const Value> arguments);

} // namespace devsc::evaluate
