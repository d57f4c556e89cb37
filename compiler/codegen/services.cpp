#include "ir/services.h"

#include "codegen/body.h"
#include "codegen/statistics.h"

namespace devsc::codegen {

Value* Body::serve(const ir::Expr& expr) {
  const std::vector<Operand> operands = evaluate_all(expr.operands);
  const auto operand = [&](std::size_t index) { return operands[index].value; };
  const auto meter = [&] { return resource_meter(*this, *source.model, surroundings.self, operand(0)); };
  switch (static_cast<ir::Service>(expr.value)) {
  case ir::Service::Stream:
    return load(unit.i64, surroundings.stream);
  case ir::Service::SetStream:
    store(operand(0), surroundings.stream);
    break;
  case ir::Service::DeriveKey:
    return call(ABI(devs_derive_key), {operand(0), operand(1)});
  case ir::Service::MostTurns:
    return call(ABI(devs_most_turns), {context});
  case ir::Service::DueAfter:
    return call(ABI(devs_due_after), {context, operand(0)});
  case ir::Service::IsTraced:
    return boolean(call(ABI(devs_traces_processes), {context}));
  case ir::Service::Trace:
    call(ABI(devs_trace_process), {context, operand(0), truth(operand(1))});
    break;
  case ir::Service::IsMeasured:
    return boolean(call(ABI(devs_has_meters), {context}));
  case ir::Service::SetLevel:
    call(ABI(devs_weighted_watch), {context, meter(), operand(1), operand(2)});
    break;
  case ir::Service::RecordSample:
    when(call(ABI(devs_has_meters), {context}),
         [&] { call(ABI(devs_sample), {context, meter(), as_statistic(*this, ir::time_type, operand(1))}); });
    break;
  case ir::Service::FailInALoop:
    call(ABI(devs_fail_in_a_loop), {context});
    break;
  case ir::Service::FailWithTooMany:
    call(ABI(devs_fail_with_too_many), {operand(0)});
    break;
  case ir::Service::Ask: {
    Value* word =
        call(ABI(devs_ask), {context, operand(0), builder.CreateBitOrPointerCast(operand(1), unit.i64), operand(2)});
    drop(operands[1]);
    return expr.type == ir::real_type ? builder.CreateBitCast(word, builder.getDoubleTy())
                                      : builder.CreateZExtOrTrunc(word, unit.llvm_type(expr.type));
  }
  case ir::Service::FollowCurve:
    feed_watches(*this, *source.model, surroundings.self);
    call(ABI(devs_follow_curve), {context, surroundings.self});
    break;
  case ir::Service::PlanStep:
    call(ABI(devs_plan_step), {context, surroundings.self});
    break;
  case ir::Service::Branch: {
    const auto real = [&](std::size_t index) {
      return operands[index].type == ir::real_type ? operand(index)
                                                   : builder.CreateSIToFP(operand(index), builder.getDoubleTy());
    };
    Value* gap = builder.CreateFSub(real(1), real(2));
    return builder.CreateTrunc(call(ABI(devs_branch), {context, unit.site(expr.span), operand(0), gap}),
                               unit.llvm_type(expr.type));
  }
  case ir::Service::ValueOf:
    return call(ABI(devs_value_of), {context, operand(0)});
  case ir::Service::Link:
    return call(ABI(devs_link), {context, operand(0), operand(1), operand(2), operand(3), operand(4)});
  }
  return zero(expr.type);
}

} // namespace devsc::codegen
