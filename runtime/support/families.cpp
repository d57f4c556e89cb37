#include "families/families.h"
#include "collections/block.h"
#include "devs/calls.h"
#include "kernel/builder.h"
#include "kernel/observers.h"
#include "kernel/violation.h"
#include "support/observed.h"

#include <string>

namespace devs {
namespace {

Families& families_of(const Context* context) { return *static_cast<Families*>(context->population); }

[[noreturn]] void refuse_absent(const Context* context, const Site* site, std::uint32_t family, const void* key) {
  const Network& network = *context->network;
  const Families& families = families_of(context);
  throw Violation(site, network.member_path(network.groups[families[family].group], key) +
                            (families.is_birth_requested(family, key)
                                 ? " does not exist until this step has ended; pass it what it needs as an argument"
                                 : " does not exist; a member does only after the step that creates it, and "
                                   "`contains` tells whether one does"));
}

} // namespace

Population* devs_make_population(Context* context) { return new Families(*context); }

std::uint32_t devs_add_family(Context* context, std::uint32_t group) { return families_of(context).add_family(group); }

std::uint32_t devs_family_outlet(Context* context, const Site* site, std::uint32_t family, std::uint32_t port,
                                 std::int64_t index) {
  return families_of(context).outlet(site, family, port, index);
}

void devs_add_member_invariant(Context* context, std::uint32_t family, void (*evaluate)(Context*, const std::uint64_t*),
                               const std::uint64_t* words, std::uint32_t count) {
  families_of(context).add_invariant(family, {.evaluate = evaluate,
                                              .environment = context->builder->add_environment({words, count}),
                                              .instance = context->instance});
}

void devs_release_at_death(Context* context, const TypeInfo* type, const void* value) {
  families_of(context).release_at_death(*type, value);
}

std::int64_t devs_family_size(const Context* context, std::uint32_t family) {
  return static_cast<std::int64_t>(families_of(context)[family].index.size());
}

Block* devs_family_keys(Context* context, std::uint32_t family, const TypeInfo* list_type) {
  Block* keys = families_of(context).keys(family, *list_type);
  retain_block(*context->pool, keys);
  return keys;
}

std::uint32_t devs_find_member(const Context* context, std::uint32_t family, const void* key) {
  const MemberIndex& index = families_of(context)[family].index;
  if (!context->only_fetches_members)
    return index.find(key).element;
  index.fetch(key);
  return none;
}

std::uint32_t devs_require_member(const Context* context, const Site* site, std::uint32_t family, const void* key) {
  const std::uint32_t element = devs_find_member(context, family, key);
  if (element == none) [[unlikely]]
    refuse_absent(context, site, family, key);
  return element;
}

const void* devs_sender_key(const Context* context, std::uint32_t family) {
  const Network& network = *context->network;
  // A letter that arrives has no component running, but the instance that held it back lies in the same member.
  const Member* member = &network.members[context->current ? network.member_of(context->current->id)
                                                           : network.member_of_instance(context->instance)];
  while (member->family != family)
    member = &network.members[member->parent];
  return member->key(families_of(context)[family].index.key_type());
}

void devs_request_birth(Context* context, const Site* site, std::uint32_t family, const void* birth) {
  families_of(context).request_birth(site, family, birth);
}

bool devs_request_death(Context* context, std::uint32_t family, const void* key) {
  const std::uint32_t member = families_of(context)[family].index.find(key).member;
  if (member != none)
    families_of(context).request_death(member);
  return member != none;
}

void devs_foresee_death(const Context* context) {
  const Network& network = *context->network;
  if (context->current->id < network.fixed_count)
    return;
  const Home& home = network.homes[context->current->id - network.fixed_count];
  if (context->only_fetches_members)
    return __builtin_prefetch(&home);
  __builtin_prefetch(&network.members[home.member]);
  __builtin_prefetch(&network.members[home.member].small_key);
  __builtin_prefetch(&network.groups[home.group]);
  __builtin_prefetch(&network.groups[home.group].stream_key);
}

std::uint32_t devs_observe_family(Context* context, const Site* site, std::uint32_t owner, std::uint32_t declaration) {
  const std::uint32_t family = observed_group(*context->network, site, owner, declaration).first;
  context->observers->note_read_of_family(family);
  return family;
}

/// The family is not read: the answer can change only if the member is deleted, and with it what is read within it.
std::uint32_t devs_observe_member(Context* context, const Site* site, std::uint32_t owner, std::uint32_t declaration,
                                  const void* key) {
  const Network& network = *context->network;
  const std::uint32_t family = observed_group(network, site, owner, declaration).first;
  const MemberIndex::Slot found = families_of(context)[family].index.find(key);
  if (found.member == none)
    refuse_absent(context, site, family, key);
  if (const Group& group = network.groups[network.members[found.member].group]; network.model_of(group).is_atomic)
    context->observers->note_read(network.record(group, 0));
  return found.element;
}

const void* devs_observed_key(const Context* context) {
  const Member& member = context->network->members[context->observers->current().member];
  return member.key(families_of(context)[member.family].index.key_type());
}

} // namespace devs
