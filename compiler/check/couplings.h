#pragma once

#include "check/body.h"

namespace devsc::check {

/// Adds one statement for each receiver.
void check_coupling(Body& body, const ModelInfo& owner, const syntax::Coupling& coupling, Span span, ir::Block& into);

} // namespace devsc::check
