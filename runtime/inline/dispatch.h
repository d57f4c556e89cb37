#pragma once

#include "kernel/cursors.h"

namespace devs {
extern "C" {

// The code generator defines these, as a switch over the program's atomic models.
void devs_output(Context* context, Outbox* outbox, Component* component);
/// `inboxes_are_plain` promises that no inbox for a handler holds more than the one message in the record.
void devs_transition(Context* context, Rescheduled* rescheduled, Component* component, bool inboxes_are_plain);

} // extern "C"
} // namespace devs
