#pragma once

#include "devs/abi.h"

#include <cstdint>
#include <span>
#include <vector>

namespace devs {

/// Sorts lists into component order, in time linear in their length.
class ComponentSorter {
public:
  void sort(std::span<Component*> components);

private:
  struct Keyed {
    std::uint32_t id;
    Component* component;
  };

  std::vector<Keyed> keyed_, spare_;
};

} // namespace devs
