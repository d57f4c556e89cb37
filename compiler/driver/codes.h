#pragma once

#include "source/diagnostic.h"

namespace devsc::driver::codes {

inline constexpr source::Code no_top_model{"no-top-model"};
inline constexpr source::Code undefined_extern{"undefined-extern"};

} // namespace devsc::driver::codes
