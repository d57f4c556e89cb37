#include "kernel/builder.h"

#include "collections/value.h"
#include "devs/limits.h"
#include "kernel/flatten.h"
#include "random/stream.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>

namespace devs {
namespace {

[[noreturn]] void refuse_network(std::int64_t limit, const char* things) {
  throw LimitReached("the network would have more than " + std::to_string(limit) + " " + things);
}

/// Stops growing just past the limit, so that it cannot overflow.
std::int64_t element_count(std::span<const IndexRange> ranges) {
  constexpr std::int64_t too_many = limits::components + 1;
  std::int64_t count = 1;
  for (const IndexRange& range : ranges)
    count = std::min(count * std::min(range.count, too_many), too_many);
  return count;
}

std::uint64_t key_of_name(std::uint64_t key, std::string_view name) {
  for (const char byte : name)
    key = derive_key(key, static_cast<unsigned char>(byte));
  return derive_key(key, '.');
}

} // namespace

Builder::Builder(Network& network, std::uint64_t stream_key)
    : network_(network), root_key_(stream_key), last_environments_(network.program.route_kinds.size, none) {
  edges_.extend(1);
}

void Builder::refuse_edges() { refuse_network(limits::routes, "couplings"); }

std::uint32_t Builder::add_nodes(std::int64_t count) {
  if (count > limits::ports - static_cast<std::int64_t>(network_.nodes.size()))
    refuse_network(limits::ports, "ports");
  return static_cast<std::uint32_t>(network_.nodes.extend(count));
}

std::uint32_t Builder::add_group(std::uint32_t owner, std::uint32_t declaration, const IndexRange* ranges) {
  const DeclarationInfo& info = network_.program.declarations[declaration];
  const std::int64_t count = element_count({ranges, info.rank});
  if (count + network_.component_count + static_cast<std::int64_t>(network_.instances.size()) > limits::components)
    refuse_network(limits::components, "components");

  const auto number = static_cast<std::uint32_t>(network_.groups.size());
  Group group{.declaration = declaration,
              .owner = owner,
              .previous = none,
              .count = static_cast<std::uint32_t>(count),
              .first_id = network_.component_count,
              .ranges = static_cast<std::uint32_t>(network_.ranges.size()),
              .stream_key = root_key_};
  network_.ranges.insert(network_.ranges.end(), ranges, ranges + info.rank);
  if (owner != none) {
    Instance& parent = network_.instances[owner];
    group.previous = std::exchange(parent.last_group, number);
    group.stream_key = key_of_name(stream_key(parent.group, owner - network_.groups[parent.group].first), info.name);
  }
  if (const ModelInfo& model = network_.program.models[info.model]; model.is_atomic)
    add_atomics(group, info.model);
  else
    add_instances(group, model);
  network_.groups.push(group);
  return number;
}

void Builder::add_atomics(Group& group, std::uint32_t model) {
  const ModelInfo& info = network_.program.models[model];
  group.first = network_.record_counts[model];
  if (group.count == 0)
    return;
  std::uint32_t node = add_nodes(static_cast<std::int64_t>(info.outputs.size) * group.count);
  network_.record_counts[model] += group.count;
  network_.record_pages[model].grow(std::size_t{network_.record_counts[model]} * info.record_size);
  network_.records[model] = network_.record_pages[model].data();
  network_.atomic_groups.push_back(static_cast<std::uint32_t>(network_.groups.size()));
  network_.component_count += group.count;

  std::byte* record = network_.records[model] + (std::size_t{group.first} * info.record_size);
  for (std::uint32_t element = 0; element < group.count; ++element, record += info.record_size) {
    auto& component = *reinterpret_cast<Component*>(record);
    component.id = group.first_id + element;
    component.model = static_cast<std::uint16_t>(model);
    for (const PortInfo& port : info.outputs)
      slot_of<std::uint32_t>(component, port.route_offset) = node++;
  }
}

void Builder::add_instances(Group& group, const ModelInfo& model) {
  const auto ports = static_cast<std::uint32_t>(model.inputs.size + model.outputs.size);
  const std::uint32_t first_node = add_nodes(std::int64_t{ports} * group.count);
  group.first = static_cast<std::uint32_t>(network_.instances.extend(group.count));
  for (std::uint32_t element = 0; element < group.count; ++element)
    network_.instances[group.first + element] = {.group = static_cast<std::uint32_t>(network_.groups.size()),
                                                 .last_group = none,
                                                 .first_node = first_node + (element * ports)};
}

std::uint64_t Builder::stream_key(std::uint32_t group, std::uint32_t element) {
  const Group& made = network_.groups[group];
  indices_.resize(network_.program.declarations[made.declaration].rank);
  network_.indices(made, element, indices_);
  return std::accumulate(indices_.begin(), indices_.end(), made.stream_key, derive_key);
}

void Builder::size_port(std::uint32_t node, std::int64_t size) {
  const std::uint32_t first = add_nodes(size);
  network_.nodes[node] = {.first = first, .last = static_cast<std::uint32_t>(size)};
}

void Builder::add_bound(std::uint32_t instance, std::int64_t bound) {
  network_.bounds_starts.resize(network_.instances.size(), SIZE_MAX);
  if (std::size_t& start = network_.bounds_starts[instance]; start == SIZE_MAX) {
    start = network_.bounds.size();
    network_.bounds.push_back(0); // no bound has the offset 0
  }
  network_.bounds.push_back(bound);
}

std::uint32_t Builder::add_environment(std::span<const std::uint64_t> words) {
  if (network_.environments.size() > limits::routes)
    refuse_network(limits::routes, "values captured by couplings and invariants");
  const std::size_t first = network_.environments.extend(words.size());
  std::ranges::copy(words, network_.environments.data() + first);
  return static_cast<std::uint32_t>(first);
}

std::uint32_t Builder::add_environment(std::uint32_t kind, std::span<const std::uint64_t> words) {
  std::uint32_t& last = last_environments_[kind];
  if (last == none || !std::equal(words.begin(), words.end(), network_.environments.data() + last))
    last = add_environment(words);
  return last;
}

std::vector<std::uint32_t> Builder::port_nodes(std::uint32_t node, const PortInfo& port) const {
  const Node elements = port.is_array ? network_.nodes[node] : Node{.first = node, .last = 1};
  std::vector<std::uint32_t> nodes(elements.last);
  std::iota(nodes.begin(), nodes.end(), elements.first);
  return nodes;
}

/// Joins the top model's outputs to the outside, and gives the nodes at which its inputs enter.
std::vector<std::vector<std::uint32_t>> Builder::connect_top() {
  const ModelInfo& top = network_.program.models[0];
  std::vector<std::vector<std::uint32_t>> inputs;
  // The top model's ports were the first nodes made; an atomic model has none for its inputs.
  std::uint32_t node = 0;
  for (const PortInfo& port : top.inputs) {
    if (!top.is_atomic) {
      inputs.push_back(port_nodes(node++, port));
      continue;
    }
    const std::uint32_t entry = add_nodes(1);
    if (port.is_array)
      size_port(entry, slot_of<std::int64_t>(network_.component(0), port.size_offset));
    std::uint32_t index = 0;
    for (const std::uint32_t element : inputs.emplace_back(port_nodes(entry, port)))
      add_edge(element, port.route_kind, 0, index++);
  }
  for (std::uint32_t port = 0; port < top.outputs.size; ++port) {
    std::uint32_t index = 0;
    for (const std::uint32_t element : port_nodes(node++, top.outputs[port]))
      add_edge(element, top_output_route, port, index++);
    network_.output_sizes.push_back(index);
  }
  return inputs;
}

void Builder::finish(bool with_details) {
  network_.observers.insert(network_.observers.end(), watches.begin(), watches.end());
  network_.input_routes = connect_top();
  flatten(network_, edges_, with_details);
}

} // namespace devs
