#include "verify/flows.h"

#include <algorithm>
#include <set>

namespace devsc::verify {

std::vector<ir::TypeId> part_types(const ir::Type& type) {
  if (type.kind == ir::TypeKind::List)
    return {type.element};
  if (ir::is_collection(type.kind))
    return {type.key, type.element};
  std::vector<ir::TypeId> types(type.fields.size());
  std::ranges::transform(type.fields, types.begin(), &ir::Field::type);
  return types;
}

bool Flows::holds_itself(ir::TypeId type) const {
  const auto [answer, is_new] = holds_itself_.try_emplace(type, false);
  if (!is_new || program_.types.kind(type) != ir::TypeKind::Struct)
    return answer->second;
  std::set<ir::TypeId> seen;
  for (std::vector<ir::TypeId> stack{type}; !stack.empty();) {
    const ir::TypeId next = stack.back();
    stack.pop_back();
    for (const ir::TypeId inner : part_types(program_.types[next]))
      if (seen.insert(inner).second)
        stack.push_back(inner);
  }
  return answer->second = seen.contains(type);
}

std::uint32_t Flows::width(ir::TypeId type) const {
  if (const auto known = widths_.find(type); known != widths_.end())
    return known->second;
  std::uint32_t sum = 0;
  if (!holds_itself(type))
    for (const ir::TypeId inner : part_types(program_.types[type]))
      sum += width(inner);
  return widths_[type] = std::max(sum, 1U);
}

Nodes Flows::part(Nodes whole, ir::TypeId type, std::size_t index) const {
  if (whole.count == 1)
    return whole;
  const std::vector<ir::TypeId> types = part_types(program_.types[type]);
  for (std::size_t before = 0; before < index; ++before)
    whole.first += width(types[before]);
  return {whole.first, width(types[index])};
}

Nodes Flows::add_nodes(ir::TypeId type) {
  const Nodes nodes{size(), width(type)};
  marks_.resize(marks_.size() + nodes.count);
  mark_by_type(nodes, type);
  return nodes;
}

void Flows::mark_by_type(Nodes nodes, ir::TypeId id) {
  using enum ir::TypeKind;
  const ir::Type& type = program_.types[id];
  if (holds_itself(id)) {
    set(nodes, Mark::Needed);
    set(nodes, Mark::Rigid);
    return;
  }
  if (type.kind == Real || type.kind == Time ||
      (type.kind == Int && (type.low.kind == ir::Bound::Kind::None || type.high.kind == ir::Bound::Kind::None)))
    set(nodes, Mark::Unbounded);
  if (type.kind == Map || type.kind == Heap)
    for (const Mark mark : {Mark::Key, Mark::Needed, Mark::Rigid})
      set(part(nodes, id, 0), mark);
  const std::vector<ir::TypeId> types = part_types(type);
  for (std::size_t index = 0; index < types.size(); ++index)
    mark_by_type(part(nodes, id, index), types[index]);
}

bool Flows::any(Nodes nodes, Mark mark) const {
  return std::ranges::any_of(nodes.all(), [&](Node node) { return has(node, mark); });
}

void Flows::set(Nodes nodes, Mark mark) {
  for (const Node node : nodes.all())
    set(node, mark);
}

void Flows::clear(Mark mark) {
  for (std::uint16_t& marks : marks_)
    marks &= ~bit(mark);
}

void Flows::spread(Mark mark, Direction direction, const std::function<bool(const Edge&)>& passes) {
  std::vector<std::pair<Node, Node>> links;
  for (const Edge& edge : edges_) {
    if (passes ? !passes(edge) : edge.kind == Kind::Equality)
      continue;
    if (direction != Direction::Backwards)
      links.emplace_back(edge.from, edge.to);
    if (direction != Direction::Forwards)
      links.emplace_back(edge.to, edge.from);
  }
  std::ranges::sort(links);
  std::vector<Node> stack;
  for (Node node = 0; node < size(); ++node)
    if (has(node, mark))
      stack.push_back(node);
  while (!stack.empty()) {
    const Node node = stack.back();
    stack.pop_back();
    for (const auto& [from, to] : std::ranges::equal_range(links, node, {}, &std::pair<Node, Node>::first)) {
      if (!has(to, mark))
        stack.push_back(to);
      set(to, mark);
    }
  }
}

} // namespace devsc::verify
