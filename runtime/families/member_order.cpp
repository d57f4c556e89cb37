#include "families/member_order.h"
#include "collections/ordered_bytes.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace devs {
namespace {

/// Component order, except that the children of a classic model are in the order of its `select`.
struct SelectOrder {
  bool operator()(Place a, Place b) const {
    std::tie(a, b) = roll->network.siblings(a, b);
    const std::uint64_t first = selection_of(a), second = selection_of(b);
    return first != second ? first < second : roll->network.precedes(a, b);
  }

  std::uint64_t selection_of(Place place) const {
    const Group& group = roll->network.groups[place.group];
    const std::uint32_t named = roll->network.is_member(group) ? group.previous : place.group;
    std::uint64_t earliest = UINT64_MAX;
    for (const std::uint32_t element : {place.element, none})
      if (const auto found = roll->selections.find({named, element}); found != roll->selections.end())
        earliest = std::min(earliest, found->second);
    return earliest;
  }

  const Roll* roll;
};

/// Chooses as a `Selector` does, but keeps the components that are due in a tree, since they have no fixed numbers.
class TreeSelector final : public MemberSelector {
public:
  explicit TreeSelector(const Roll& roll) : network_(roll.network), due_(SelectOrder{&roll}) {}

  bool any_due() const override { return !due_.empty(); }

  void set_due(const Component& component, bool is_due) override {
    if (is_due)
      due_.insert(network_.place_of(component.id));
    else
      due_.erase(network_.place_of(component.id));
  }

  Component** choose(Component** out) const override {
    for (auto next = due_.begin(); next != due_.end();) {
      const Place chosen = *next++;
      *out = &network_.record(chosen);
      (*out++)->flags |= Component::imminent;
      while (next != due_.end()) {
        const Group& child = network_.groups[network_.siblings(chosen, *next).first.group];
        const Place holder = network_.place_of_instance(child.owner);
        if (!network_.model_of(network_.groups[holder.group]).is_classic)
          break;
        next = due_.upper_bound(holder);
      }
    }
    return out;
  }

private:
  const Network& network_;
  std::set<Place, SelectOrder> due_;
};

} // namespace

void MemberSorter::sort(const Roll& roll, std::span<Component*> components) {
  const Network& network = roll.network;
  entries_.clear();
  for (Component* component : components) {
    Entry& entry = entries_.emplace_back(Entry{.component = component, .family = none});
    std::uint32_t outermost = network.member_of(component->id);
    if (outermost == none)
      continue;
    while (network.members[outermost].parent != none)
      outermost = network.members[outermost].parent;
    const Member& member = network.members[outermost];
    if (const MemberIndex& index = roll.families[member.family].index; index.has_plain_codes()) {
      entry.family = member.family;
      entry.code = load_integer(index.key_type(), &member.small_key);
    }
  }
  const auto precedes = [&](const Entry& a, const Entry& b) {
    if (a.family != none && a.family == b.family && a.code != b.code)
      return a.code < b.code;
    return network.precedes(a.component->id, b.component->id);
  };
  if (std::ranges::is_sorted(entries_, precedes))
    return;
  std::ranges::sort(entries_, precedes);
  std::ranges::transform(entries_, components.begin(), &Entry::component);
}

std::uint32_t append_position(const Network& network, Place place, std::string& bytes) {
  const Group& group = network.groups[place.group];
  const bool is_outermost = network.member_of_instance(group.owner) == none;
  const std::uint32_t next_fixed = is_outermost
                                       ? network.groups[group.previous].first_id
                                       : append_position(network, network.place_of_instance(group.owner), bytes);
  append_ordered(bytes, is_outermost ? group.previous : group.ordinal);
  if (network.is_member(group)) {
    const Member& member = network.members[group.member];
    const TypeInfo& type = network.program.declarations[group.declaration].key();
    append_ordered(bytes, type, member.key(type));
    append_ordered(bytes, member.serial);
  } else {
    append_ordered(bytes, place.element);
  }
  return next_fixed;
}

std::unique_ptr<MemberSelector> make_member_selector(const Roll& roll) { return std::make_unique<TreeSelector>(roll); }

} // namespace devs
