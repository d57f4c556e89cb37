#pragma once

// Components run in whatever order is quickest, since none can see another's state. Only when one fails does order
// matter: these functions then find the fault that component order would have met first, and throw that one.

#include "kernel/context.h"

#include <span>

namespace devs {

/// These are called while the fault of `context.current` is being handled. They leave the one to blame there.
[[noreturn]] void throw_first_output_fault(Context& context, std::span<Component*> imminent);
[[noreturn]] void throw_first_transition_fault(Context& context, std::span<Component* const> batch);

inline void run_outputs(Context& context, std::span<Component*> imminent) {
  try {
    context.program->run_outputs(&context, imminent.data(), imminent.data() + imminent.size());
  } catch (...) {
    throw_first_output_fault(context, imminent);
  }
}

inline void run_transitions(Context& context, std::span<Component* const> batch) {
  try {
    context.program->run_transitions(&context, batch.data(), batch.data() + batch.size());
  } catch (...) {
    throw_first_transition_fault(context, batch);
  }
}

} // namespace devs
