#include "families/families.h"
#include "kernel/agenda.h"
#include "kernel/builder.h"
#include "kernel/observers.h"
#include "kernel/reporter.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace devs {

void Families::request_death(std::uint32_t member) {
  deaths_.push_back(member);
  context_.restructures = true;
}

void Families::delete_members(Agenda& agenda) {
  if (deaths_.empty())
    return;
  for (const std::uint32_t number : deaths_) {
    const Member& member = network_.members[number];
    if (!member.is_alive)
      continue;
    MemberIndex& index = roll_.families[member.family].index;
    index.remove(member.key(index.key_type()));
    note_change(member.family);
    close(number, agenda);
  }
  deaths_.clear();
  agenda.drop_cancelled();
  std::erase_if(births_, [&](const Birth& birth) {
    const Family& family = roll_.families[birth.family];
    if (family.group == none)
      release(*context_.pool, *family.birth, &birth_words_[birth.word]);
    return family.group == none;
  });
}

/// Ends its life, and that of all within it. Its place and ids remain until it is freed.
void Families::close(std::uint32_t number, Agenda& agenda) {
  Member& member = network_.members[number];
  for (const std::uint32_t inner : roll_.groups_of(member))
    if (const Group& group = network_.groups[inner];
        inner != member.group && network_.program.declarations[group.declaration].birth)
      close_family(group.first, agenda);
  if (context_.reporter->wants_transitions())
    context_.reporter->deleted(network_.path({.group = member.group, .element = 0}), components_of(member));
  if (rows_)
    rows_->add_deleted(member, context_.now);
  roll_.for_each_component_of(member, [&](Place /*place*/, Component& component) {
    // Other members have their meters among their loans.
    if (const ModelInfo& model = network_.program.models[component.model];
        member.interior == none && rows_ && model.meters_offset != 0)
      context_.builder->recycler.take_back({.table = Recycler::Meters,
                                            .first = slot_of<std::uint32_t>(component, model.meters_offset),
                                            .count = static_cast<std::uint32_t>(meter_count(model, component))});
    close_component(component, agenda);
  });
  if (member.interior != none)
    close_interior(member);
  member.is_alive = false;
  let_go(number);
}

void Families::close_family(std::uint32_t number, Agenda& agenda) {
  Family& family = roll_.families[number];
  for (const std::uint32_t member : roll_.members_of(family))
    close(member, agenda);
  note_change(number);
  if (context_.observers)
    context_.observers->forget_family(number);
  family = {.group = none, .birth = family.birth, .index = {network_, family.index.key_type()}};
  free_families_.give_back(number);
}

void Families::close_component(Component& component, Agenda& agenda) {
  const ModelInfo& model = network_.program.models[component.model];
  agenda.cancel(component);
  if (model.count_awake && context_.counts_awake)
    model.count_awake(&context_, &component);
  if (context_.observers)
    context_.observers->forget(component);
  for (const Slice<FieldInfo>& fields : {model.parameters, model.state})
    for (const FieldInfo& field : fields)
      if (field.type->managed)
        release(*context_.pool, *field.type, field_of(&component, field.offset));
  constexpr std::uint32_t header = offsetof(Component, first_model_byte);
  std::memset(field_of(&component, header), 0, model.record_size - header);
  --network_.component_count;
}

void Families::close_interior(const Member& member) {
  Interior& interior = roll_.interiors[member.interior];
  for (const std::uint32_t observer : interior.observers)
    context_.observers->remove(observer);
  for (const std::uint32_t number : interior.groups) {
    roll_.selections.erase(roll_.selections.lower_bound({number, 0}), roll_.selections.upper_bound({number, none}));
    const Group& group = network_.groups[number];
    if (network_.model_of(group).is_atomic)
      continue;
    network_.instance_count -= group.count;
    for (std::size_t element = 0; element < group.count && group.first + element < network_.bounds.size(); ++element)
      network_.bounds[group.first + element].clear();
  }
  interior.observers.clear();
  interior.watches.clear();
  interior.values.clear();
}

void Families::let_go(std::uint32_t member) {
  while (member != none && --network_.members[member].references == 0)
    free(std::exchange(member, network_.members[member].parent));
}

void Families::free(std::uint32_t number) {
  const Member& member = network_.members[number];
  const Group& group = network_.groups[member.group];
  const DeclarationInfo& declaration = network_.program.declarations[group.declaration];
  if (declaration.key().managed)
    release(*context_.pool, declaration.key(), member.key(declaration.key()));
  if (!Member::is_small(declaration.key()))
    context_.pool->free(member.large_key, declaration.key().size);
  roll_.for_each_component_of(member, [&](Place /*place*/, const Component& component) {
    network_.homes[component.id - network_.fixed_count].group = none;
  });

  Recycler& recycler = context_.builder->recycler;
  if (member.interior == none) {
    recycler.take_back({.table = Recycler::Groups, .first = member.group, .count = 1});
    recycler.take_back({.table = Recycler::Records + declaration.model, .first = group.first, .count = 1});
  } else {
    for (const Recycler::Loan loan : roll_.interiors[member.interior].loans)
      recycler.take_back(loan);
    free_interiors_.give_back(member.interior);
  }
  free_members_.give_back(number);
}

} // namespace devs
