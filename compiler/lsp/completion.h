#pragma once

#include "lsp/scope.h"

namespace devsc::lsp {

/// What may be written at the offset, likeliest first. The editor picks those that match the letters typed so far.
Meanings complete(const Snapshot& snapshot, std::uint32_t offset);

} // namespace devsc::lsp
