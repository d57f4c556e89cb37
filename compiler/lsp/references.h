#pragma once

#include "lsp/workspace.h"

namespace devsc::lsp {

/// A span in terms that hold across snapshots: a real path and an offset.
using Place = std::pair<host::Path, std::uint32_t>;

struct Mention {
  SnapshotPtr snapshot;
  Span span;
  bool is_definition = false;
};

using Mentions = std::map<Place, Mention>;

inline Place place_of(const Snapshot& snapshot, Span span) { return {snapshot.real_path(span.file), span.begin}; }

/// Everywhere that these snapshots mention what `name`, of `origin`, stands for.
///
/// A name in a generic declaration may stand for several things, as `job.id` does for the `id` of each struct that it
/// is used with. Those must keep one name, so they count as one.
Mentions find_mentions(const Snapshot& origin, const NameUse& name, const std::vector<SnapshotPtr>& snapshots);

} // namespace devsc::lsp
