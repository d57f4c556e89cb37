#include "codegen/direct_step.h"

#include "codegen/body.h"
#include "codegen/held_messages.h"
#include "codegen/inbox.h"
#include "codegen/routing.h"
#include "codegen/transitions.h"

namespace devsc::codegen {
namespace {

/// Takes the context, a receiver and a borrowed entry for its inbox.
llvm::Function* late_delivery_function(Unit& unit, PortRef input) {
  const Inbox& inbox = unit.plan.inbox(input);
  return unit.function(unit.model_name(input.model) + ".deliver." + input.in(unit.program).name, unit.nothing,
                       {unit.pointer, unit.pointer, unit.lower(inbox.entry)},
                       [&unit, &inbox](llvm::Function& function) {
                         function.addFnAttr(llvm::Attribute::NoInline);
                         Frame frame(unit, function);
                         Value* outbox = open_outbox(frame);
                         frame.call("devs_activate", {outbox, frame.argument(1)});
                         put_in_inbox(frame, inbox, frame.argument(1), frame.retain(inbox.entry, frame.argument(2)));
                         frame.call("devs_close_outbox", {frame.context, outbox});
                         frame.leave();
                       });
}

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
    Value* messages = number(0);
    for (const PortRef input : inputs_)
      messages = builder.CreateAdd(messages, widen(held_.receivers(input).count));
    give_up_if(builder.CreateOr(held_.is_refused(), call("devs_is_too_wide", {step_, messages})));
    for (std::size_t index = 0; index < inputs_.size(); ++index)
      give_up_if(may_meet_twice(inputs_[index], std::span(inputs_).first(index)));
    call("devs_count_direct", {context, step_, messages});

    take_turn(internal_function(unit, model_), {sender_}, [&] { deliver_all(inputs_); });
    for (std::span rest(inputs_); !rest.empty(); rest = rest.subspan(1))
      receive(rest.front(), rest.subspan(1));
    leave(builder.getTrue());

    builder.SetInsertPoint(given_up_);
    for (const PortRef input : inputs_)
      release_entry(input);
    leave(builder.getFalse());
  }

private:
  /// Whether a receiver at this input may also be the sender, or have another message.
  Value* may_meet_twice(PortRef input, std::span<const PortRef> earlier_inputs) {
    const Receivers receivers = held_.receivers(input);
    const auto are_several = [&](const Receivers& some) {
      return builder.CreateICmpUGT(some.count, builder.getInt32(1));
    };
    Value* found = call("devs_has_repeats", {receivers.routes, receivers.count});
    if (input.model == model_) {
      Value* sender = builder.CreatePtrDiff(builder.getInt8Ty(), sender_, record(model_, number(0)));
      sender = builder.CreateExactUDiv(sender, number(unit.plan.records.at(model_).size));
      Value* is_among = call("devs_is_among", {sender, receivers.routes, receivers.count});
      found = builder.CreateOr({found, is_among, builder.CreateICmpEQ(receivers.first, sender_)});
    }
    for (const PortRef earlier : earlier_inputs) {
      if (earlier.model != input.model)
        continue;
      const Receivers others = held_.receivers(earlier);
      Value* may_overlap = builder.CreateOr(
          {builder.CreateICmpEQ(receivers.first, others.first), are_several(receivers), are_several(others)});
      found = builder.CreateOr(found, builder.CreateAnd({truth(receivers.count), truth(others.count), may_overlap}));
    }
    return found;
  }

  void give_up_if(Value* condition) {
    when(condition, [&] { jump(given_up_); }, Odds::Rare);
  }

  void receive(PortRef input, std::span<const PortRef> later_inputs) {
    repeat(held_.receivers(input).count, [&](Value* index) {
      Value* receiver = receiver_at(input, index);
      call("devs_set_current", {context, receiver});
      take_turn(receive_function(unit, input), {receiver, held_.entry(input)}, [&] {
        deliver_from(input, builder.CreateAdd(index, number(1)));
        deliver_all(later_inputs);
      });
    });
    release_entry(input);
  }

  /// If the turn fails, the messages that still wait are delivered in the ordinary way, so that the engine can find out
  /// whether one of their receivers would have failed first.
  void take_turn(llvm::Function* turn, llvm::ArrayRef<Value*> arguments, Action deliver_waiting) {
    std::vector<Value*> all{context, call("devs_direct_schedule", {step_})};
    all.insert(all.end(), arguments.begin(), arguments.end());
    call_with_cleanup(turn, all, [&] {
      call("devs_list_current", {context});
      deliver_waiting();
    });
    call("devs_queue_timer", {context, step_});
  }

  void deliver_all(std::span<const PortRef> inputs) {
    for (const PortRef input : inputs)
      deliver_from(input, number(0));
  }

  void deliver_from(PortRef input, Value* start) {
    repeat(builder.CreateSub(widen(held_.receivers(input).count), start), [&](Value* index) {
      call(late_delivery_function(unit, input),
           {context, receiver_at(input, builder.CreateAdd(start, index)), held_.entry(input)});
    });
  }

  Value* receiver_at(PortRef input, Value* index) {
    const Receivers receivers = held_.receivers(input);
    Value* receiver = spill(receivers.first);
    when(truth(index), [&] {
      call("devs_fetch_later_receiver", {record(input.model, number(0)), number(unit.plan.records.at(input.model).size),
                                         receivers.routes, receivers.count, index});
      store(record(input.model, load(unit.i32, at(receivers.routes, index, sizeof(std::uint32_t)))), receiver);
    });
    return load(unit.pointer, receiver);
  }

  void release_entry(PortRef input) {
    when(truth(held_.receivers(input).count), [&] { release(unit.plan.inbox(input).entry, held_.entry(input)); });
  }

  ir::ModelId model_;
  std::vector<PortRef> inputs_;
  Value* step_;
  Value* sender_;
  HeldMessages held_;
  llvm::BasicBlock* given_up_ = new_block();
};

/// Each input that a sender reaches adds a copy of a transition, which on a fault must deliver to all the later ones.
std::size_t direct_step_size(Unit& unit, ir::ModelId model) {
  constexpr std::size_t words_of_a_turn = 4;
  const std::vector<PortRef> inputs = unit.plan.routes.inputs_reached(model);
  std::size_t words = 0;
  for (const PortRef input : inputs)
    words += words_of_a_turn + (unit.plan.types.layout(unit.plan.inbox(input).entry).size / sizeof(std::uint64_t));
  return inputs.size() * words;
}

/// All of them go into one function, and LLVM's time grows faster than that does. The smallest gain most.
std::set<ir::ModelId> direct_senders(Unit& unit) {
  constexpr std::size_t budget = 256;
  std::multimap<std::size_t, ir::ModelId> by_size;
  for (const auto& [model, layout] : unit.plan.records)
    if (unit.may_repeat_output(model))
      by_size.emplace(direct_step_size(unit, model), model);
  std::set<ir::ModelId> chosen;
  std::size_t total = 0;
  for (const auto& [size, model] : by_size) {
    total += size;
    if (total <= budget)
      chosen.insert(model);
  }
  return chosen;
}

} // namespace

void define_direct_step(Unit& unit) {
  llvm::Function& hook = *unit.support("devs_direct_step");
  hook.addFnAttr(llvm::Attribute::AlwaysInline);
  Frame frame(unit, hook);
  const std::set<ir::ModelId> senders = direct_senders(unit);
  Value* is_taken = frame.spill(frame.builder.getFalse());
  frame.choose_model(frame.argument(2), [&](ir::ModelId model) {
    if (!senders.contains(model))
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
