#include "kernel/selector.h"

#include <algorithm>

namespace devs {

bool Selector::is_needed(const ProgramInfo& program) {
  return program.models[0].is_classic || std::ranges::any_of(program.models, [](const ModelInfo& model) {
           return model.is_classic && !model.is_atomic;
         });
}

Selector::Selector(const Network& network)
    : position_by_id_(network.component_count, none), levels_(network.instances.size()),
      instance_is_in_line_(network.instances.size()), due_(network.component_count) {
  Selections selections(network.instances.size());
  for (const Selection& selection : network.selections)
    selections[network.groups[selection.group].owner].push_back(selection);
  line_.reserve(network.component_count);
  line_up_element(network, selections, network.groups[0], 0);
}

void Selector::line_up_children(const Network& network, const Selections& selections, std::uint32_t instance) {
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
      line_up_element(network, selections, group, at);
  }
}

/// A child that is named again keeps its first place.
void Selector::line_up_element(const Network& network, const Selections& selections, const Group& group,
                               std::uint32_t element) {
  const ModelInfo& model = network.model_of(group);
  if (model.is_atomic) {
    if (std::uint32_t& position = position_by_id_[group.first_id + element]; position == none) {
      position = static_cast<std::uint32_t>(line_.size());
      line_.push_back({.component = &network.record(group, element), .parent = group.owner});
    }
  } else if (const std::uint32_t instance = group.first + element; !instance_is_in_line_[instance]) {
    instance_is_in_line_[instance] = true;
    line_up_children(network, selections, instance);
    levels_[instance] = {
        .parent = group.owner, .end = static_cast<std::uint32_t>(line_.size()), .is_classic = model.is_classic};
  }
}

Component** Selector::choose(Component** out) const {
  for (std::uint32_t position = due_.first_from(0); position != NumberSet::no_member;) {
    const InLine& chosen = line_[position];
    chosen.component->flags |= Component::imminent;
    *out++ = chosen.component;
    position = due_.first_from(position + 1);
    for (std::uint32_t holder = chosen.parent; position != NumberSet::no_member;
         position = due_.first_from(levels_[holder].end)) {
      while (levels_[holder].end <= position)
        holder = levels_[holder].parent;
      if (!levels_[holder].is_classic)
        break;
    }
  }
  return out;
}

} // namespace devs
