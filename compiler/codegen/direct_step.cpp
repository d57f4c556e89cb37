#include "codegen/direct_step.h"

#include "codegen/body.h"
#include "codegen/economy.h"
#include "codegen/facts.h"
#include "codegen/held_messages.h"
#include "codegen/transitions.h"

namespace devsc::codegen {
namespace {

/// Writes the whole step in which a component of one model is imminent alone. Its messages go from λ to their
/// receivers' δext as plain values, and it is known which transition each component takes. The sender's turn comes
/// last, so that if a receiver fails, the engine can have the messages sent again and find the first fault.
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
    give_up_if(held_.is_refused());
    if (std::ranges::any_of(inputs_, [&](PortRef input) { return may_be_many(input); })) {
      Value* messages = number(0);
      for (const PortRef input : inputs_)
        messages = builder.CreateAdd(messages, widen(held_.receivers(input).count));
      give_up_if(call(ABI(devs_is_too_wide), {step_, messages}));
    }
    for (std::size_t index = 0; index < inputs_.size(); ++index)
      give_up_if(may_meet_twice(inputs_[index], std::span(inputs_).first(index)));

    call(ABI(devs_begin_turns), {context, step_});
    for (const PortRef input : inputs_)
      receive(input);
    call(ABI(devs_set_current), {context, sender_});
    take_turn(internal_function(unit, model_), {sender_});
    leave(builder.getTrue());

    builder.SetInsertPoint(given_up_);
    for (const PortRef input : inputs_)
      release_entry(input);
    leave(builder.getFalse());
  }

private:
  bool may_be_many(PortRef input) const { return unit.plan.broadcast_inputs.contains(input); }

  Value* are_many(PortRef input) {
    return may_be_many(input) ? builder.CreateICmpUGT(held_.receivers(input).count, builder.getInt32(1))
                              : builder.getFalse();
  }

  /// Whether a receiver at this input may also be the sender, or have another message.
  Value* may_meet_twice(PortRef input, std::span<const PortRef> earlier_inputs) {
    const Receivers receivers = held_.receivers(input);
    Value* found = input.model == model_ ? builder.CreateICmpEQ(receivers.first, sender_) : builder.getFalse();
    if (may_be_many(input))
      found = builder.CreateOr(call(ABI(devs_has_repeats), {receivers.routes, receivers.count}), found);
    if (may_be_many(input) && input.model == model_) {
      Value* sender = builder.CreatePtrDiff(builder.getInt8Ty(), sender_, record(model_, number(0)));
      sender = builder.CreateExactUDiv(sender, number(unit.plan.records.at(model_).size));
      found = builder.CreateOr(call(ABI(devs_is_among), {sender, receivers.routes, receivers.count}), found);
    }
    for (const PortRef earlier : earlier_inputs) {
      if (earlier.model != input.model)
        continue;
      const Receivers others = held_.receivers(earlier);
      Value* may_overlap =
          builder.CreateOr({builder.CreateICmpEQ(receivers.first, others.first), are_many(input), are_many(earlier)});
      found = builder.CreateOr(builder.CreateAnd({truth(receivers.count), truth(others.count), may_overlap}), found);
    }
    return found;
  }

  void give_up_if(Value* condition) {
    when(condition, [&] { jump(given_up_); }, Odds::Rare);
  }

  void receive(PortRef input) {
    repeat(
        held_.receivers(input).count,
        [&](Value* index) {
          Value* receiver = may_be_many(input) ? receiver_at(input, index) : held_.receivers(input).first;
          call(ABI(devs_set_current), {context, receiver});
          take_turn(receive_function(unit, input), {receiver, held_.entry(input)});
          call(ABI(devs_note_done), {context, step_, receiver});
        },
        !may_be_many(input));
    release_entry(input);
  }

  void take_turn(llvm::Function* turn, llvm::ArrayRef<Value*> arguments) {
    std::vector<Value*> all{context, call(ABI(devs_direct_schedule), {step_})};
    all.insert(all.end(), arguments.begin(), arguments.end());
    call(turn, all);
    call(ABI(devs_queue_timer), {context, step_});
  }

  Value* receiver_at(PortRef input, Value* index) {
    const Receivers receivers = held_.receivers(input);
    Value* receiver = spill(receivers.first);
    when(truth(index), [&] {
      call(ABI(devs_fetch_later_receiver),
           {record(input.model, number(0)), number(unit.plan.records.at(input.model).size), receivers.routes,
            receivers.count, index});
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

/// Each input that a sender reaches adds a turn and the variables of a message, which are kept through all the others.
std::size_t direct_step_size(Unit& unit, ir::ModelId model) {
  constexpr std::size_t words_of_a_turn = 4;
  const std::vector<PortRef> inputs = unit.plan.routes.inputs_reached(model);
  std::size_t words = 0;
  for (const PortRef input : inputs)
    words += words_of_a_turn + (unit.plan.types.layout(unit.plan.inbox(input).entry).size / sizeof(std::uint64_t));
  return inputs.size() * words;
}

/// A refused step runs λ again, which must neither show nor take long. One that posts a letter is always refused.
bool may_step_directly(const Unit& unit, ir::ModelId model) {
  const std::optional<ir::FunctionId> output = unit.program.models[model].atomic()->output;
  return !unit.plan.prints && !unit.plan.has_heavy_couplings && !unit.debug && !unit.plan.routes.may_post(model) &&
         (!output || emits_steadily(unit.program, *output));
}

} // namespace

std::set<ir::ModelId> direct_senders(Unit& unit) {
  constexpr std::size_t few_models = 16;
  if (unit.options.optimization < 2 || !unit.options.takes_many_steps || unit.plan.records.size() > few_models)
    return {};
  // They take time to compile, and the smallest gain most.
  constexpr std::size_t budget = 768;
  std::multimap<std::size_t, ir::ModelId> by_size;
  for (const auto& [model, layout] : unit.plan.records)
    if (may_step_directly(unit, model))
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

llvm::Function* define_direct_steps(Unit& unit, const std::set<ir::ModelId>& senders) {
  llvm::Function& hook = *unit.support(ABI(devs_direct_step));
  hook.addFnAttr(llvm::Attribute::AlwaysInline);
  Frame frame(unit, hook);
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
  return unit.support(unit.plan.is_always_tiny ? ABI(devs_scan_direct_steps) : ABI(devs_queue_direct_steps));
}

} // namespace devsc::codegen
