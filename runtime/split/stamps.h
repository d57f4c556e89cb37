#pragma once

// See kernel/part.h.

#include "kernel/part.h"

#include <string>

namespace devs {

/// Of what the part is doing. With `Phase::Rows`, of the row for an output that it is routing.
std::string stamp_of(const Part& part, Phase phase);
/// Every stamp of an earlier instant is less than this, and no other.
std::string stamp_before(Time time);

void append_position(const Context& context, const Component& component, std::string& out);

} // namespace devs
