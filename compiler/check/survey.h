#pragma once

#include "check/context.h"

namespace devsc::check {

/// Checks the module's generic declarations with stand-ins for their type arguments, so that the names in them are
/// recorded even if nothing uses them. Reports nothing.
void survey_generics(Context& context, const Module& module);

} // namespace devsc::check
