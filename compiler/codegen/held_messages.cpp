#include "codegen/held_messages.h"

namespace devsc::codegen {
namespace {

// The area is a word for the refusal, and then for each input its Receivers and an entry.
constexpr std::uint32_t held_word = sizeof(std::uint64_t);
constexpr std::uint32_t held_count = held_word, held_routes = 2 * held_word, held_entry = 3 * held_word;

/// The end of the area if there is no such input.
std::uint32_t held_offset(Plan& plan, std::optional<PortRef> input) {
  std::uint32_t offset = held_word;
  for (const RouteKind& kind : plan.routes.kinds()) {
    if (!kind.input)
      continue;
    if (kind.input == input)
      break;
    offset += held_entry + round_up(plan.types.layout(plan.inbox(*kind.input).entry).size, held_word);
  }
  return offset;
}

} // namespace

HeldMessages HeldMessages::open(Frame& frame, const std::vector<PortRef>& inputs) {
  HeldMessages held(frame, frame.variable(frame.builder.getInt8Ty(), held_offset(frame.unit.plan, std::nullopt)));
  frame.store(frame.builder.getFalse(), held.area_);
  Value* null = llvm::ConstantPointerNull::get(frame.unit.pointer);
  for (const PortRef input : inputs)
    held.set_receivers(input, {.first = null, .count = frame.builder.getInt32(0), .routes = null});
  return held;
}

void HeldMessages::hold(PortRef input, Receivers receivers, llvm::function_ref<Value*()> make_entry) {
  const auto keep = [&] {
    set_receivers(input, receivers);
    frame_.store(make_entry(), frame_.at(place(input), held_entry));
  };
  frame_.branch(frame_.truth(this->receivers(input).count), [&] { refuse(); }, keep);
}

void HeldMessages::refuse() { frame_.store(frame_.builder.getTrue(), area_); }

Value* HeldMessages::is_refused() { return frame_.load(frame_.builder.getInt1Ty(), area_); }

Receivers HeldMessages::receivers(PortRef input) {
  Value* start = place(input);
  return {.first = frame_.load(frame_.unit.pointer, start),
          .count = frame_.load(frame_.unit.i32, frame_.at(start, held_count)),
          .routes = frame_.load(frame_.unit.pointer, frame_.at(start, held_routes))};
}

void HeldMessages::set_receivers(PortRef input, Receivers receivers) {
  Value* start = place(input);
  frame_.store(receivers.first, start);
  frame_.store(receivers.count, frame_.at(start, held_count));
  if (receivers.routes)
    frame_.store(receivers.routes, frame_.at(start, held_routes));
}

Value* HeldMessages::entry(PortRef input) {
  return frame_.load(frame_.unit.plan.inbox(input).entry, frame_.at(place(input), held_entry));
}

Value* HeldMessages::place(PortRef input) { return frame_.at(area_, held_offset(frame_.unit.plan, input)); }

} // namespace devsc::codegen
