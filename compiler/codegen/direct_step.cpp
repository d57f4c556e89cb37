#include "codegen/direct_step.h"

#include "codegen/body.h"
#include "codegen/held_messages.h"
#include "codegen/routing.h"
#include "codegen/transitions.h"

namespace devsc::codegen {
namespace {

/// Writes the whole step in which a component of one model is imminent alone. Its messages go from λ to their
/// receivers' δext as plain values, and it is known which transition each component takes.
class DirectFrame : public Frame {
public:
  DirectFrame(Unit& unit, llvm::Function& function, ir::ModelId model)
      : Frame(unit, function), model_(model), inputs_(unit.plan.routes.inputs_reached(model)), step_(argument(1)),
        sender_(argument(2)), held_(HeldMessages::open(*this, inputs_)) {
    sending = Sending::Hold;
  }

  void define() {
    if (const std::optional<ir::FunctionId> output = program.models[model_].atomic()->output)
      invoke(*this, *output, {.self = sender_, .outbox = held_.area()});
    when(builder.CreateOr(held_.is_refused(), any_component_twice()), [&] { give_up(); }, Odds::Rare);

    Value* messages = number(0);
    for (const PortRef input : inputs_)
      messages = builder.CreateAdd(messages, widen(truth(held_.receiver(input))));
    call("devs_count_direct", {context, step_, messages});

    take_turn(internal_function(unit, model_), {sender_}, inputs_);
    for (std::span rest(inputs_); !rest.empty(); rest = rest.subspan(1)) {
      for_each_held(rest.first(1), [&](PortRef input, Value* receiver, Value* entry) {
        call("devs_set_current", {context, receiver});
        take_turn(receive_function(unit, input), {receiver, entry}, rest.subspan(1));
      });
    }
    leave(builder.getTrue());
  }

private:
  /// If the turn fails, the messages that are still `waiting` are delivered in the ordinary way, so that the engine
  /// can find out whether a receiver would have failed first.
  void take_turn(llvm::Function* turn, llvm::ArrayRef<Value*> arguments, std::span<const PortRef> waiting) {
    std::vector<Value*> all{context, call("devs_direct_schedule", {step_})};
    all.insert(all.end(), arguments.begin(), arguments.end());
    const auto deliver_waiting = [&] {
      call("devs_list_current", {context});
      Value* outbox = open_outbox(*this);
      for_each_held(waiting, [&](PortRef input, Value* receiver, Value* entry) {
        call("devs_activate", {outbox, receiver});
        put_in_inbox(*this, unit.plan.inbox(input), receiver, entry);
      });
      call("devs_close_outbox", {context, outbox});
    };
    if (waiting.empty())
      call(turn, all);
    else
      call_with_cleanup(turn, all, deliver_waiting);
    call("devs_queue_timer", {context, step_});
  }

  void for_each_held(std::span<const PortRef> inputs, llvm::function_ref<void(PortRef, Value*, Value*)> visit) {
    for (const PortRef input : inputs) {
      Value* receiver = held_.receiver(input);
      when(truth(receiver), [&] { visit(input, receiver, held_.entry(input)); });
    }
  }

  Value* any_component_twice() {
    Value* found = builder.getFalse();
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
      const PortRef input = inputs_[index];
      Value* receiver = held_.receiver(input);
      const auto compare = [&](Value* other) {
        found = builder.CreateOr(found, builder.CreateAnd(truth(receiver), builder.CreateICmpEQ(receiver, other)));
      };
      if (input.model == model_)
        compare(sender_);
      for (const PortRef earlier : std::span(inputs_).first(index))
        if (earlier.model == input.model)
          compare(held_.receiver(earlier));
    }
    return found;
  }

  void give_up() {
    for_each_held(inputs_, [&](PortRef input, Value*, Value* entry) { release(unit.plan.inbox(input).entry, entry); });
    leave(builder.getFalse());
    builder.SetInsertPoint(new_block());
  }

  ir::ModelId model_;
  std::vector<PortRef> inputs_;
  Value* step_;
  Value* sender_;
  HeldMessages held_;
};

bool steps_directly(const Unit& unit, ir::ModelId model) {
  constexpr std::size_t most_inputs = 8; // each adds a copy of a transition
  return unit.may_rehearse(model) && unit.plan.routes.inputs_reached(model).size() <= most_inputs;
}

} // namespace

void define_direct_step(Unit& unit) {
  llvm::Function& hook = *unit.support("devs_direct_step");
  hook.addFnAttr(llvm::Attribute::AlwaysInline);
  Frame frame(unit, hook);
  Value* is_taken = frame.spill(frame.builder.getFalse());
  frame.choose_model(frame.argument(2), [&](ir::ModelId model) {
    if (!steps_directly(unit, model))
      return;
    llvm::Function* step =
        unit.function(unit.model_name(model) + ".direct_step", hook.getReturnType(), hook.getFunctionType()->params(),
                      [&unit, model](llvm::Function& target) { DirectFrame(unit, target, model).define(); });
    step->addFnAttr(llvm::Attribute::AlwaysInline);
    frame.store(frame.call(step, {frame.context, frame.argument(1), frame.argument(2)}), is_taken);
  });
  frame.leave(frame.load(hook.getReturnType(), is_taken));
}

} // namespace devsc::codegen
