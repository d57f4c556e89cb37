#pragma once

#include "collections/pages.h"
#include "devs/abi.h"
#include "devs/routes.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace devs {

/// What can affect what in a fixed network. It is learnt by running the bodies of the coupled models without starting
/// any component, which takes little memory, and tells how a run can be split.
struct Survey {
  /// One way in which a message can go, or a coupling's need of a family.
  struct Link {
    const Site* site;
    Vertex from, to;
    Time least_delay; ///< `undelayed`; or 0 if no positive one is known
  };

  /// Some elements of a group, and a port if they are instances.
  struct Reach {
    std::uint32_t group, element, count, port;

    auto operator<=>(const Reach&) const = default;
  };

  struct Hub {
    Reach reach;
    Time least_delay; ///< of the links to it, which all have one with the same sign
    const Site* site;
  };

  struct Tie {
    const Site* site;
    std::uint32_t instance;
  };

  Vertex hub_of(Reach reach, Time least_delay) {
    const auto [entry, is_new] = hub_numbers.try_emplace({reach, std::clamp<Time>(least_delay, -1, 1)}, hubs.size());
    if (is_new)
      hubs.push_back({.reach = reach});
    return vertex_of(HubVertex, entry->second);
  }

  PagedArray<Link> links;
  std::vector<Hub> hubs;
  std::map<std::pair<Reach, Time>, std::uint32_t> hub_numbers; ///< by reach and sign
  std::vector<Tie> ties;
  std::vector<std::uint32_t> first_members; ///< by family: how many it has; may be too short
};

} // namespace devs
