#include "kernel/first_fault.h"

#include <algorithm>
#include <vector>

namespace devs {
namespace {

/// Runs those of `batch` that come before the failed component in component order, but had not yet had their turn.
template <class Run>
[[noreturn]] void throw_first_fault(Context& context, std::span<Component* const> batch, Run run) {
  Component* const failed = context.current;
  std::vector<Component*> earlier;
  std::copy_if(std::ranges::find(batch, failed), batch.end(), std::back_inserter(earlier),
               [&](const Component* component) { return component->id < failed->id; });
  std::ranges::sort(earlier, {}, &Component::id);
  context.call_depth = 0;
  run(&context, earlier.data(), earlier.data() + earlier.size());
  context.current = failed;
  throw;
}

} // namespace

void throw_first_output_fault(Context& context, std::span<Component* const> imminent) {
  throw_first_fault(context, imminent, context.program->run_outputs);
}

void throw_first_transition_fault(Context& context, std::span<Component* const> batch) {
  throw_first_fault(context, batch, context.program->run_transitions);
}

} // namespace devs
