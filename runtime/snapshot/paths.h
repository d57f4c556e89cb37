#pragma once

// A path in a snapshot has two items for each step down from the top model: a name, and then the position in an array
// or the key in a family. The path of a family ends with its name and the position 0.

#include "kernel/context.h"
#include "kernel/network.h"
#include "snapshot/values.h"

#include <optional>

namespace devs {

/// False for a fixed family that another part of a split run has.
inline bool owns_family(const Network& network, const Group& family) {
  return !network.part || family.member != none || network.part->owns(vertex_of(FamilyVertex, family.first));
}

void pack_path(Packer& out, const Network& network, Place place);

class PathFinder {
public:
  explicit PathFinder(const Context& context) : context_(context), keys_(*context.pool) {}

  /// Nothing, with the path half read, if it leads into a family of another part. Throws Damage.
  std::optional<Place> component(Unpacker& in) { return find(in, false); }
  std::optional<Place> family(Unpacker& in) { return find(in, true); }

private:
  std::optional<Place> find(Unpacker& in, bool ends_at_family);

  const Context& context_;
  ValueUnpacker keys_;
};

} // namespace devs
