#pragma once

// What the scheduler of a model with processes needs; see compiler/ir/services.h.

#include "devs/process_info.h"

#include <cstdint>

namespace devs {
extern "C" {

/// An entry of a list that has only grown and shrunk at its back, and that has this index.
void* devs_row(const TypeInfo* type, const Block* table, std::int64_t index);
/// Gives a new, uninitialised last entry.
void* devs_push_row(Context* context, const TypeInfo* type, Block** table);
void devs_grow_table(Context* context, const TypeInfo* type, Block** table);
/// Takes its last entry, which stays readable until it next changes.
const void* devs_pop_row(const TypeInfo* type, Block* table);
std::uint64_t devs_derive_key(std::uint64_t parent, std::uint64_t part);
std::int64_t devs_most_turns(const Context* context);
Time devs_due_after(Context* context, Time duration);
const ProcessInspector* devs_process_inspector();
bool devs_traces_processes(const Context* context);
void devs_trace_process(Context* context, std::int64_t process, bool has_begun);
[[noreturn]] void devs_fail_in_a_loop(Context* context);
[[noreturn]] void devs_fail_with_too_many(std::int64_t most);

} // extern "C"
} // namespace devs
