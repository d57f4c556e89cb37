#pragma once

#include "collections/value.h"
#include "families/member_index.h"
#include "kernel/network.h"
#include "kernel/recycler.h"
#include "kernel/statistics.h"

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace devs {

struct Family {
  /// Where the couplings from one output of every member start.
  struct Outlet {
    const Site* site;
    std::uint32_t port;
    std::int64_t index; ///< in a port array
    std::uint32_t node;
  };

  std::uint32_t group;   ///< `none` once the member that it lay in is deleted
  const TypeInfo* birth; ///< as in its declaration
  MemberIndex index;
  std::uint64_t made = 0;
  /// Whether its members need no `Interior`: they are atomic, with no invariants and no arrays of outputs.
  bool is_plain = false;
  std::vector<Outlet> outlets;
  std::vector<Observer> invariants; ///< that each member has
  Block* keys = nullptr;            ///< in order, if they have been asked for since the last change
  const TypeInfo* keys_type = nullptr;
};

/// What was made for a member and goes with it, apart from the members of its own families.
struct Interior {
  std::vector<std::uint32_t> groups;
  std::vector<Recycler::Loan> loans;
  std::vector<std::uint32_t> observers;
  std::vector<CoupledWatch> watches;
  std::vector<Value> values; ///< for a coupled member, the first is its `DeclarationInfo::birth`
};

/// The families of a network, and what their members consist of.
struct Roll {
  std::span<const std::uint32_t> groups_of(const Member& member) const {
    return member.interior == none ? std::span(&member.group, 1) : interiors[member.interior].groups;
  }

  /// Calls `visit(Place, Component&)` for the member's atomic components, in component order.
  template <class Visit>
  void for_each_component_of(const Member& member, Visit visit) const {
    for (const std::uint32_t number : groups_of(member))
      if (const Group& group = network.groups[number]; network.model_of(group).is_atomic)
        for (std::uint32_t element = 0; element < group.count; ++element)
          visit(Place{.group = number, .element = element}, network.record(group, element));
  }

  /// The members of a family, in the order of their keys.
  std::vector<std::uint32_t> members_of(const Family& family) const;
  /// Of all families, the oldest first.
  std::vector<std::uint32_t> living_members() const;

  Network& network;
  std::vector<Family> families;
  std::vector<Interior> interiors;
  /// By group and element, as in a `Selection`: an earlier place in `select` has a smaller number.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint64_t> selections;
};

} // namespace devs
