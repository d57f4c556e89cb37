#include "families/families.h"
#include "kernel/builder.h"
#include "kernel/observers.h"
#include "kernel/reporter.h"
#include "kernel/violation.h"
#include "random/stream.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace devs {

std::uint32_t Families::add_family(std::uint32_t group) {
  const Group& declared = network_.groups[group];
  const ModelInfo& model = network_.model_of(declared);
  const DeclarationInfo& declaration = network_.program.declarations[declared.declaration];
  Family family{.group = group,
                .birth = declaration.birth,
                .index = {network_, declaration.key()},
                .is_plain = model.is_atomic && std::ranges::none_of(model.outputs, &PortInfo::is_array)};
  const std::uint32_t number = free_families_.take([&] {
    roll_.families.push_back({.index = {network_, declaration.key()}});
    return roll_.families.size() - 1;
  });
  roll_.families[number] = std::move(family);
  if (rows_ && declared.member == none && (!context_.part || context_.part->owns(vertex_of(FamilyVertex, number))))
    rows_->add_family(group);
  return network_.groups[group].first = number;
}

std::uint32_t Families::outlet(const Site* site, std::uint32_t family, std::uint32_t port, std::int64_t index) {
  std::vector<Family::Outlet>& outlets = roll_.families[family].outlets;
  const auto key_of = [](const Family::Outlet& outlet) { return std::pair(outlet.port, outlet.index); };
  auto place = std::ranges::lower_bound(outlets, std::pair(port, index), {}, key_of);
  if (place == outlets.end() || key_of(*place) != std::pair(port, index))
    place = outlets.insert(place, {.site = site, .port = port, .index = index, .node = context_.builder->add_outlet()});
  return place->node;
}

void Families::add_invariant(std::uint32_t family, const Observer& invariant) {
  roll_.families[family].invariants.push_back(invariant);
  roll_.families[family].is_plain = false;
}

void Families::release_at_death(const TypeInfo& type, const void* value) {
  if (const std::uint32_t member = context_.builder->member(); member != none)
    std::memcpy(roll_.interiors[network_.members[member].interior].values.emplace_back(*context_.pool, type).data(),
                value, type.size);
}

void Families::request_birth(const Site* site, std::uint32_t family, const void* birth) {
  const TypeInfo& type = *roll_.families[family].birth;
  const std::size_t word = birth_words_.size();
  birth_words_.resize(word + (type.size / sizeof(std::uint64_t)) + 1);
  std::memcpy(&birth_words_[word], birth, type.size);
  if (type.managed)
    retain(type, birth);
  roll_.families[family].index.fetch(birth);
  // The first members within a member follow it, and so have its cause.
  if (context_.part && context_.phase != Phase::FirstMembers && context_.phase != Phase::Births) {
    cause_ = causes_.size();
    causes_.push_back(context_.part->stamp());
  }
  births_.push_back({.site = site, .family = family, .cause = cause_, .word = word});
  context_.restructures = true;
}

bool Families::is_birth_requested(std::uint32_t family, const void* key) const {
  return std::ranges::any_of(births_, [&](const Birth& birth) {
    return birth.family == family &&
           std::is_eq(compare_keys(declaration_of(family).key(), &birth_words_[birth.word], key));
  });
}

void Families::start(const std::function<void()>& make_all) {
  take_selections();
  if (context_.observers)
    context_.observers->make_room(network_.id_count(), roll_.families.size());
  make_all();
  has_started_ = true;
  births_ = {};
  birth_words_ = {};
  made_ids_ = {};
}

void Families::make_first_members() {
  start([&] { make_members(); });
}

void Families::make_members_again(const std::function<void()>& remake) {
  drop_births();
  start(remake);
}

void Families::make_again(std::uint32_t family, const void* birth, Origin origin) {
  context_.now = origin.birth;
  request_birth(nullptr, family, birth);
  const Birth requested = births_.back();
  births_.pop_back();
  make(requested, origin.serial, origin.stream_key);
  members_made_ = std::max(members_made_, origin.serial + 1);
  drop_births();
  made_ids_.clear();
}

void Families::drop_births() {
  for (const Birth& birth : births_)
    release(*context_.pool, *roll_.families[birth.family].birth, &birth_words_[birth.word]);
  births_.clear();
  birth_words_.clear();
  causes_.clear();
  context_.restructures = false;
}

std::span<const std::uint32_t> Families::make_members() {
  made_ids_.clear();
  if (has_started_)
    context_.builder->first_elapsed.clear();
  // A stack, so that the first members within a member follow it at once.
  std::ranges::reverse(births_);
  while (!births_.empty()) {
    const Birth birth = births_.back();
    births_.pop_back();
    const std::ptrdiff_t others = std::ssize(births_);
    if (context_.part)
      context_.part->cause = causes_[cause_ = birth.cause];
    Family& family = roll_.families[birth.family];
    make(birth, members_made_++, derive_key(network_.groups[family.group].stream_key, family.made++));
    std::reverse(births_.begin() + others, births_.end());
  }
  birth_words_.clear();
  causes_.clear();
  context_.restructures = false;
  return made_ids_;
}

/// Gives the new member, which takes over the key.
std::uint32_t Families::enrol(const Birth& birth, std::uint64_t serial) {
  const Family& family = roll_.families[birth.family];
  const Group& group = network_.groups[family.group];
  const TypeInfo& key_type = family.index.key_type();
  const void* key = &birth_words_[birth.word];
  context_.current = nullptr;
  context_.instance = group.owner;
  if (family.index.find(key).member != none)
    throw Violation(birth.site, network_.member_path(group, key) + " cannot be created, because it exists already");

  const std::uint32_t number = free_members_.take([&] { return network_.members.extend(1); });
  Member& member = network_.members[number] = {.family = birth.family,
                                               .parent = group.member,
                                               .references = 1,
                                               .interior = none,
                                               .serial = serial,
                                               .birth = context_.now};
  if (!Member::is_small(key_type))
    member.large_key = context_.pool->allocate(key_type.size);
  std::memcpy(const_cast<void*>(member.key(key_type)), key, key_type.size);
  if (member.parent != none)
    ++network_.members[member.parent].references;
  if (!family.is_plain) {
    member.interior = free_interiors_.take([&] {
      roll_.interiors.emplace_back();
      return roll_.interiors.size() - 1;
    });
  }
  return number;
}

void Families::make(const Birth& birth, std::uint64_t serial, std::uint64_t stream_key) {
  const DeclarationInfo& declaration = declaration_of(birth.family);
  const std::uint32_t number = enrol(birth, serial);
  Member& member = network_.members[number];
  const Family& before = roll_.families[birth.family];
  member.group = context_.builder->begin_member(number, before.group, stream_key, !before.is_plain);
  const void* value = &birth_words_[birth.word];
  if (const ModelInfo& model = network_.program.models[declaration.model]; model.is_atomic) {
    slot_of<std::uint64_t>(network_.record(network_.groups[member.group], 0), model.key_offset) = member.small_key;
  } else {
    retain(*declaration.birth, value);
    release_at_death(*declaration.birth, value);
  }
  declaration.make(&context_, member.group, value);

  // Its body may have added families, and so moved this one.
  Family& family = roll_.families[birth.family];
  join_outlets(family, network_.groups[member.group]);
  if (!family.is_plain)
    keep_interior(number);
  member.is_alive = true;
  family.index.add(member.key(declaration.key()), number, network_.groups[member.group].first);
  if (context_.observers)
    context_.observers->make_room(network_.id_count(), roll_.families.size());
  note_change(birth.family);
  roll_.for_each_component_of(member, [&](Place /*place*/, Component& component) {
    made_ids_.push_back(component.id);
    if (const auto count_awake = network_.program.models[component.model].count_awake;
        count_awake && context_.counts_awake)
      count_awake(&context_, context_.current = &component);
  });
  if (has_started_ && context_.reporter->wants_transitions())
    context_.reporter->created(network_.path({.group = member.group, .element = 0}), components_of(member));
}

void Families::join_outlets(const Family& family, const Group& group) {
  const ModelInfo& model = network_.model_of(group);
  const auto slot = [&](std::uint32_t port) -> std::uint32_t& {
    return slot_of<std::uint32_t>(network_.record(group, 0), model.outputs[port].route_offset);
  };
  for (std::uint32_t port = 0; family.is_plain && port < model.outputs.size; ++port)
    slot(port) = 0;
  for (const auto& [site, port, index, outlet] : family.outlets) {
    const std::uint32_t routes = network_.nodes[outlet].first;
    if (family.is_plain) {
      slot(port) = routes;
      continue;
    }
    std::uint32_t node =
        model.is_atomic ? slot(port) : network_.instances[group.first].first_node + model.inputs.size + port;
    if (const Node elements = network_.nodes[node]; model.outputs[port].is_array) {
      if (index < 0 || index >= elements.last)
        throw Violation(site, explain(Rule::ArrayIndex, *site, index, 0, elements.last, 0) + ", in " +
                                  network_.path({.group = network_.members[group.member].group, .element = 0}));
      node = elements.first + index;
    }
    context_.builder->add_edge(node, flattened_edge, routes, 0);
  }
}

void Families::keep_interior(std::uint32_t member) {
  Builder& builder = *context_.builder;
  builder.finish_member();
  take_selections();
  Interior& interior = roll_.interiors[network_.members[member].interior];
  interior.groups = builder.groups();
  interior.loans = builder.recycler.loans;
  if (context_.meter_store)
    interior.watches.swap(context_.meter_store->member_watches);
  std::ranges::copy(roll_.families[network_.members[member].family].invariants, std::back_inserter(builder.invariants));
  for (std::vector<Observer>* list : {&builder.invariants, &builder.watches}) {
    for (Observer observer : *list) {
      observer.member = member;
      interior.observers.push_back(context_.observers->add(observer));
    }
    list->clear();
  }
}

void Families::take_selections() {
  for (const auto [group, element] : network_.selections)
    roll_.selections.try_emplace({group, element}, selections_made_++);
  network_.selections.clear();
}

} // namespace devs
