#pragma once

// A transition may take a collection out of a field that it will assign again, to change it with no copy. If it fails
// in between, the report of the fault must not show that field as empty.

#include "devs/type_info.h"

namespace devs {

/// Stands in for what was taken. It counts no references.
extern const Block block_in_use;

} // namespace devs
