// How generated code reads the context and the network, so that it need not know their layout.

#include "devs/calls.h"
#include "kernel/context.h"
#include "kernel/network.h"

namespace devs {
extern "C" {

const void* devs_instance_bounds(const Context* context, std::uint32_t instance) {
  return context->network->bounds_of(instance);
}

Time devs_now(const Context* context) { return context->now; }

Time devs_time_after(Context* context, Time wait) {
  if (wait < infinity - context->now) [[likely]]
    return context->now + wait;
  context->passed_last_tick |= wait != infinity;
  return infinity;
}

bool devs_intercepts(const Context* context) { return context->intercepts; }
bool devs_counts_awake(const Context* context) { return context->counts_awake; }
void devs_stop(Context* context) { context->stop = true; }
std::byte* devs_constants(const Context* context) { return context->constants; }
void devs_set_constants(Context* context, std::byte* constants) { context->constants = constants; }
Component* devs_current(const Context* context) { return context->current; }
void devs_set_current(Context* context, Component* component) { context->current = component; }
std::uint32_t devs_current_instance(const Context* context) { return context->instance; }

std::byte* devs_records(const Context* context, std::uint32_t model) { return context->records[model]; }
const std::uint32_t* devs_routes(const Context* context, std::uint32_t start) { return context->routes + start; }
const RouteDetail* devs_details(const Context* context, std::uint32_t start) { return context->details + start; }
const std::uint64_t* devs_environment(const Context* context, std::uint32_t start) {
  return context->environments + start;
}

std::uint32_t devs_group_first(const Context* context, std::uint32_t group) {
  return context->network->groups[group].first;
}
std::uint32_t devs_group_count(const Context* context, std::uint32_t group) {
  return context->network->groups[group].count;
}

std::uint32_t devs_group_first_node(const Context* context, std::uint32_t group) {
  return context->network->groups[group].first_node;
}

std::uint32_t devs_port_node(const Context* context, std::uint32_t instance, std::uint32_t port) {
  return context->network->instances[instance].first_node + port;
}

std::uint32_t devs_node_routes(const Context* context, std::uint32_t node) {
  return context->network->nodes[node].first;
}

std::int64_t devs_array_offset(Context* context, const Site* site, std::int64_t index, std::int64_t first,
                               std::int64_t count) {
  const std::uint64_t offset = static_cast<std::uint64_t>(index) - static_cast<std::uint64_t>(first);
  if (offset >= static_cast<std::uint64_t>(count)) [[unlikely]]
    devs_fail(context, site, Rule::ArrayIndex, index, first, count);
  return static_cast<std::int64_t>(offset);
}

std::uint32_t devs_element_node(Context* context, const Site* site, std::uint32_t node, std::int64_t index) {
  const Node elements = context->network->nodes[node];
  return elements.first + devs_array_offset(context, site, index, 0, elements.last);
}

std::uint32_t devs_element_routes(Context* context, const Site* site, std::uint32_t table, std::int64_t index) {
  const std::uint32_t* starts = context->routes + table;
  return starts[1 + devs_array_offset(context, site, index, 0, starts[0])];
}

std::int64_t devs_range_length(std::int64_t low, std::int64_t high, bool inclusive) {
  const std::int64_t length = __builtin_elementwise_sub_sat(high, low);
  return length < 0 ? 0 : __builtin_elementwise_add_sat(length, std::int64_t{inclusive});
}

void devs_enter_call(Context* context, const Site* site) {
  constexpr std::uint32_t shallow = 8;
  if (++context->call_depth > shallow) [[unlikely]]
    devs_check_deep_call(context, site);
}

void devs_leave_call(Context* context) { --context->call_depth; }

} // extern "C"
} // namespace devs
