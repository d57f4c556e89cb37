#pragma once

#include "lsp/snapshot.h"

namespace devsc::lsp {

/// What the call around the cursor takes.
struct Signature {
  std::string label;
  std::string doc;
  std::vector<std::string> parameters; ///< each a part of the label
  std::size_t active = 0;              ///< the one whose argument the cursor is in
};

/// Empty unless the cursor is among the arguments of something with declared parameters.
std::optional<Signature> signature_at(const Snapshot& snapshot, std::uint32_t offset);

} // namespace devsc::lsp
