#include "kernel/selector.h"

#include <algorithm>

namespace devs {

bool Selector::is_needed(const ProgramInfo& program) {
  return program.models[0].is_classic || std::ranges::any_of(program.models, [](const ModelInfo& model) {
           return model.is_classic && !model.is_atomic;
         });
}

Selector::Selector(const Network& network)
    : rank_by_id_(network.component_count, none), levels_(network.instances.size()),
      instance_is_ranked_(network.instances.size()), due_(network.component_count) {
  Selections selections(network.instances.size());
  for (const Selection& selection : network.selections)
    selections[network.groups[selection.group].owner].push_back(selection);
  ranked_.reserve(network.component_count);
  rank_element(network, selections, network.groups[0], 0);
}

void Selector::rank_children(const Network& network, const Selections& selections, std::uint32_t instance) {
  std::vector<Selection> order;
  for (std::uint32_t group = network.instances[instance].last_group; group != none;
       group = network.groups[group].previous)
    order.push_back({.group = group, .element = none});
  std::ranges::reverse(order);
  order.insert(order.begin(), selections[instance].begin(), selections[instance].end());

  for (const auto [number, element] : order) {
    const Group& group = network.groups[number];
    const std::uint32_t end = element == none ? group.count : element + 1;
    for (std::uint32_t at = element == none ? 0 : element; at < end; ++at)
      rank_element(network, selections, group, at);
  }
}

/// A child that is named again keeps its first place.
void Selector::rank_element(const Network& network, const Selections& selections, const Group& group,
                            std::uint32_t element) {
  const ModelInfo& model = network.model_of(group);
  if (model.is_atomic) {
    if (std::uint32_t& rank = rank_by_id_[group.first_id + element]; rank == none) {
      rank = static_cast<std::uint32_t>(ranked_.size());
      ranked_.push_back({.component = &network.record(group, element), .parent = group.owner});
    }
  } else if (const std::uint32_t instance = group.first + element; !instance_is_ranked_[instance]) {
    instance_is_ranked_[instance] = true;
    rank_children(network, selections, instance);
    levels_[instance] = {
        .parent = group.owner, .end = static_cast<std::uint32_t>(ranked_.size()), .is_classic = model.is_classic};
  }
}

Component** Selector::choose(Component** out) const {
  for (std::uint32_t rank = due_.first_from(0); rank != RankSet::no_member;) {
    const Ranked& chosen = ranked_[rank];
    chosen.component->flags |= Component::imminent;
    *out++ = chosen.component;
    rank = due_.first_from(rank + 1);
    for (std::uint32_t holder = chosen.parent; rank != RankSet::no_member;
         rank = due_.first_from(levels_[holder].end)) {
      while (levels_[holder].end <= rank)
        holder = levels_[holder].parent;
      if (!levels_[holder].is_classic)
        break;
    }
  }
  return out;
}

} // namespace devs
