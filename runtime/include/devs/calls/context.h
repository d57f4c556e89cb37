#pragma once

// How generated code reads the context and the network, so that it need not know their layout.

#include "devs/abi.h"
#include "devs/routes.h"

#include <cstddef>
#include <cstdint>

namespace devs {
extern "C" {

Time devs_now(const Context* context);
/// `infinity` if that is past the last tick. The wait is not negative.
Time devs_time_after(Context* context, Time wait);
bool devs_intercepts(const Context* context);
bool devs_counts_awake(const Context* context);
void devs_stop(Context* context);
std::byte* devs_constants(const Context* context);
void devs_set_constants(Context* context, std::byte* constants);
Component* devs_current(const Context* context);
void devs_set_current(Context* context, Component* component);
std::uint32_t devs_current_instance(const Context* context);
std::byte* devs_records(const Context* context, std::uint32_t model);
const std::uint32_t* devs_routes(const Context* context, std::uint32_t start);
const RouteDetail* devs_details(const Context* context, std::uint32_t start);
const std::uint64_t* devs_environment(const Context* context, std::uint32_t start);
std::uint32_t devs_group_first(const Context* context, std::uint32_t group);
std::uint32_t devs_group_count(const Context* context, std::uint32_t group);
std::uint32_t devs_group_first_node(const Context* context, std::uint32_t group);
std::uint32_t devs_port_node(const Context* context, std::uint32_t instance, std::uint32_t port);
std::uint32_t devs_node_routes(const Context* context, std::uint32_t node);
/// The place of `index` among `count` indices from `first`.
std::int64_t devs_array_offset(Context* context, const Site* site, std::int64_t index, std::int64_t first,
                               std::int64_t count);
std::uint32_t devs_element_node(Context* context, const Site* site, std::uint32_t node, std::int64_t index);
std::uint32_t devs_element_routes(Context* context, const Site* site, std::uint32_t table, std::int64_t index);
/// How many ints are in `low..<high`, or `low..high`; too many to count is INT64_MAX.
std::int64_t devs_range_length(std::int64_t low, std::int64_t high, bool inclusive);

} // extern "C"
} // namespace devs
