#include "kernel/component_order.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace devs {
namespace {

/// A model's records lie side by side in component order, so a list of one model can be judged without reading them.
bool is_in_order(std::span<Component* const> components) {
  return components.size() <= 1 ||
         (components.front()->model == components.back()->model && std::ranges::is_sorted(components)) ||
         std::ranges::is_sorted(components, {}, &Component::id);
}

} // namespace

void ComponentSorter::sort(std::span<Component*> components) {
  if (is_in_order(components))
    return;
  constexpr std::size_t few = 96;
  if (components.size() <= few) {
    std::ranges::sort(components, {}, &Component::id);
    return;
  }

  keyed_.resize(components.size());
  spare_.resize(components.size());
  std::uint32_t all_bits = 0;
  std::ranges::transform(components, keyed_.begin(), [&](Component* component) {
    all_bits |= component->id;
    return Keyed{.id = component->id, .component = component};
  });
  constexpr unsigned radix_bits = 10, radix = 1U << radix_bits;
  for (unsigned shift = 0; all_bits != 0; shift += radix_bits, all_bits >>= radix_bits) {
    std::array<std::uint32_t, radix> starts{};
    for (const Keyed& entry : keyed_)
      ++starts[(entry.id >> shift) % radix];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Keyed& entry : keyed_)
      spare_[starts[(entry.id >> shift) % radix]++] = entry;
    keyed_.swap(spare_);
  }
  std::ranges::transform(keyed_, components.begin(), &Keyed::component);
}

} // namespace devs
