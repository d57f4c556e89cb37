#pragma once

#include "source/diagnostic.h"

namespace devsc::verify::codes {

inline constexpr source::Code outside_class{"outside-class"};

} // namespace devsc::verify::codes
