#pragma once

#include "check/context.h"

namespace devsc::check {

/// Works out what each function does, itself or through others, and reports what is done where it is not allowed.
/// Every body must have been checked.
void check_effects(Context& context);

/// Works out again what each function does, in a program that has gained code.
void infer_effects(ir::Program& program);

} // namespace devsc::check
