#include "split/graph.h"

#include <algorithm>
#include <numeric>

namespace devs {

Graph::Graph(const Network& network, const Survey& survey) : network(network), survey(survey), starts_(RecordVertex) {
  for (std::uint32_t number = 0; number < network.groups.size(); ++number)
    starts_[FamilyVertex] += network.program.declarations[network.groups[number].declaration].birth ? 1 : 0;
  starts_[NodeVertex] = network.node_count;
  starts_[InstanceVertex] = network.instances.size();
  starts_[HubVertex] = survey.hubs.size();
  starts_.insert(starts_.end(), network.record_counts.begin(), network.record_counts.end());
  starts_.push_back(0);
  std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0U);
}

std::pair<std::uint32_t, std::uint32_t> Graph::reach_of(const Survey::Reach& reach, std::uint32_t element) const {
  const Group& group = network.groups[reach.group];
  const std::uint32_t model = network.program.declarations[group.declaration].model;
  const ModelInfo& info = network.program.models[model];
  if (info.is_atomic)
    return {starts_[RecordVertex + model] + group.first + element, 1};
  const std::uint32_t node = network.instances[group.first + element].first_node + reach.port;
  if (!(reach.port < info.inputs.size ? info.inputs[reach.port] : info.outputs[reach.port - info.inputs.size]).is_array)
    return {starts_[NodeVertex] + node, 1};
  return {starts_[NodeVertex] + network.nodes[node].first, network.nodes[node].last};
}

std::uint32_t Graph::weight_of_family(std::uint32_t family) const {
  return std::max(1U, family < survey.first_members.size() ? survey.first_members[family] : 0);
}

} // namespace devs
