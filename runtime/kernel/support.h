#pragma once

// What generated code calls where speed matters less than its size. The rest of what it calls is in runtime/inline.
// Values are borrowed, and results are the caller's, unless a comment says otherwise.

#include "devs/distribution_kind.h"
#include "devs/rule.h"
#include "kernel/context.h"
#include "kernel/network.h"
#include "random/stream.h"

#include <cstdint>

namespace devs {
extern "C" {

// Faults
[[noreturn, gnu::cold]] void devs_fail(Context* context, const Site* site, Rule rule, std::int64_t a, std::int64_t b,
                                       std::int64_t c);
[[noreturn, gnu::cold]] void devs_fail_arithmetic(Context* context, const Site* site, Trouble trouble);
[[noreturn, gnu::cold]] void devs_illegal(const Site* site, const Block* why);
/// For times that are negative or very late, and so may overflow.
Time devs_add_far_times(Context* context, const Site* site, Time a, Time b);
Time devs_subtract_far_times(Context* context, const Site* site, Time a, Time b);
[[gnu::cold]] void devs_check_deep_call(Context* context, const Site* site);
/// `component` has the bounds that depend on parameters.
void devs_check_ranges(Context* context, const Site* site, const TypeInfo* type, const void* value,
                       const Component* component);

// Any value. The comparison gives -1, 0 or 1, or 2 for unordered.
std::int32_t devs_compare(const TypeInfo* type, const void* a, const void* b);
void devs_copy(void* to, const void* from, std::size_t size) noexcept;
void devs_retain_value(const TypeInfo* type, const void* value);
void devs_release_value(Context* context, const TypeInfo* type, const void* value);
Block* devs_text(Context* context, const TypeInfo* type, const void* value);

// Strings
/// Takes `first`, which lets a string that is built piece by piece grow in place.
Block* devs_join(Context* context, const TypeInfo* type, Block* first, const Block* second);
void devs_print(Context* context, const Block* text);

// Collections
/// A list whose elements are yet to be stored.
Block* devs_new_list(Context* context, const TypeInfo* type, std::uint32_t length);
/// A heap or map, from a list of keys and a list of elements.
Block* devs_zip(Context* context, const TypeInfo* type, const Block* keys, const Block* elements);
void* devs_list_insert(Context* context, const Site* site, const TypeInfo* type, Block** list, std::int64_t index);
void devs_list_remove(Context* context, const Site* site, const TypeInfo* type, Block** list, std::int64_t index,
                      void* taken);
bool devs_list_contains(const TypeInfo* type, const Block* list, const void* element);
Block* devs_list_repeat(Context* context, const Site* site, const TypeInfo* type, const void* element,
                        std::int64_t count);
void devs_heap_remove(Context* context, const Site* site, const TypeInfo* type, Block** heap, const void* element,
                      void* taken);
bool devs_map_contains(const TypeInfo* type, const Block* map, const void* key);
void* devs_map_lookup(Context* context, const Site* site, const TypeInfo* type, const Block* map, const void* key);
/// Removes a key from anywhere in the map.
void devs_map_extract(Context* context, const Site* site, const TypeInfo* type, Block** map, const void* key,
                      void* taken);

// The bag of a port array is a list of structs: an index, then a message.
void devs_sort_bag(const TypeInfo* type, Block* bag);
Block* devs_bag_at(Context* context, const TypeInfo* type, const Block* bag, const TypeInfo* list_type,
                   std::int64_t index);

/// Gives room in `rest` for a second or later message of an inbox, having moved the first there too.
void* devs_grow_inbox(Context* context, const TypeInfo* type, const void* first, Block** rest);

// Distributions; see random/distribution.h.
Block* devs_make_distribution(Context* context, const Site* site, DistKind kind, TypeKind result, std::uint64_t a,
                              std::uint64_t b, std::uint64_t c);
Block* devs_make_discrete(Context* context, const Site* site, const TypeInfo* type, const Block* weights);
std::uint64_t devs_draw_from(Context* context, Stream* stream, const Site* site, DistKind kind, TypeKind result,
                             std::uint64_t a, std::uint64_t b, std::uint64_t c);

// The C library's, under names that LLVM does not rewrite, so that results do not depend on the optimisation level.
[[gnu::const]] double devs_exp(double x) noexcept;
[[gnu::const]] double devs_log(double x) noexcept;
[[gnu::const]] double devs_sin(double x) noexcept;
[[gnu::const]] double devs_cos(double x) noexcept;
[[gnu::const]] double devs_tan(double x) noexcept;
[[gnu::const]] double devs_pow(double x, double y) noexcept;
[[gnu::const]] double devs_atan2(double y, double x) noexcept;
[[gnu::const]] double devs_real_modulo(double a, double b) noexcept;

// Listeners
/// Is told of a message as it is emitted, and gives true if that must go no further now.
bool devs_intercept(Context* context, std::uint32_t port, std::uint32_t index, std::uint32_t routes, const void* value);
// These are told of one as it leaves a computed coupling.
void devs_intercept_delivery(Context* context, const Component* receiver, std::uint32_t port, std::uint32_t index,
                             const void* value);
void devs_intercept_routes(Context* context, std::uint32_t routes, const void* value);
void devs_top_output(Context* context, std::uint32_t port, std::uint32_t index, const void* value);

// Statistics; see meters/meter.h.
/// Makes the meters of the current component, and gives the number of the first.
std::uint32_t devs_add_meters(Context* context);
void devs_sample(const Context* context, Meter* tally, double value);
void devs_change_level(const Context* context, Meter* watch, double value, double weight);

// Start-up; see kernel/builder.h.
std::uint32_t devs_add_group(Context* context, std::uint32_t owner, std::uint32_t declaration,
                             const IndexRange* ranges);
std::uint64_t devs_stream_key(Context* context, std::uint32_t group, std::uint32_t element);
void devs_enter_instance(Context* context, const Site* site, std::uint32_t instance);
void devs_leave_instance(Context* context, std::uint32_t instance);
void devs_size_port(Context* context, const Site* site, std::uint32_t node, std::int64_t size);
void devs_add_edge(Context* context, std::uint32_t from, std::uint32_t kind, std::uint32_t target, std::uint32_t index);
/// The environment takes over the values in it.
std::uint32_t devs_add_environment(Context* context, std::uint32_t kind, const std::uint64_t* words,
                                   std::uint32_t count);
void devs_add_invariant(Context* context, void (*check)(Context*, const std::uint64_t*), const std::uint64_t* words,
                        std::uint32_t count);
void devs_select(Context* context, std::uint32_t group, std::uint32_t element);
/// Checks the first elapsed time of the current component, and gives its first due time.
Time devs_start_late(Context* context, const Site* site, Time lifespan, Time elapsed);
/// For an invariant: an instance, or the number of a record within its model.
std::uint32_t devs_find_component(Context* context, const Site* site, std::uint32_t owner, std::uint32_t declaration,
                                  const std::int64_t* indices);

} // extern "C"
} // namespace devs
