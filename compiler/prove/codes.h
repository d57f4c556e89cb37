#pragma once

#include "source/diagnostic.h"

namespace devsc::prove::codes {

inline constexpr source::Code can_fail{"can-fail"};
inline constexpr source::Code unproved{"unproved"};

} // namespace devsc::prove::codes
