#include "snapshot/paths.h"

#include "kernel/population.h"

namespace devs {
namespace {

void pack_steps(Packer& out, const Network& network, Place place) {
  const Group& group = network.groups[place.group];
  if (group.owner == none)
    return;
  pack_steps(out, network, network.place_of_instance(group.owner));
  const DeclarationInfo& declaration = network.program.declarations[group.declaration];
  out.text(declaration.name);
  if (network.is_member(group))
    ValuePacker().pack(out, declaration.key(), network.members[group.member].key(declaration.key()));
  else
    out.natural(place.element);
}

} // namespace

void pack_path(Packer& out, const Network& network, Place place) {
  pack_steps(out.array(2 * std::size_t{network.groups[place.group].depth}), network, place);
}

std::optional<Place> PathFinder::find(Unpacker& in, bool ends_at_family) {
  constexpr const char* astray = "a path leads to no component";
  const Network& network = *context_.network;
  const std::size_t items = in.array();
  require_sound(items % 2 == 0 && (items != 0 || !ends_at_family), astray);
  Place place{.group = 0, .element = 0};
  for (std::size_t left = items / 2; left > 0; --left) {
    const Group& owner = network.groups[place.group];
    require_sound(!network.model_of(owner).is_atomic, astray);
    const std::string_view name = in.text();
    std::uint32_t number = network.instances[owner.first + place.element].last_group;
    while (number != none && network.program.declarations[network.groups[number].declaration].name != name)
      number = network.groups[number].previous;
    require_sound(number != none, astray);
    const Group& group = network.groups[number];
    const DeclarationInfo& declaration = network.program.declarations[group.declaration];
    const bool is_the_family = ends_at_family && left == 1;
    require_sound(declaration.birth || !is_the_family, astray);
    place = {.group = number, .element = 0};
    if (declaration.birth && !owns_family(network, group))
      return std::nullopt;
    if (!declaration.birth || is_the_family) {
      place.element = in.below(is_the_family ? 1 : group.count);
      continue;
    }
    const std::uint32_t member = context_.population->find(group.first, keys_.unpack(in, declaration.key()).data());
    require_sound(member != none, astray);
    place.group = network.members[member].group;
  }
  return place;
}

} // namespace devs
