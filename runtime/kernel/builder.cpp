#include "kernel/builder.h"

#include "collections/value.h"
#include "devs/limits.h"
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

Builder::Builder(Network& network, std::uint64_t stream_key, bool with_details)
    : network_(network), root_key_(stream_key), with_details_(with_details),
      last_environments_(network.program.route_kinds.size, none) {
  edges_.extend(1);
  network.routes.extend(1);
}

void Builder::refuse_edges() { refuse_network(limits::routes, "couplings"); }

std::uint32_t Builder::add_nodes(std::int64_t count) {
  if (count > limits::ports - static_cast<std::int64_t>(network_.nodes.size()))
    refuse_network(limits::ports, "ports");
  return allot_in(Recycler::Nodes, network_.nodes, count);
}

std::uint32_t Builder::add_group(std::uint32_t owner, std::uint32_t declaration, const IndexRange* ranges) {
  const DeclarationInfo& info = network_.program.declarations[declaration];
  Group group{.declaration = declaration,
              .owner = owner,
              .previous = none,
              .count = info.birth ? 0 : static_cast<std::uint32_t>(element_count({ranges, info.index_count})),
              .ranges = allot_in(Recycler::Ranges, network_.ranges, info.index_count),
              .stream_key = root_key_};
  std::copy_n(ranges, info.index_count, network_.ranges.data() + group.ranges);
  if (owner == none)
    return add_group(group, true);

  const Place parent = network_.place_of_instance(owner);
  group.previous = network_.instances[owner].last_group;
  group.ordinal = group.previous == none ? 0 : network_.groups[group.previous].ordinal + 1;
  group.depth = network_.groups[parent.group].depth + 1;
  group.stream_key = key_of_name(stream_key(parent.group, parent.element), info.name);
  const std::uint32_t number = add_group(group, true);
  return network_.instances[owner].last_group = number;
}

std::uint32_t Builder::add_group(Group group, bool has_nodes) {
  if (std::int64_t{group.count} + network_.component_count + network_.instance_count > limits::components)
    refuse_network(limits::components, "components");
  group.first_id = network_.fixed_count;
  group.member = member_;
  const std::uint32_t number = groups_.emplace_back(allot_in(Recycler::Groups, network_.groups, 1));
  network_.groups[number] = group;
  if (group.count == 0)
    return number;
  if (network_.model_of(group).is_atomic)
    add_atomics(number, has_nodes);
  else
    add_instances(number);
  return number;
}

/// A record keeps its id, whichever components it comes to hold.
std::uint32_t Builder::add_records(std::uint32_t model, std::uint32_t count) {
  const std::size_t size = network_.program.models[model].record_size;
  const std::uint32_t first = network_.record_counts[model];
  Pages& pages = network_.record_pages[model];
  pages.grow((network_.record_counts[model] += count) * size);
  network_.record_moves += std::exchange(network_.records[model], pages.data()) != pages.data() ? 1 : 0;
  reinterpret_cast<Component*>(pages.data() + (first * size))->id = network_.id_count();
  if (member_ == none)
    network_.fixed_count += count;
  for (std::uint32_t element = 0; member_ != none && element < count; ++element)
    network_.homes.push({.group = none});
  return first;
}

void Builder::add_atomics(std::uint32_t number, bool has_nodes) {
  Group& group = network_.groups[number];
  const std::uint32_t model = network_.program.declarations[group.declaration].model;
  const ModelInfo& info = network_.program.models[model];
  group.first_node = has_nodes ? add_nodes(static_cast<std::int64_t>(info.outputs.size) * group.count) : 0;
  group.first =
      allot(Recycler::Records + model, group.count, [&](std::uint32_t count) { return add_records(model, count); });
  group.first_id = network_.record(group, 0).id;
  network_.component_count += group.count;
  if (member_ == none)
    network_.atomic_groups.push_back(number);
  else
    std::fill_n(&network_.homes[group.first_id - network_.fixed_count], group.count,
                Home{.group = number, .member = member_});

  // Every part works out the sizes of port arrays, and for that needs the record.
  const bool has_arrays =
      std::ranges::any_of(info.inputs, &PortInfo::is_array) || std::ranges::any_of(info.outputs, &PortInfo::is_array);
  std::byte* record = network_.records[model] + (std::size_t{group.first} * info.record_size);
  for (std::uint32_t element = 0; element < group.count; ++element, record += info.record_size) {
    if (!has_arrays && !network_.owns(group, element))
      continue;
    std::uint32_t node = group.first_node + (element * info.outputs.size);
    auto& component = *reinterpret_cast<Component*>(record);
    component.id = group.first_id + element;
    component.model = static_cast<std::uint16_t>(model);
    for (const PortInfo& port : info.outputs)
      slot_of<std::uint32_t>(component, port.route_offset) = node++;
  }
}

void Builder::add_instances(std::uint32_t number) {
  Group& group = network_.groups[number];
  const ModelInfo& model = network_.model_of(group);
  const auto ports = static_cast<std::uint32_t>(model.inputs.size + model.outputs.size);
  const std::uint32_t first_node = add_nodes(std::int64_t{ports} * group.count);
  group.first = allot_in(Recycler::Instances, network_.instances, group.count);
  network_.instance_count += group.count;
  for (std::uint32_t element = 0; element < group.count; ++element)
    network_.instances[group.first + element] = {
        .group = number, .last_group = none, .first_node = first_node + (element * ports)};
}

std::uint64_t Builder::stream_key(std::uint32_t group, std::uint32_t element) {
  const Group& made = network_.groups[group];
  indices_.resize(network_.program.declarations[made.declaration].index_count);
  network_.indices(made, element, indices_);
  return std::accumulate(indices_.begin(), indices_.end(), made.stream_key, derive_key);
}

void Builder::size_port(std::uint32_t node, std::int64_t size) {
  const std::uint32_t first = add_nodes(size);
  network_.nodes[node] = {.first = first, .last = static_cast<std::uint32_t>(size)};
}

std::uint32_t Builder::add_outlet() { return outlets_.emplace_back(add_nodes(1)); }

void Builder::add_bound(std::uint32_t instance, std::int64_t bound) {
  network_.bounds.resize(network_.instances.size());
  std::vector<std::int64_t>& bounds = network_.bounds[instance];
  if (bounds.empty())
    bounds.push_back(0); // no bound has the offset 0
  bounds.push_back(bound);
}

std::uint32_t Builder::add_environment(std::span<const std::uint64_t> words) {
  if (network_.environments.size() > limits::routes)
    refuse_network(limits::routes, "values captured by couplings and invariants");
  const std::uint32_t first = allot_in(Recycler::Environments, network_.environments, words.size());
  std::ranges::copy(words, network_.environments.data() + first);
  return first;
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

void Builder::finish() {
  network_.input_routes = connect_top();
  network_.node_count = network_.nodes.size();
  flatten();
  groups_ = {};
  edges_ = {};
  edges_.extend(1);
}

std::uint32_t Builder::begin_member(std::uint32_t member, std::uint32_t family_group, std::uint64_t stream_key,
                                    bool has_nodes) {
  member_ = member;
  groups_.clear();
  recycler.loans.clear();
  if (has_nodes)
    std::ranges::fill(last_environments_, none);
  Group group = network_.groups[family_group];
  group.previous = family_group;
  group.count = 1;
  group.stream_key = stream_key;
  return add_group(group, has_nodes);
}

void Builder::finish_member() {
  flatten();
  edges_.shrink(1);
}

} // namespace devs
