#include "codegen/routing.h"

#include "codegen/coupled_body.h"
#include "codegen/held_messages.h"
#include "codegen/inbox.h"
#include "codegen/parts.h"
#include "devs/cursors.h"
#include "devs/routes.h"

#include <algorithm>

namespace devsc::codegen {
namespace {

std::string port_name(const Unit& unit, PortRef port) {
  return unit.model_name(port.model) + "." + port.in(unit.program).name;
}

/// Leaves the function if the messages are refused already, or should be because there are too many routes.
void refuse_more_than(Frame& frame, Value* outbox, Value* count, std::uint32_t most) {
  HeldMessages held(frame, outbox);
  const auto give_up = [&] {
    held.refuse();
    frame.leave();
    frame.builder.SetInsertPoint(frame.new_block());
  };
  Value* are_too_many = frame.builder.CreateICmpUGT(count, frame.builder.getInt32(most));
  frame.when(frame.builder.CreateOr(held.is_refused(), are_too_many), give_up, Frame::Odds::Rare);
}

/// Holds one message for all of a port's routes, which end at the same input.
void hold_for_all(Frame& frame, PortRef input, Value* outbox, Value* count, Value* targets, Value* message) {
  frame.when(frame.truth(count), [&] {
    const Receivers all{
        .first = frame.record(input.model, frame.load(frame.unit.i32, targets)), .count = count, .routes = targets};
    HeldMessages(frame, outbox).hold(input, all, [&] { return make_entry(frame, input, nullptr, message); });
  });
}

void send_to_top(Frame& frame, Value* outbox, Value* port, Value* index, Value* message) {
  if (frame.sending == Sending::Deliver)
    frame.call(ABI(devs_top_output), {frame.context, port, index, frame.spill(message)});
  else if (frame.sending == Sending::Hold)
    HeldMessages(frame, outbox).refuse();
}

void define_send(Unit& unit, llvm::Function& function, PortRef port, Sending sending) {
  Frame frame(unit, function);
  frame.sending = sending;
  Value *outbox = frame.argument(1), *start = frame.argument(2), *message = frame.argument(3);
  const RoutePlan& plan = unit.plan.routes;
  const std::set<std::uint32_t> kind_set = plan.kinds_from(port);
  const std::vector<std::uint32_t> kinds(kind_set.begin(), kind_set.end());
  const auto ends_at_input = [&](std::uint32_t kind) { return plan.kinds()[kind].input.has_value(); };
  const bool all_end_at_inputs = std::ranges::all_of(kinds, ends_at_input);

  Value* routes = frame.call(ABI(devs_routes), {frame.context, start});
  Value* details = plan.needs_details(kind_set) ? frame.call(ABI(devs_details), {frame.context, start}) : nullptr;
  Value* count = frame.load(unit.i32, routes);
  Value* targets = frame.at(routes, sizeof(std::uint32_t));
  if (const std::optional<PortRef> target = unit.plan.broadcast_target(port); target && sending == Sending::Hold) {
    hold_for_all(frame, *target, outbox, count, targets, message);
    return frame.leave();
  }
  // A filter may let few of the routes through, but to find out by trying costs as much as to send.
  const std::uint32_t most_held = all_end_at_inputs ? kinds.size() : devs::few_messages;
  if (sending == Sending::Hold)
    refuse_more_than(frame, outbox, count, most_held);
  if (sending == Sending::Foresee)
    count = frame.call(ABI(devs_foresee_routes), {outbox, count});
  // Read before the loop, whose stores LLVM cannot tell apart from it.
  Value* only_records = kinds.size() == 1 && all_end_at_inputs
                            ? frame.record(plan.kinds()[kinds[0]].input->model, frame.number(0))
                            : nullptr;
  if (all_end_at_inputs)
    count_messages(frame, outbox, count);

  const auto follow = [&](Value* route) {
    Value* target = frame.load(unit.i32, frame.at(targets, route, sizeof(std::uint32_t)));
    const auto detail = [&](std::size_t offset) -> Value* {
      constexpr std::size_t size = sizeof(devs::RouteDetail);
      return details ? frame.load(unit.i32, frame.at(frame.at(details, size + offset), route, size))
                     : frame.builder.getInt32(0);
    };
    frame.choose(detail(offsetof(devs::RouteDetail, kind)), kinds, [&](std::size_t arm) {
      const RouteKind& kind = plan.kinds()[kinds[arm]];
      Value* index = frame.widen(detail(offsetof(devs::RouteDetail, index)));
      if (kind.bundle) {
        const ir::TypeId type = message_type(unit.program, *kind.bundle);
        frame.call(computed_bundle(unit, *kind.bundle, sending),
                   {frame.context, outbox, frame.call(ABI(devs_environment), {frame.context, target}),
                    as_message(frame, type, message)});
      } else if (kind.input) {
        when_claimed_on_entry(frame, record_vertex(frame, kind.input->model, target), [&] {
          if (!all_end_at_inputs || sending == Sending::Enter)
            count_messages(frame, outbox, frame.number(1));
          Value* receiver = only_records ? frame.at(only_records, target, unit.plan.records.at(kind.input->model).size)
                                         : frame.record(kind.input->model, target);
          deliver(frame, *kind.input, outbox, receiver, index, message);
        });
      } else {
        send_to_top(frame, outbox, target, index, message);
      }
    });
  };
  frame.repeat(count, follow, sending == Sending::Hold && most_held == 1);
  frame.leave();
}

} // namespace

llvm::Constant* array_site(Unit& unit, source::Span span, std::string_view name) {
  return unit.site(span, "`" + std::string(name) + "`");
}

Value* open_outbox(Frame& frame) {
  Value* outbox = frame.variable(frame.builder.getInt8Ty(), sizeof(devs::Outbox));
  frame.call(ABI(devs_open_outbox), {frame.context, outbox});
  return outbox;
}

void when_intercepted(Frame& frame, Frame::Action intercept) {
  if (frame.sending == Sending::Deliver)
    frame.when(frame.call(ABI(devs_intercepts), {frame.context}), intercept, Frame::Odds::Rare);
}

void send(Frame& frame, PortRef port, Value* outbox, Value* routes, Value* message) {
  Unit& unit = frame.unit;
  if (unit.plan.routes.kinds_from(port).empty())
    return;
  const ir::TypeId type = port.in(unit.program).type;
  llvm::Function* sender = unit.function(
      port_name(unit, port) + ".send" + suffix_of(frame.sending), unit.nothing,
      {unit.pointer, unit.pointer, unit.i32, unit.llvm_type(type)},
      [&unit, port, sending = frame.sending](llvm::Function& function) { define_send(unit, function, port, sending); });
  frame.call(sender, {frame.context, outbox, routes, as_message(frame, type, message)});
}

void count_messages(Frame& frame, Value* outbox, Value* count) {
  if (frame.sending == Sending::Deliver)
    frame.call(ABI(devs_count_messages), {outbox, count});
}

void deliver(Frame& frame, PortRef input, Value* outbox, Value* receiver, Value* index, Value* message) {
  const auto entry = [&] { return make_entry(frame, input, index, message); };
  switch (frame.sending) {
  case Sending::Deliver:
  case Sending::Enter:
    frame.call(ABI(devs_activate), {outbox, receiver});
    return put_in_inbox(frame, frame.unit.plan.inbox(input), receiver, entry());
  case Sending::Hold:
    return HeldMessages(frame, outbox).hold(input, {.first = receiver, .count = frame.builder.getInt32(1)}, entry);
  case Sending::Foresee:
    frame.call(ABI(devs_foresee), {outbox, receiver});
  }
}

llvm::Function* send_from_runtime(Unit& unit, PortRef port, Sending sending) {
  return unit.function(port_name(unit, port) + ".send_value" + suffix_of(sending), unit.nothing,
                       {unit.pointer, unit.i32, unit.pointer}, [&unit, port, sending](llvm::Function& function) {
                         Frame frame(unit, function);
                         frame.sending = sending;
                         Value* outbox = open_outbox(frame);
                         send(frame, port, outbox, frame.argument(1),
                              frame.load(port.in(unit.program).type, frame.argument(2)));
                         frame.call(ABI(devs_close_outbox), {frame.context, outbox});
                         frame.leave();
                       });
}

} // namespace devsc::codegen
