#include "equations/jacobian.h"

#include "devs/limits.h"

namespace devs {

double Linker::add(const Node& node) {
  if (nodes_.size() == limits::stiff_entries)
    throw TooDense();
  nodes_.push_back(node);
  return link_to(unknowns() + nodes_.size() - 1);
}

void Linker::end_rate(double result) {
  const auto pass = [&](std::uint32_t number, double influence) {
    if (number < unknowns())
      entries_.push_back({row_, number, influence});
    else if (number != no_link)
      nodes_[number - unknowns()].influence += influence;
  };
  for (pass(number_of(result), 1); !nodes_.empty(); nodes_.pop_back()) {
    if (const Node& node = nodes_.back(); node.influence != 0) {
      pass(node.a, node.influence * node.a_slope);
      pass(node.b, node.influence * node.b_slope);
    }
  }
  if (entries_.size() > limits::stiff_entries)
    throw TooDense();
  ++row_;
}

Linker::Entries Linker::jacobian(System& system) {
  Linker linker(system.present());
  constexpr std::size_t usual_row = 4;
  linker.entries_.reserve(usual_row * system.size());
  Reals links = system.zeros();
  for (std::size_t i = 0; i < system.size(); ++i)
    links[i] = link_to(i);
  system.put(links.data());
  system.context.now = system.now;
  system.context.linker = &linker;
  system.info.linked_rates(&system.context, &system.component, nullptr);
  return std::move(linker.entries_);
}

} // namespace devs
