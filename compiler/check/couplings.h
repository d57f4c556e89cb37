#pragma once

#include "check/body.h"

namespace devsc::check {

/// Adds one statement for each receiver.
void check_coupling(Body& body, const ModelInfo& owner, const syntax::Coupling& coupling, Span span, ir::Block& into);

/// Reports each delay in a classic model, or in one below it.
void check_classic_delays(const Context& context);

} // namespace devsc::check
