#include "codegen/held_messages.h"

namespace devsc::codegen {
namespace {

// The area is a word for the refusal, and then a receiver and an entry for each input.
constexpr std::uint32_t held_word = sizeof(std::uint64_t);

/// The end of the area if there is no such input.
std::uint32_t held_offset(Plan& plan, std::optional<PortRef> input) {
  std::uint32_t offset = held_word;
  for (const RouteKind& kind : plan.routes.kinds()) {
    if (!kind.input)
      continue;
    if (kind.input == input)
      break;
    offset += held_word + round_up(plan.types.layout(plan.inbox(*kind.input).entry).size, held_word);
  }
  return offset;
}

} // namespace

HeldMessages HeldMessages::open(Frame& frame, const std::vector<PortRef>& inputs) {
  HeldMessages held(frame, frame.variable(frame.builder.getInt8Ty(), held_offset(frame.unit.plan, std::nullopt)));
  frame.store(frame.builder.getFalse(), held.area_);
  for (const PortRef input : inputs)
    frame.store(llvm::ConstantPointerNull::get(frame.unit.pointer), held.place(input));
  return held;
}

void HeldMessages::hold(PortRef input, Value* receiver, llvm::function_ref<Value*()> make_entry) {
  const auto keep = [&] {
    frame_.builder.CreateAssumption(frame_.truth(receiver));
    frame_.store(receiver, place(input));
    frame_.store(make_entry(), frame_.at(place(input), held_word));
  };
  frame_.branch(frame_.truth(this->receiver(input)), [&] { refuse(); }, keep);
}

void HeldMessages::refuse() { frame_.store(frame_.builder.getTrue(), area_); }

Value* HeldMessages::is_refused() { return frame_.load(frame_.builder.getInt1Ty(), area_); }

Value* HeldMessages::receiver(PortRef input) { return frame_.load(frame_.unit.pointer, place(input)); }

Value* HeldMessages::entry(PortRef input) {
  return frame_.load(frame_.unit.plan.inbox(input).entry, frame_.at(place(input), held_word));
}

Value* HeldMessages::place(PortRef input) { return frame_.at(area_, held_offset(frame_.unit.plan, input)); }

} // namespace devsc::codegen
