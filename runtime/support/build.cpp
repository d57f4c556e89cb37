#include "devs/calls.h"
#include "devs/limits.h"
#include "kernel/builder.h"
#include "kernel/context.h"
#include "kernel/network.h"
#include "kernel/violation.h"

#include <algorithm>
#include <string>

namespace devs {

std::uint32_t devs_add_group(Context* context, std::uint32_t owner, std::uint32_t declaration,
                             const IndexRange* ranges) {
  return context->builder->add_group(owner, declaration, ranges);
}

std::uint64_t devs_stream_key(Context* context, std::uint32_t group, std::uint32_t element) {
  return context->builder->stream_key(group, element);
}

void devs_enter_instance(Context* context, const Site* site, std::uint32_t instance) {
  constexpr std::uint32_t shallow = 64;
  const Network& network = *context->network;
  const std::uint32_t depth = network.groups[network.instances[instance].group].depth + 1;
  if (depth > limits::model_depth) {
    context->instance = 0; // its own path would fill the screen
    throw Violation(site, "coupled models are nested more than " + std::to_string(limits::model_depth) +
                              " deep: does this model contain itself without end?");
  }
  if (depth > shallow)
    devs_check_deep_call(context, site);
  context->instance = instance;
}

void devs_leave_instance(Context* context, std::uint32_t instance) {
  const Network& network = *context->network;
  const std::uint32_t owner = network.groups[network.instances[instance].group].owner;
  context->instance = owner == none ? 0 : owner;
}

void devs_size_port(Context* context, const Site* site, std::uint32_t node, std::int64_t size) {
  if (size < 0)
    devs_fail(context, site, Rule::NegativeSize, size, 0, 0);
  context->builder->size_port(node, size);
}

void devs_add_bound(Context* context, std::int64_t bound) { context->builder->add_bound(context->instance, bound); }

void devs_add_edge(Context* context, std::uint32_t from, std::uint32_t kind, std::uint32_t target,
                   std::uint32_t index) {
  context->builder->add_edge(from, kind, target, index);
}

std::uint32_t devs_add_environment(Context* context, std::uint32_t kind, const std::uint64_t* words,
                                   std::uint32_t count) {
  return context->builder->add_environment(kind, {words, count});
}

void devs_select(Context* context, std::uint32_t group, std::uint32_t element) {
  context->network->selections.push_back({.group = group, .element = element});
}

Time devs_start_late(Context* context, const Site* site, Time lifespan, Time elapsed) {
  if (elapsed < 0 || elapsed > lifespan || elapsed == infinity)
    devs_fail(context, site, Rule::FirstElapsed, elapsed, lifespan, 0);
  if (elapsed != 0)
    context->builder->first_elapsed[context->current->id] = elapsed;
  return lifespan == infinity ? infinity : lifespan - elapsed;
}

} // namespace devs
