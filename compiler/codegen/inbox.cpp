#include "codegen/inbox.h"

namespace devsc::codegen {
namespace {

void fold_message(Frame& frame, const Inbox& inbox, Value* receiver, Value* message) {
  const auto add = [&](std::uint32_t offset, Value* term) {
    Value* slot = frame.at(receiver, offset);
    frame.store(frame.builder.CreateAdd(frame.load(term->getType(), slot), term), slot);
  };
  if (inbox.counts)
    add(inbox.count_offset, frame.builder.getInt32(1));
  if (const std::optional<Fold>& fold = inbox.fold) {
    Value* term = fold->if_true ? frame.builder.CreateSelect(frame.truth(message), frame.number(*fold->if_true),
                                                             frame.number(*fold->if_false))
                                : message;
    add(inbox.sum_offset, frame.builder.CreateTrunc(term, fold->is_narrow ? frame.unit.i32 : frame.unit.i64));
  }
}

} // namespace

Value* as_message(Frame& frame, ir::TypeId type, Value* message) {
  return type == ir::signal_type ? frame.zero(type) : message;
}

Value* make_entry(Frame& frame, PortRef input, Value* index, Value* message) {
  const ir::Port& port = input.in(frame.program);
  const Inbox& inbox = frame.unit.plan.inbox(input);
  if (inbox.form == Inbox::Form::Folded && !inbox.fold)
    return frame.zero(inbox.entry);
  Value* value = frame.retain(port.type, as_message(frame, port.type, message));
  if (!port.is_array)
    return value;
  return frame.builder.CreateInsertValue(frame.builder.CreateInsertValue(frame.zero(inbox.entry), index, 0), value, 1);
}

void put_in_inbox(Frame& frame, const Inbox& inbox, Value* receiver, Value* entry) {
  if (inbox.form == Inbox::Form::Folded)
    return fold_message(frame, inbox, receiver, entry);
  Value* info = frame.unit.type_info(inbox.list);
  Value* list = frame.at(receiver, inbox.list_offset);
  frame.store(entry,
              inbox.form == Inbox::Form::Listed
                  ? frame.call(ABI(devs_list_push), {frame.context, info, list})
                  : frame.call(ABI(devs_inbox_room), {frame.context, info, frame.at(receiver, inbox.count_offset),
                                                      frame.at(receiver, inbox.first_offset), list}));
}

} // namespace devsc::codegen
