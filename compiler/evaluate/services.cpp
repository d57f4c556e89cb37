#include "ir/services.h"

#include "devs/arithmetic.h"
#include "evaluate/machine.h"

#include <algorithm>

namespace devsc::evaluate {

Value Machine::serve(const ir::Expr& expr, std::span<const Value> operands) {
  const bool are_known = std::ranges::all_of(operands, &Value::is_known);
  const auto word = [&](std::size_t index) { return static_cast<std::uint64_t>(operands[index].integer()); };
  switch (static_cast<ir::Service>(expr.value)) {
  case ir::Service::Stream:
    return around_.stream ? Value::of_integer(static_cast<std::int64_t>(around_.stream->state)) : Value();
  case ir::Service::SetStream:
    if (around_.stream)
      around_.stream->state = word(0);
    break;
  case ir::Service::DeriveKey:
    return are_known ? Value::of_integer(static_cast<std::int64_t>(devs::derive_key(word(0), word(1)))) : Value();
  case ir::Service::MostTurns:
    return Value::of_integer(limits_.fuel);
  case ir::Service::DueAfter: {
    if (!are_known || !around_.now.is_known())
      return {};
    const devs::Outcome due = devs::time_add(around_.now.integer(), operands[0].integer());
    return Value::of_integer(due.trouble == devs::Trouble::None ? due.value : devs::infinity);
  }
  case ir::Service::IsTraced:
  case ir::Service::IsMeasured:
    return Value::of_bool(false);
  case ir::Service::Trace:
  case ir::Service::SetLevel:
  case ir::Service::RecordSample:
    break;
  case ir::Service::Ask:
    return {};
  case ir::Service::FailInALoop:
  case ir::Service::FailWithTooMany:
    give_up(expr.span, "its processes do not settle");
  case ir::Service::FollowCurve:
  case ir::Service::PlanStep:
  case ir::Service::Branch:
  case ir::Service::ValueOf:
  case ir::Service::Link:
    give_up(expr.span, "it has equations, which only a simulator solves");
  }
  return Value::of_integer(0);
}

} // namespace devsc::evaluate
