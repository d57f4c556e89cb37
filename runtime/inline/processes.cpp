// The quick services of a scheduler.

#include "devs/calls.h"
#include "kernel/context.h"
#include "random/stream.h"

namespace devs {
extern "C" {

void* devs_row(const TypeInfo* type, const Block* table, std::int64_t index) {
  return const_cast<Block*>(table)->entries() + (index * type->stride);
}

void* devs_push_row(Context* context, const TypeInfo* type, Block** table) {
  if (!*table || (*table)->length == (*table)->capacity) [[unlikely]]
    devs_grow_table(context, type, table);
  return devs_row(type, *table, (*table)->length++);
}

const void* devs_pop_row(const TypeInfo* type, Block* table) { return devs_row(type, table, --table->length); }

std::uint64_t devs_derive_key(std::uint64_t parent, std::uint64_t part) { return derive_key(parent, part); }

std::int64_t devs_most_turns(const Context* context) { return context->most_turns; }

Time devs_due_after(Context* context, Time duration) {
  if (duration < infinity - context->now) [[likely]]
    return context->now + duration;
  context->passed_last_tick |= duration != infinity;
  return infinity;
}

bool devs_traces_processes(const Context* context) { return context->traces_processes; }

} // extern "C"
} // namespace devs
