#pragma once

#include "base/suggest.h"

namespace devsc::source {

/// For "did you mean". The simulator suggests names too, so the code is the runtime's.
using devs::closest_name;

} // namespace devsc::source
