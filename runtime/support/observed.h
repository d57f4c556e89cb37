#pragma once

#include "kernel/network.h"
#include "kernel/violation.h"

#include <string>

namespace devs {

/// For an observer that names a component, which the owner's parameters may have left out.
inline const Group& observed_group(const Network& network, const Site* site, std::uint32_t owner,
                                   std::uint32_t declaration) {
  const std::uint32_t number = network.find_group(owner, declaration);
  if (number == none)
    throw Violation(site, network.instance_path(owner) + " has no component `" +
                              network.program.declarations[declaration].name + "` with these parameters");
  return network.groups[number];
}

} // namespace devs
