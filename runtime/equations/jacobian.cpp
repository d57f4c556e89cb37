#include "equations/jacobian.h"

#include "devs/limits.h"

namespace devs {

double Linker::add(const Node& node) {
  if (nodes_.size() == limits::stiff_entries)
    throw TooDense();
  nodes_.push_back(node);
  return std::bit_cast<double>(link_mark + (nodes_.size() - 1));
}

Linker::Entries Linker::jacobian(System& system) {
  Linker linker(system.pool);
  constexpr std::size_t usual_nodes = 8;
  linker.nodes_.reserve(std::min<std::size_t>(usual_nodes * system.size(), limits::stiff_entries));
  Reals links = system.zeros();
  for (std::size_t i = 0; i < system.size(); ++i)
    links[i] = linker.add({system.present()[i]});
  system.put(links.data());
  system.context.now = system.now;
  system.context.linker = &linker;
  system.info.linked_rates(&system.context, &system.component, links.data());
  return linker.sweep(links);
}

Linker::Entries Linker::sweep(const Reals& rates) {
  Entries entries(nodes_.get_allocator());
  entries.reserve(4 * rates.size());
  std::uint32_t first = rates.size(); // of the nodes that no earlier rate has used
  for (std::uint32_t row = 0; row < rates.size(); ++row) {
    const auto pass = [&](std::uint32_t node, double influence) {
      if (node < rates.size())
        entries.push_back({row, node, influence});
      else if (node != no_node)
        nodes_[node].influence += influence;
    };
    const std::uint32_t result = node_of(rates[row]);
    pass(result, 1);
    if (result == no_node || result < first)
      continue;
    for (std::uint32_t number = result + 1; number-- > first;) {
      if (const Node& node = nodes_[number]; node.influence != 0) {
        pass(node.a, node.influence * node.a_slope);
        pass(node.b, node.influence * node.b_slope);
      }
    }
    first = result + 1;
  }
  return entries;
}

} // namespace devs
