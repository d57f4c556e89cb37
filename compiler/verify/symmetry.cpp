#include "verify/symmetry.h"

#include <algorithm>
#include <numeric>

namespace devsc::verify {
namespace {

constexpr std::size_t most_orders = 5040;

/// As `entry_for`, where references must stay good.
template <class T>
T& lasting_entry(std::deque<T>& table, std::size_t id) {
  if (id >= table.size())
    table.resize(id + 1);
  return table[id];
}

} // namespace

Symmetry::Order Symmetry::identity() const {
  Order order(peers_.count);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

/// `no_id` if it is no name.
std::uint32_t Symmetry::peer_named(std::int64_t name) const {
  const auto found = std::ranges::find(peers_.names, name);
  return found == peers_.names.end() ? no_id : found - peers_.names.begin();
}

const Symmetry::Parts& Symmetry::parts_of(std::uint32_t local) {
  Parts& parts = lasting_entry(parts_, local);
  if (parts.shape != no_id)
    return parts;
  if (machine_.has_entries(local))
    throw Useless();
  const std::uint32_t model = machine_.simulation().component(machine_.component_of(local)).model;
  peers_.observed[model].cut(machine_.state_of(local), parts.stencil);
  parts.observed = observations_.intern(parts.stencil.bytes).first;
  peers_.named[model].cut(machine_.state_of(local), parts.stencil);
  std::string shape = parts.stencil.bytes;
  for (const Stencil::Hole& hole : parts.stencil.holes)
    shape += " " + std::to_string(hole.offset);
  shape += " " + std::to_string(parts.stencil.holes.size()) + " " + std::to_string(machine_.lifespan_of(local));
  parts.shape = shapes_.intern(shape).first;
  return parts;
}

/// Gives the state to the component, with each name replaced by that of the peer's new position.
Machine::Slot Symmetry::relabel(Machine::Slot slot, std::uint32_t component, const Order& positions) {
  const Parts& parts = parts_of(slot / 2);
  key_.clear();
  for (const Stencil::Hole& hole : parts.stencil.holes) {
    const std::uint32_t peer = peer_named(hole.value);
    key_.push_back(peer == no_id ? hole.value : peers_.names[positions[peer]]);
  }
  key_.insert(key_.end(), {parts.shape, component});
  const auto [labelling, is_new] = labellings_.intern(key_);
  if (is_new) {
    Stencil stencil = parts.stencil;
    for (std::size_t index = 0; index < stencil.holes.size(); ++index)
      stencil.holes[index].value = key_[index];
    std::string state;
    stencil.fill(state);
    labelled_.push_back(machine_.local_like(slot / 2, component, state));
  }
  return (2 * labelled_[labelling]) + (slot % 2);
}

Symmetry::Slots Symmetry::permute(std::span<const Machine::Slot> slots, const Order& order) {
  Order positions(order.size());
  for (std::uint32_t position = 0; position < order.size(); ++position)
    positions[order[position]] = position;
  Slots permuted(slots.size());
  for (std::uint32_t id = 0; id < slots.size(); ++id)
    permuted[id] =
        relabel(slots[id - peers_.first < peers_.count ? peers_.first + order[id - peers_.first] : id], id, positions);
  return permuted;
}

/// 0 for one that has none. No component has several, as it has no entries.
std::vector<std::uint32_t> Symmetry::clocks_by_component(std::span<const Machine::Slot> slots) const {
  std::vector<std::uint32_t> clocks(slots.size());
  for (std::uint32_t id = 0, clock = 0; id < slots.size(); ++id)
    clocks[id] = machine_.clock_count(slots[id]) > 0 ? ++clock : 0;
  return clocks;
}

Symmetry::Arrangement Symmetry::arrange(std::span<const Machine::Slot> slots, const Order& order,
                                        const std::vector<std::uint32_t>& clocks) {
  const Slots permuted = permute(slots, order);
  Arrangement arrangement{machine_.place_of(permuted), {0}};
  for (std::uint32_t id = 0; id < slots.size(); ++id)
    if (machine_.clock_count(permuted[id]) > 0)
      arrangement.clocks.push_back(
          clocks[id - peers_.first < peers_.count ? peers_.first + order[id - peers_.first] : id]);
  return arrangement;
}

/// Whether the two peers can trade places without changing the place.
bool Symmetry::are_alike(std::span<const Machine::Slot> slots, std::uint32_t a, std::uint32_t b) {
  if (parts_of(slots[peers_.first + a] / 2).shape != parts_of(slots[peers_.first + b] / 2).shape)
    return false;
  Order swap = identity();
  std::swap(swap[a], swap[b]);
  return permute(slots, swap) == permute(slots, identity());
}

/// Senders are due, and so have no clocks that would tell two alike ones apart.
std::vector<Symmetry::Arrangement> Symmetry::orders_of_senders(PlaceId place, std::span<const std::uint32_t> expired,
                                                               const Zone& moment) {
  Slots slots(machine_.slots(place).begin(), machine_.slots(place).end());
  const std::vector<std::uint32_t> clocks = clocks_by_component(slots);
  for (const std::uint32_t clock : expired)
    ++slots[std::ranges::find(clocks, clock) - clocks.begin()];
  Order senders;
  if (std::ranges::count_if(slots, [](Machine::Slot slot) { return Machine::is_due(slot); }) > 1) {
    machine_.choices().follow({});
    machine_.step(place, expired, moment, {}, [](const devs::Message&) {});
    for (const std::uint32_t sender : machine_.senders())
      if (sender - peers_.first < peers_.count)
        senders.push_back(sender - peers_.first);
  }
  std::vector<Order> kinds; // of senders that are alike
  std::vector<std::size_t> sequence;
  for (const std::uint32_t sender : senders) {
    const auto kind =
        std::ranges::find_if(kinds, [&](const Order& others) { return are_alike(slots, others[0], sender); });
    sequence.push_back(kind - kinds.begin());
    (kind == kinds.end() ? kinds.emplace_back() : *kind).push_back(sender);
  }
  std::ranges::sort(sequence);
  std::vector<Arrangement> arrangements;
  do {
    if (arrangements.size() == most_orders)
      throw Useless();
    Order order = identity();
    std::vector<std::size_t> used(kinds.size());
    for (std::size_t index = 0; index < senders.size(); ++index)
      order[senders[index]] = kinds[sequence[index]][used[sequence[index]]++];
    arrangements.push_back(arrange(slots, order, clocks));
  } while (std::ranges::next_permutation(sequence).found);
  return arrangements;
}

/// Any order would be right. This one mostly does not depend on the order that the peers had.
const Symmetry::Arrangement& Symmetry::sorted(PlaceId place) {
  Arrangement& arrangement = lasting_entry(sorted_, place);
  if (arrangement.place != no_id)
    return arrangement;
  const std::span<const Machine::Slot> slots = machine_.slots(place);
  // For each peer: where others name it, and then its own state with each name as its own or another's.
  std::vector<std::vector<std::int64_t>> keys(peers_.count, {0});
  for (std::uint32_t id = 0; id < slots.size(); ++id) {
    const Parts& parts = parts_of(slots[id] / 2);
    const std::uint32_t self = id - peers_.first < peers_.count ? id - peers_.first : no_id;
    if (self != no_id)
      keys[self].insert(keys[self].end(), {parts.shape, slots[id] % 2});
    for (const Stencil::Hole& hole : parts.stencil.holes) {
      const std::uint32_t peer = peer_named(hole.value);
      const std::array<std::int64_t, 3> where{self == no_id ? id : no_id, parts.shape,
                                              &hole - parts.stencil.holes.data()};
      if (peer != no_id)
        keys[peer][0] += hash_bytes(std::as_bytes(std::span(where)));
      if (self != no_id)
        keys[self].push_back(peer == no_id ? hole.value : INT64_MIN + (peer == self ? 0 : 1));
    }
  }
  Order order = identity();
  std::ranges::sort(order,
                    [&](std::uint32_t a, std::uint32_t b) { return std::tie(keys[a], a) < std::tie(keys[b], b); });
  return arrangement = arrange(slots, order, clocks_by_component(slots));
}

const std::vector<Symmetry::Run>& Symmetry::runs_of(PlaceId place) {
  std::optional<std::vector<Run>>& runs = lasting_entry(runs_, place);
  if (runs)
    return *runs;
  runs.emplace();
  const std::span<const Machine::Slot> slots = machine_.slots(place);
  const std::vector<std::uint32_t> clocks = clocks_by_component(slots);
  for (std::uint32_t peer = 1; peer < peers_.count; ++peer) {
    const std::uint32_t clock = clocks[peers_.first + peer];
    if (clock == 0 || !are_alike(slots, peer - 1, peer))
      continue;
    if (runs->empty() || runs->back().first + runs->back().count != clock)
      runs->push_back({clock - 1, 1});
    ++runs->back().count;
  }
  return *runs;
}

void Symmetry::sort_clocks(PlaceId place, Zone& zone) {
  origins_.resize(zone.size() - 1);
  std::iota(origins_.begin(), origins_.end(), 1);
  leads_.assign(zone.size(), 0);
  for (const auto [first, count] : runs_of(place)) {
    for (std::uint32_t clock = first; clock < first + count; ++clock)
      for (std::uint32_t other = 0; other < zone.size(); ++other)
        leads_[clock] += static_cast<double>(zone.at(clock, other)) - static_cast<double>(zone.at(other, clock));
    std::ranges::sort(std::span(origins_).subspan(first - 1, count), {},
                      [&](std::uint32_t clock) { return std::pair(leads_[clock], clock); });
  }
  if (std::ranges::is_sorted(origins_))
    return;
  std::swap(zone, unsorted_);
  zone.rearrange(unsorted_, origins_);
}

/// Invariants read no names, so it is enough to try each order of what they do read, with one state for each.
bool Symmetry::may_end_instant(PlaceId place) {
  Slots slots(machine_.slots(place).begin(), machine_.slots(place).end());
  std::vector<std::uint32_t> seen(slots.size());
  std::ranges::transform(slots, seen.begin(), [&](Machine::Slot slot) { return parts_of(slot / 2).observed; });
  const std::span<std::uint32_t> of_peers = std::span(seen).subspan(peers_.first, peers_.count);
  std::map<std::uint32_t, Slots> samples; // for each position
  for (std::uint32_t peer = 0; peer < peers_.count; ++peer)
    for (Slots& sample = samples[of_peers[peer]]; sample.size() < peers_.count;)
      sample.push_back(relabel(slots[peers_.first + peer], peers_.first + sample.size(), identity()));
  std::ranges::sort(of_peers);
  if (!tested_.intern(seen).second)
    return true;
  do {
    budget_.spend();
    for (std::uint32_t peer = 0; peer < peers_.count; ++peer)
      slots[peers_.first + peer] = samples[of_peers[peer]][peer];
    if (!machine_.may_end_instant(slots))
      return false;
  } while (std::ranges::next_permutation(of_peers).found);
  return true;
}

} // namespace devsc::verify
