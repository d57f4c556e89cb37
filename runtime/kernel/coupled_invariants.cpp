#include "kernel/coupled_invariants.h"

#include <algorithm>

namespace devs {

CoupledInvariants::CoupledInvariants(Network& network)
    : network_(network), readers_(network.component_count), is_in_doubt_(network.invariants.size()) {
  doubt_all();
}

void CoupledInvariants::doubt_all() {
  for (std::uint32_t invariant = 0; invariant < is_in_doubt_.size(); ++invariant)
    doubt(invariant);
}

void CoupledInvariants::check(Context& context) {
  context.current = nullptr;
  std::ranges::sort(in_doubt_);
  for (const std::uint32_t number : in_doubt_) {
    const CoupledInvariant& invariant = network_.invariants[number];
    context.instance = invariant.instance;
    invariant.check(&context, context.environments + invariant.environment);
    for (const Component* component : network_.read_by_invariant) {
      std::vector<std::uint32_t>& readers = readers_[component->id];
      if (const auto place = std::ranges::lower_bound(readers, number); place == readers.end() || *place != number)
        readers.insert(place, number);
    }
    network_.read_by_invariant.clear();
  }
  for (const std::uint32_t number : in_doubt_)
    is_in_doubt_[number] = false;
  in_doubt_.clear();
}

} // namespace devs
