#include "families/roll.h"

#include <algorithm>

namespace devs {

std::vector<std::uint32_t> Roll::members_of(const Family& family) const {
  std::vector<MemberIndex::Slot> slots;
  slots.reserve(family.index.size());
  std::ranges::copy_if(family.index.slots(), std::back_inserter(slots),
                       [](const MemberIndex::Slot& slot) { return slot.member != none; });
  const TypeInfo& type = family.index.key_type();
  std::ranges::sort(slots, [&](const MemberIndex::Slot& a, const MemberIndex::Slot& b) {
    if (family.index.has_plain_codes())
      return static_cast<std::int64_t>(a.code) < static_cast<std::int64_t>(b.code);
    return std::is_lt(compare_keys(type, network.members[a.member].key(type), network.members[b.member].key(type)));
  });
  std::vector<std::uint32_t> members(slots.size());
  std::ranges::transform(slots, members.begin(), &MemberIndex::Slot::member);
  return members;
}

std::vector<std::uint32_t> Roll::living_members() const {
  std::vector<std::uint32_t> living;
  for (std::uint32_t number = 0; number < network.members.size(); ++number)
    if (network.members[number].is_alive)
      living.push_back(number);
  std::ranges::sort(living, {}, [&](std::uint32_t number) { return network.members[number].serial; });
  return living;
}

} // namespace devs
