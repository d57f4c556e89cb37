#include "kernel/network.h"
#include "collections/value.h"
#include "text/format.h"

#include <algorithm>
#include <tuple>

namespace devs {

Network::Network(const ProgramInfo& program)
    : program(program), record_pages(program.models.size), records(program.models.size),
      record_counts(program.models.size) {}

Component& Network::record(const Group& group, std::uint32_t element) const {
  const std::uint32_t model = program.declarations[group.declaration].model;
  return *reinterpret_cast<Component*>(records[model] +
                                       (std::size_t{group.first + element} * program.models[model].record_size));
}

std::uint32_t Network::find_group(std::uint32_t owner, std::uint32_t declaration) const {
  std::uint32_t number = instances[owner].last_group;
  while (number != none && groups[number].declaration != declaration)
    number = groups[number].previous;
  return number;
}

Place Network::place_of(std::uint32_t id) const {
  const auto first_id = [&](std::uint32_t group) { return groups[group].first_id; };
  const std::uint32_t group = id < fixed_count ? *(std::ranges::upper_bound(atomic_groups, id, {}, first_id) - 1)
                                               : homes[id - fixed_count].group;
  return {.group = group, .element = id - first_id(group)};
}

Place Network::place_of_instance(std::uint32_t instance) const {
  const std::uint32_t group = instances[instance].group;
  return {.group = group, .element = instance - groups[group].first};
}

std::pair<Place, Place> Network::siblings(Place a, Place b) const {
  while (groups[a.group].owner != groups[b.group].owner) {
    Place& deeper = groups[a.group].depth > groups[b.group].depth ? a : b;
    deeper = place_of_instance(groups[deeper.group].owner);
  }
  return {a, b};
}

bool Network::precedes(Place a, Place b) const {
  std::tie(a, b) = siblings(a, b);
  if (a.group == b.group)
    return a.element < b.element;
  const Group &left = groups[a.group], &right = groups[b.group];
  if (left.ordinal != right.ordinal)
    return left.ordinal < right.ordinal;
  const TypeInfo& type = program.declarations[left.declaration].key();
  return std::is_lt(compare_keys(type, members[left.member].key(type), members[right.member].key(type)));
}

void Network::indices(const Group& group, std::uint32_t element, std::span<std::int64_t> out) const {
  for (std::size_t dimension = out.size(); dimension-- > 0;) {
    const IndexRange& range = ranges[group.ranges + dimension];
    const auto count = static_cast<std::uint32_t>(range.count);
    out[dimension] = range.low + (element < count ? element : element % count);
    element = element < count ? 0 : element / count;
  }
}

std::string Network::member_path(const Group& family, const void* key) const {
  const DeclarationInfo& declaration = program.declarations[family.declaration];
  std::string text = instance_path(family.owner) + "." + declaration.name + "[";
  append_value(text, declaration.key(), key, program.ticks_per_second);
  return text + "]";
}

std::string Network::path(Place place) const {
  const Group& group = groups[place.group];
  const DeclarationInfo& declaration = program.declarations[group.declaration];
  if (is_member(group))
    return member_path(group, members[group.member].key(declaration.key()));
  return group.owner == none ? name(place) : instance_path(group.owner) + "." + name(place);
}

std::string Network::name(Place place) const {
  const Group& group = groups[place.group];
  const DeclarationInfo& declaration = program.declarations[group.declaration];
  std::string text = declaration.name;
  std::vector<std::int64_t> at(declaration.index_count);
  indices(group, place.element, at);
  for (std::size_t dimension = 0; dimension < at.size(); ++dimension)
    text += (dimension == 0 ? "[" : ",") + std::to_string(at[dimension]);
  if (!at.empty())
    text += "]";
  return text;
}

std::string Network::path(const Component& component) const { return path(place_of(component.id)); }

std::string Network::instance_path(std::uint32_t instance) const {
  return instances.size() == 0 ? program.models[0].name : path(place_of_instance(instance));
}

} // namespace devs
