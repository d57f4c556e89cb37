#pragma once

#include "lsp/references.h"

namespace devsc::lsp {

/// The name at the offset. Throws host::Failure, with the reason, if there is none that can be renamed.
const NameUse& renamable_at(const Snapshot& snapshot, std::uint32_t offset);

/// The places at which to write `new_name`. Throws host::Failure, with the reason, unless the renamed files have no
/// new error and each name in them still stands for what it did.
Mentions plan_rename(const Workspace& workspace, const Snapshot& origin, std::uint32_t offset,
                     const std::string& new_name);

} // namespace devsc::lsp
