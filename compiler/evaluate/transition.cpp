#include "evaluate/transition.h"

#include "evaluate/text.h"

#include <fmt/core.h>

#include <utility>

namespace devsc::evaluate {
namespace {

class Transition {
public:
  Transition(Machine& machine, const TotalState& from)
      : machine_(machine), around_(machine.surroundings()), atomic_(*around_.model->atomic()), state_(from) {
    around_.members = std::move(state_.members);
    around_.now = Value::of_integer(state_.now);
    around_.assigned.assign(around_.members.size(), false);
    around_.sent.clear();
    around_.stopped = false;
  }

  void start() {
    around_.elapsed = Value::of_integer(0);
    machine_.call(atomic_.configure);
    machine_.call(atomic_.initialize);
    const Value elapsed = around_.elapsed;
    finish(false);
    if (!elapsed.is_known())
      return;
    if (elapsed.integer() < 0 || elapsed.integer() > state_.lifespan)
      fail(atomic_.initialize, fmt::format("the first `elapsed` is {}, which is not between 0 and the lifespan",
                                           time_text(machine_.program(), elapsed.integer())));
    state_.elapsed = elapsed.integer();
  }

  void output() {
    wait_until(state_.due());
    run(atomic_.output);
  }

  void take(const Step& step) {
    wait_until(step.time);
    around_.bag = step.bag;
    if (step.imminent && !step.has_sent)
      run(atomic_.output);
    for (const ir::Move& move : atomic_.turn)
      if (applies(move.when, step))
        take(move);
  }

  Flow external_flow() const { return external_flow_; }

  TotalState result() {
    state_.members = around_.members;
    state_.stopped = around_.stopped;
    return std::move(state_);
  }

private:
  [[noreturn]] void fail(ir::FunctionId section, std::string rule) const {
    throw Abort{Fault{.span = machine_.program().functions[section].span, .rule = std::move(rule), .section = section}};
  }

  void wait_until(devs::Time time) {
    state_.elapsed = devs::time_add(state_.elapsed, time - state_.now).value;
    state_.now = time;
    around_.now = Value::of_integer(time);
  }

  Flow run(std::optional<ir::FunctionId> section, std::vector<Value> arguments = {}) {
    const devs::Time due = state_.due();
    around_.elapsed = Value::of_integer(state_.elapsed);
    around_.remaining = Value::of_integer(due == devs::infinity ? due : due - state_.now);
    return section ? machine_.call(*section, std::move(arguments)).flow : Flow::Next;
  }

  void finish(bool keeps) {
    for (const ir::FunctionId invariant : atomic_.invariants)
      if (const Value holds = machine_.call(invariant).value; holds.is_known() && holds.integer() == 0)
        fail(invariant, "this invariant is false");
    if (keeps)
      return;
    has_rescheduled_ = true;
    const Value lifespan = atomic_.time_advance ? machine_.call(*atomic_.time_advance).value : Value();
    state_.lifespan = lifespan.is_known() ? lifespan.integer() : devs::infinity;
    state_.elapsed = 0;
    if (state_.lifespan < 0)
      fail(*atomic_.time_advance, "`ta` is negative: " + time_text(machine_.program(), state_.lifespan));
  }

  bool applies(ir::Move::When when, const Step& step) const {
    // A step with neither only lets time pass.
    const bool has_input = !step.bag.empty() || !step.imminent;
    using enum ir::Move::When;
    switch (when) {
    case Always:
      return true;
    case Imminent:
      return step.imminent;
    case HasInput:
      return has_input;
    case Both:
      return step.imminent && has_input;
    case OnlyImminent:
      return !has_input;
    case OnlyInput:
      return !step.imminent;
    case StillDue:
      break;
    }
    return step.imminent && !has_rescheduled_;
  }

  void take(const ir::Move& move) {
    switch (move.transition) {
    case ir::Move::Transition::Prepare:
      run(move.function);
      return;
    case ir::Move::Transition::Gather:
    case ir::Move::Transition::External:
      return external(move.transition == ir::Move::Transition::External);
    case ir::Move::Transition::Internal:
      run(atomic_.internal);
      break;
    case ir::Move::Transition::Confluent:
      run(atomic_.confluent);
      break;
    }
    finish(false);
  }

  void receive(ir::FunctionId section, std::vector<Value> arguments) {
    external_flow_ = run(section, std::move(arguments));
    finish(external_flow_ == Flow::Keep);
  }

  void external(bool finishes_each) {
    if (atomic_.external)
      return receive(*atomic_.external, {});
    for (const Message& message : around_.bag) {
      const ir::Port& port = around_.model->inputs[message.port];
      std::vector<Value> arguments;
      if (port.is_array)
        arguments.push_back(Value::of_integer(message.index));
      if (port.type != ir::signal_type)
        arguments.push_back(message.value);
      if (const auto handler = atomic_.handlers[message.port]; handler && finishes_each)
        receive(*handler, std::move(arguments));
      else
        run(handler, std::move(arguments));
    }
  }

  Machine& machine_;
  Surroundings& around_;
  const ir::Atomic& atomic_;
  TotalState state_;
  Flow external_flow_ = Flow::Keep;
  bool has_rescheduled_ = false;
};

} // namespace

devs::Time TotalState::due() const {
  if (lifespan == devs::infinity)
    return lifespan;
  const devs::Outcome sum = devs::time_add(now, lifespan - elapsed);
  return sum.trouble == devs::Trouble::None ? sum.value : devs::infinity;
}

TotalState start(Machine& machine, const ir::Model& model, std::vector<Value> parameters) {
  machine.surroundings().model = &model;
  parameters.resize(model.atomic()->members.size());
  Transition transition(machine, TotalState{std::move(parameters)});
  transition.start();
  return transition.result();
}

std::vector<Message> output(Machine& machine, const ir::Model& model, const TotalState& state) {
  machine.surroundings().model = &model;
  Transition(machine, state).output();
  return std::move(machine.surroundings().sent);
}

TotalState advance(Machine& machine, const TotalState& from, const Step& step, Flow* external_flow) {
  Transition transition(machine, from);
  transition.take(step);
  if (external_flow)
    *external_flow = transition.external_flow();
  return transition.result();
}

} // namespace devsc::evaluate
