#include "kernel/observers.h"

#include <algorithm>
#include <utility>

namespace devs {

Observers::Observers(const Network& network) : network_(network), readers_(network.component_count) {
  for (std::uint32_t number = 0; number < network.observers.size(); ++number)
    readers_.add(all_, number);
  doubt_all();
}

void Observers::doubt_all() {
  sums_.forget_all();
  for (std::uint32_t number = 0; number < network_.observers.size(); ++number)
    readers_.doubt(number);
}

void Observers::evaluate(Context& context) {
  context.current = nullptr;
  std::ranges::sort(all_.in_doubt);
  const std::uint32_t call_depth = context.call_depth;
  for (const std::uint32_t number : all_.in_doubt) {
    try {
      evaluate(context, number);
    } catch (...) {
      if (!sums_.was_reached())
        throw;
      // The report names the components that plain evaluation reads first.
      sums_.forget_all();
      first_read_.clear();
      context.call_depth = call_depth;
      evaluate(context, number);
    }
  }
  readers_.trust(all_);
}

void Observers::evaluate(Context& context, std::uint32_t number) {
  const Observer& observer = network_.observers[number];
  context.instance = observer.instance;
  sums_.begin(number);
  observer.evaluate(&context, context.environments + observer.environment);
  first_read_.clear();
}

void Observers::note_read(const Component& component) {
  constexpr std::size_t most_reported = 8;
  if (first_read_.size() < most_reported)
    first_read_.push_back(&component);
  readers_.note_read(sums_.reader(), component.id);
}

std::vector<const Component*> Observers::take_first_read() { return std::exchange(first_read_, {}); }

} // namespace devs
