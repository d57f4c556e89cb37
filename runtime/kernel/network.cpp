#include "kernel/network.h"

#include <algorithm>

namespace devs {

Network::Network(const ProgramInfo& program)
    : program(program), record_pages(program.models.size), records(program.models.size),
      record_counts(program.models.size) {}

Component& Network::record(const Group& group, std::uint32_t element) const {
  const std::uint32_t model = program.declarations[group.declaration].model;
  return *reinterpret_cast<Component*>(records[model] +
                                       (std::size_t{group.first + element} * program.models[model].record_size));
}

const Group& Network::group_of(std::uint32_t id) const {
  const auto after =
      std::ranges::upper_bound(atomic_groups, id, {}, [&](std::uint32_t group) { return groups[group].first_id; });
  return groups[*(after - 1)];
}

Component& Network::component(std::uint32_t id) const {
  const Group& group = group_of(id);
  return record(group, id - group.first_id);
}

void Network::indices(const Group& group, std::uint32_t element, std::span<std::int64_t> out) const {
  for (std::size_t dimension = out.size(); dimension-- > 0;) {
    const IndexRange& range = ranges[group.ranges + dimension];
    const auto count = static_cast<std::uint32_t>(range.count);
    out[dimension] = range.low + (element < count ? element : element % count);
    element = element < count ? 0 : element / count;
  }
}

std::string Network::element_path(const Group& group, std::uint32_t element) const {
  const DeclarationInfo& declaration = program.declarations[group.declaration];
  std::string text = group.owner == none ? "" : instance_path(group.owner) + ".";
  text += declaration.name;
  std::vector<std::int64_t> at(declaration.rank);
  indices(group, element, at);
  for (std::size_t dimension = 0; dimension < at.size(); ++dimension)
    text += (dimension == 0 ? "[" : ",") + std::to_string(at[dimension]);
  if (!at.empty())
    text += "]";
  return text;
}

std::string Network::path(const Component& component) const {
  const Group& group = group_of(component.id);
  return element_path(group, component.id - group.first_id);
}

std::string Network::instance_path(std::uint32_t instance) const {
  if (instances.size() == 0)
    return program.models[0].name;
  const Group& group = groups[instances[instance].group];
  return element_path(group, instance - group.first);
}

} // namespace devs
