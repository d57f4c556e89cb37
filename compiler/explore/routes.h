#pragma once

#include "explore/network.h"

#include <vector>

namespace devsc::explore {

/// A way that a message may take through the hierarchy, to an input of an atomic component.
struct Route {
  Terminal from, to; ///< where the message chooses the element of an atomic model's port array, `to.index` is 0
  std::vector<const Link*> links;
};

struct Routes {
  std::vector<Route> routes;
  bool is_complete = true; ///< not if the network is not whole, or has too many
};

/// The top's inputs alone, or also the outputs of atomic components.
enum class Senders : std::uint8_t { Outside, All };

Routes find_routes(const ir::Program& program, const Network& network, Senders senders);

} // namespace devsc::explore
