#pragma once

// Components run in whatever order is quickest, since none can see another's state. Only when one fails does order
// matter: these functions then find the fault that component order would have met first, and throw that one.

#include "devs/cursors.h"
#include "kernel/context.h"

#include <span>

namespace devs {

/// These are called while the fault of `context.current` is being handled. They leave the one to blame there.
[[noreturn]] void throw_first_output_fault(Context& context, std::span<Component* const> imminent);
[[noreturn]] void throw_first_transition_fault(Context& context, std::span<Component* const> batch);
/// For a direct step. `messages` gains those of the step, unless it is λ that fails.
[[noreturn]] void throw_first_direct_fault(Context& context, const DirectSteps& run, std::uint64_t& messages);

/// These run `part`, when all that comes before it in the batch has been run.
inline void run_some_outputs(Context& context, std::span<Component* const> imminent, std::span<Component* const> part) {
  try {
    context.program->run_outputs(&context, part.data(), part.data() + part.size());
  } catch (...) {
    throw_first_output_fault(context, imminent);
  }
}

inline void run_some_transitions(Context& context, std::span<Component* const> batch,
                                 std::span<Component* const> part) {
  try {
    context.program->run_transitions(&context, part.data(), part.data() + part.size());
  } catch (...) {
    throw_first_transition_fault(context, batch);
  }
}

inline void run_outputs(Context& context, std::span<Component* const> imminent) {
  run_some_outputs(context, imminent, imminent);
}
inline void run_transitions(Context& context, std::span<Component* const> batch) {
  run_some_transitions(context, batch, batch);
}

} // namespace devs
