#pragma once

// The orders of components in a network with families, where ids say nothing about them.

#include "families/roll.h"
#include "kernel/population.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace devs {

/// Sorts lists into component order.
class MemberSorter {
public:
  void sort(const Roll& roll, std::span<Component*> components);

private:
  /// Two components that lie in different members of one fixed family with plain codes can be judged by those alone.
  struct Entry {
    Component* component;
    std::uint32_t family;
    std::int64_t code;
  };

  std::vector<Entry> entries_;
};

/// See `Population::locate`.
std::uint32_t append_position(const Network& network, Place place, std::string& bytes);

std::unique_ptr<MemberSelector> make_member_selector(const Roll& roll);

} // namespace devs
