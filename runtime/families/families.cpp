#include "families/families.h"

#include "collections/block.h"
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

std::vector<Component*> Families::components_of(const Member& member) const {
  std::vector<Component*> components;
  roll_.for_each_component_of(member, [&](Place /*place*/, Component& component) { components.push_back(&component); });
  return components;
}

} // namespace devs
