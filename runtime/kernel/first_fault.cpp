#include "kernel/first_fault.h"

#include "kernel/network.h"

#include <algorithm>
#include <vector>

namespace devs {
namespace {

/// Runs those of `batch` that come before the failed component in component order, but had not yet had their turn.
template <class Run>
[[noreturn]] void throw_first_fault(Context& context, std::span<Component* const> batch, Run run) {
  Component* const failed = context.current;
  const auto precedes = [&](const Component* a, const Component* b) { return context.network->precedes(a->id, b->id); };
  std::vector<Component*> earlier;
  std::copy_if(std::ranges::find(batch, failed), batch.end(), std::back_inserter(earlier),
               [&](const Component* component) { return precedes(component, failed); });
  std::ranges::sort(earlier, precedes);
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

void throw_first_direct_fault(Context& context, const DirectSteps& run, std::uint64_t& messages) {
  Component* const failed = context.current;
  const bool is_in_output = context.active_end == nullptr;
  std::vector<Component*> done(run.done, is_in_output ? run.done : context.active_end);
  std::ranges::sort(done);
  if (failed == run.sender && !is_in_output) { // whose turn is the last
    messages += done.size();
    throw;
  }
  // The sender is still as it was, so its λ can send the same messages again, this time into inboxes. If it was λ that
  // failed, that meets the first fault of its couplings, which the direct step may have skipped.
  std::vector<Component*> active(std::size_t{context.network->component_count} + 1);
  active[0] = run.sender;
  run.sender->flags |= Component::imminent;
  context.active_end = active.data() + 1;
  context.call_depth = 0;
  context.phase = Phase::Outputs;
  run_outputs(context, {active.data(), 1});
  context.phase = Phase::Transitions;
  messages = context.messages;
  active.resize(context.active_end - active.data());
  std::erase_if(
      active, [&](Component* component) { return std::ranges::binary_search(done, component) || component == failed; });
  active.insert(active.begin(), failed);
  context.current = failed;
  context.soon_end = run.soon;
  throw_first_transition_fault(context, active);
}

} // namespace devs
