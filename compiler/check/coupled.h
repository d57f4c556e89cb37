#pragma once

#include "check/body.h"

namespace devsc::check {

/// Declares the model's ports and its body.
void define_coupled(const ModelInfo& info, const syntax::Coupled& coupled);

} // namespace devsc::check
