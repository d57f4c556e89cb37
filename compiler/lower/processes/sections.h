#pragma once

#include "lower/processes/outbox.h"

/// The sections of a model with processes, which the modeller does not write.
namespace devsc::lower {

/// Gives each port that is a mailbox a handler.
void define_mailboxes(Host& host);

/// s0, `ta`, λ, `idle` and the moves of a turn.
void define_sections(Host& host, const Outbox& outbox, std::int64_t channels, bool has_background);

} // namespace devsc::lower
