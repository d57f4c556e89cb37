#include "devs/calls.h"
#include "kernel/context.h"
#include "kernel/network.h"
#include "kernel/reporter.h"
#include "text/format.h"

#include <string>

namespace devs {

void devs_print(Context* context, const Block* text) {
  if (!context->reporter)
    return;
  const Network& network = *context->network;
  std::string line;
  append_time(line, context->now, context->program->ticks_per_second);
  line += " " + (context->current ? network.path(*context->current) : network.instance_path(context->instance)) + ": ";
  line += bytes_of(text);
  context->reporter->printed(line);
}

bool devs_intercept(Context* context, std::uint32_t port, std::uint32_t index, std::uint32_t routes,
                    const void* value) {
  Component* sender = context->current;
  const PortInfo& info = context->program->models[sender->model].outputs[port];
  if (context->deferred) {
    context->deferred->add(sender, *info.type, {.port = port, .index = routes, .value = value});
    return true;
  }
  context->reporter->emitted(*sender, {.port = port, .index = index, .value = value});
  devs_intercept_routes(context, routes, value);
  return false;
}

void devs_intercept_delivery(Context* context, const Component* receiver, std::uint32_t port, std::uint32_t index,
                             const void* value) {
  context->reporter->delivered(context->current, *receiver, {.port = port, .index = index, .value = value});
}

void devs_intercept_routes(Context* context, std::uint32_t routes, const void* value) {
  context->reporter->routed(*context, routes, value);
}

void devs_top_output(Context* context, std::uint32_t port, std::uint32_t index, const void* value) {
  context->reporter->hold_output(*context, {.port = port, .index = index, .value = value});
}

} // namespace devs
