#pragma once

#include "check/context.h"

namespace devsc::check {

/// All that `check` does, in a context that the caller keeps. Gives the main file's module.
const Module& run_passes(Context& context, source::FileId main);

} // namespace devsc::check
