#pragma once

// Families; see families/families.h.

#include "devs/abi.h"

#include <cstdint>

namespace devs {
extern "C" {

Population* devs_make_population(Context* context);

// While a body runs.
std::uint32_t devs_add_family(Context* context, std::uint32_t group);
/// The node from which the couplings of this output of every member start.
std::uint32_t devs_family_outlet(Context* context, const Site* site, std::uint32_t family, std::uint32_t port,
                                 std::int64_t index);
/// The environment takes over the values in it.
void devs_add_member_invariant(Context* context, std::uint32_t family, void (*evaluate)(Context*, const std::uint64_t*),
                               const std::uint64_t* words, std::uint32_t count);
/// For a value that an environment has taken over, so that it goes with the member that is being made.
void devs_release_at_death(Context* context, const TypeInfo* type, const void* value);

std::int64_t devs_family_size(const Context* context, std::uint32_t family);
Block* devs_family_keys(Context* context, std::uint32_t family, const TypeInfo* list_type);
/// These give the number of a record or an instance. For an absent key, the first gives `none`.
std::uint32_t devs_find_member(const Context* context, std::uint32_t family, const void* key);
std::uint32_t devs_require_member(const Context* context, const Site* site, std::uint32_t family, const void* key);
/// Of the coupled member of this family that the message is leaving.
const void* devs_sender_key(const Context* context, std::uint32_t family);

// These take effect when the step ends.
void devs_request_birth(Context* context, const Site* site, std::uint32_t family, const void* birth);
/// False for an absent key.
bool devs_request_death(Context* context, std::uint32_t family, const void* key);

/// In a rehearsal. Most members that are deleted have asked for it themselves, so this fetches what the sender has.
void devs_foresee_death(const Context* context);

// In observers, which are then in doubt when the answer may change.
std::uint32_t devs_observe_family(Context* context, const Site* site, std::uint32_t owner, std::uint32_t declaration);
std::uint32_t devs_observe_member(Context* context, const Site* site, std::uint32_t owner, std::uint32_t declaration,
                                  const void* key);
/// Of the member whose invariant is being evaluated.
const void* devs_observed_key(const Context* context);

} // extern "C"
} // namespace devs
