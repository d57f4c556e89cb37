#pragma once

// A path in a snapshot has two items for each step down from the top model: a name, and then the position in an array
// or the key in a family. The path of a family ends with its name and the position 0.

#include "kernel/context.h"
#include "kernel/network.h"
#include "snapshot/values.h"

#include <functional>
#include <optional>

namespace devs {

/// Tells whether a simulation holds the state of a fixed component, or of a fixed family and all within it. Where it is
/// empty, the simulation holds all.
using Ownership = std::function<bool(Place)>;

/// The place itself if it is fixed, and else its outermost family.
Place fixed_place_of(const Network& network, Place place);

void pack_path(Packer& out, const Network& network, Place place);

class PathFinder {
public:
  PathFinder(const Context& context, const Ownership& owns) : context_(context), owns_(owns), keys_(*context.pool) {}

  /// Nothing, with the path half read, if it leads into a family that is not owned. Throws Damage.
  std::optional<Place> component(Unpacker& in) { return find(in, false); }
  std::optional<Place> family(Unpacker& in) { return find(in, true); }
  bool owns(Place place) const { return !owns_ || owns_(fixed_place_of(*context_.network, place)); }

private:
  std::optional<Place> find(Unpacker& in, bool ends_at_family);

  const Context& context_;
  const Ownership& owns_;
  ValueUnpacker keys_;
};

} // namespace devs
