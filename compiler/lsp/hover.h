#pragma once

#include "lsp/snapshot.h"

namespace devsc::lsp {

struct Hover {
  Span span;
  std::string declaration; ///< in the language's own syntax
  std::string doc;
};

std::optional<Hover> hover_at(const Snapshot& snapshot, std::uint32_t offset);

} // namespace devsc::lsp
