#include "families/families.h"

#include "collections/block.h"
#include "collections/encoding.h"
#include "collections/ordered_bytes.h"
#include "kernel/observers.h"

#include <algorithm>
#include <utility>

namespace devs {

Families::Families(Context& context) : context_(context), network_(*context.network), roll_{.network = network_} {
  if (context.meter_store && std::ranges::any_of(context.program->models, &ModelInfo::has_statistics))
    context.meter_store->member_rows = &rows_.emplace(roll_, *context.meter_store);
}

const DeclarationInfo& Families::declaration_of(std::uint32_t family) const {
  return network_.program.declarations[network_.groups[roll_.families[family].group].declaration];
}

Block* Families::keys(std::uint32_t family, const TypeInfo& list_type) {
  Family& known = roll_.families[family];
  known.keys_type = &list_type;
  if (!known.keys)
    for (const std::uint32_t member : roll_.members_of(known))
      add_entry(*context_.pool, list_type, known.keys, nullptr, network_.members[member].key(known.index.key_type()));
  return known.keys;
}

/// For a birth or a death.
void Families::note_change(std::uint32_t family) {
  if (Family& changed = roll_.families[family]; changed.keys)
    release_block(*context_.pool, *changed.keys_type, std::exchange(changed.keys, nullptr));
  if (context_.observers)
    context_.observers->doubt_readers_of_family(family);
}

Population::Makeup Families::makeup(std::uint32_t member) const {
  const Member& known = network_.members[member];
  Makeup makeup{.groups = roll_.groups_of(known)};
  if (!network_.model_of(network_.groups[known.group]).is_atomic) {
    makeup.watches = roll_.interiors[known.interior].watches;
    makeup.birth = roll_.interiors[known.interior].values.front().data();
  }
  return makeup;
}

void Families::describe(std::string& out) const {
  std::vector<std::string> families;
  for (const Family& family : roll_.families) {
    if (family.group == none)
      continue;
    std::string& bytes = families.emplace_back(network_.path({.group = family.group, .element = 0}) + '\0');
    append_ordered(bytes, family.made);
    append_ordered(bytes, family.index.size());
    for (const std::uint32_t number : roll_.members_of(family)) {
      const Member& member = network_.members[number];
      const Group& group = network_.groups[member.group];
      append_ordered(bytes, group.stream_key);
      append_ordered(bytes, static_cast<std::uint64_t>(member.birth));
      encode(family.index.key_type(), member.key(family.index.key_type()), bytes);
      if (!network_.model_of(group).is_atomic)
        encode(*family.birth, roll_.interiors[member.interior].values.front().data(), bytes);
      else
        for (const FieldInfo& field : network_.model_of(group).parameters)
          encode(*field.type, field_of(&network_.record(group, 0), field.offset), bytes);
    }
  }
  std::ranges::sort(families); // their numbers depend on what has been deleted
  for (const std::string& bytes : families)
    out += bytes;
}

std::vector<Component*> Families::components_of(const Member& member) const {
  std::vector<Component*> components;
  roll_.for_each_component_of(member, [&](Place /*place*/, Component& component) { components.push_back(&component); });
  return components;
}

} // namespace devs
