#pragma once

// The inner loops of a step, and what the code of a turn calls.

#include "devs/abi.h"
#include "devs/cursors.h"

#include <cstddef>
#include <cstdint>

namespace devs {
extern "C" {

void devs_open_outbox(const Context* context, Outbox* outbox);
void devs_close_outbox(Context* context, const Outbox* outbox);
void devs_run_outputs(Context* context, Component* const* begin, Component* const* end);
void devs_run_transitions(Context* context, Component* const* begin, Component* const* end);
void devs_activate(Outbox* outbox, Component* receiver);
void devs_count_messages(Outbox* outbox, std::uint32_t count);
void devs_open_foresight(Foresight* foresight, const Component** out);
/// Gives how many of a port's routes to follow.
std::uint32_t devs_foresee_routes(Foresight* foresight, std::uint32_t count);
void devs_foresee(Foresight* foresight, const Component* receiver);
const Component** devs_close_foresight(const Foresight* foresight);
void devs_keep_schedule(Component* component, bool is_fixed);
/// The last three say what the model's `ta` can give at all.
void devs_reschedule(Context* context, Rescheduled* rescheduled, Component* component, Time lifespan, bool may_be_zero,
                     bool may_be_positive, bool is_fixed);
/// Whether it is due at a later instant. One that is due now will have another turn before this instant is over.
bool devs_waits(const Context* context, const Component* component);
void devs_set_awake(Context* context, std::uint8_t* was_awake, bool is_awake);
/// What remains of a lifespan that begins now.
Time devs_whole_lifespan(const Context* context, Time lifespan);
Time devs_remaining(const Context* context, const Component* component);

// Direct steps.
void devs_scan_direct_steps(Context* context, DirectSteps* run);
void devs_queue_direct_steps(Context* context, DirectSteps* run);
Rescheduled* devs_direct_schedule(DirectStep* step);
bool devs_is_too_wide(const DirectStep* step, std::uint64_t messages);
/// May also give true for a long list that is in no order.
bool devs_has_repeats(const std::uint32_t* routes, std::uint32_t count);
bool devs_is_among(std::uint32_t record, const std::uint32_t* routes, std::uint32_t count);
/// In a long broadcast, the processor by itself does not fetch the receivers soon enough.
void devs_fetch_later_receiver(const std::byte* records, std::uint64_t record_size, const std::uint32_t* routes,
                               std::uint32_t count, std::uint64_t route);
/// Until this, a null end of the context's active list tells a fault that it is λ's.
void devs_begin_turns(Context* context, const DirectStep* step);
/// The context's active list is of those that are done, in case a later turn fails.
void devs_note_done(Context* context, DirectStep* step, Component* receiver);
void devs_queue_timer(const Context* context, DirectStep* step);

} // extern "C"
} // namespace devs
