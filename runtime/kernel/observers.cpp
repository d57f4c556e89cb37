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

[[gnu::always_inline]] inline void Observers::evaluate(Context& context, std::uint32_t number) {
  const Observer& observer = network_.observers[number];
  context.instance = observer.instance;
  sums_.begin(number);
  observer.evaluate(&context, context.environments + observer.environment);
  first_read_count_ = 0;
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
      first_read_count_ = 0;
      context.call_depth = call_depth;
      evaluate(context, number);
    }
  }
  readers_.trust(all_);
}

std::span<const Component* const> Observers::take_first_read() {
  return std::span(first_read_).first(std::exchange(first_read_count_, 0));
}

} // namespace devs
