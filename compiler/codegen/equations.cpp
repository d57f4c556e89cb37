#include "codegen/equations.h"

#include "codegen/body.h"
#include "codegen/image.h"
#include "codegen/statistics.h"
#include "devs/equations_info.h"

namespace devsc::codegen {
namespace {

const ir::Equations& equations_of(const Unit& unit, ir::ModelId model) {
  return *unit.program.models[model].atomic()->equations;
}

/// A function of the context, the component and some reals to write.
llvm::Function* solver_call(Unit& unit, ir::ModelId model, const std::string& name,
                            const std::function<void(Frame&, Value*, Value*)>& define) {
  return unit.function(unit.model_name(model) + "." + name, unit.nothing, {unit.pointer, unit.pointer, unit.pointer},
                       [&unit, define](llvm::Function& function) {
                         function.addParamAttr(2, llvm::Attribute::NoAlias);
                         Frame frame(unit, function);
                         define(frame, frame.argument(1), frame.argument(2));
                         frame.leave();
                       });
}

/// Gives `take` the rate of each unknown, and the number of that.
void for_each_rate(Frame& frame, ir::ModelId model, Value* self, ir::FunctionId ir::Equation::* rate,
                   llvm::function_ref<void(Value*, Value*)> take) {
  Value* first = frame.number(0);
  for (const ir::Equation& equation : equations_of(frame.unit, model).all) {
    Value* count = equation.is_array ? frame.load_member(model, self, equation.size_member) : frame.number(1);
    if (equation.is_array) {
      Value* low = frame.load_member(model, self, equation.low_member);
      frame.repeat(count, [&](Value* offset) {
        Value* value = invoke(frame, equation.*rate, {.self = self}, {frame.builder.CreateAdd(low, offset)});
        take(value, frame.builder.CreateAdd(first, offset));
      });
    } else {
      take(invoke(frame, equation.*rate, {.self = self}), first);
    }
    first = frame.builder.CreateAdd(first, count);
  }
}

llvm::Function* rates_function(Unit& unit, ir::ModelId model) {
  return solver_call(unit, model, "rates", [model](Frame& frame, Value* self, Value* out) {
    for_each_rate(frame, model, self, &ir::Equation::smooth_rate,
                  [&](Value* rate, Value* unknown) { frame.store(rate, frame.at(out, unknown, sizeof(double))); });
  });
}

llvm::Function* linked_rates_function(Unit& unit, ir::ModelId model) {
  return solver_call(unit, model, "linked_rates", [model](Frame& frame, Value* self, Value*) {
    for_each_rate(frame, model, self, &ir::Equation::linked_rate,
                  [&](Value* rate, Value*) { frame.call(ABI(devs_end_rate), {frame.context, rate}); });
  });
}

llvm::Constant* describe_equation(Unit& unit, ir::ModelId model, const ir::Equation& equation) {
  const RecordLayout& record = unit.plan.records.at(model);
  Image<devs::EquationInfo> info(unit);
  info.point(&devs::EquationInfo::site,
             unit.site(equation.span, unit.program.models[model].atomic()->members[equation.member].name));
  info->offset = record.members[equation.member].offset;
  if (equation.is_array) {
    info->low_offset = record.members[equation.low_member].offset;
    info->size_offset = record.members[equation.size_member].offset;
  }
  return info.constant();
}

/// A devs::AtomicReading.
void define_atomic_reading(Frame& frame, ir::ModelId model, std::size_t number) {
  const ir::Atomic& atomic = *frame.program.models[model].atomic();
  const ir::SmoothWatch& smooth = atomic.equations->watches.at(number);
  Value* self = frame.argument(1);
  std::vector<Value*> index;
  if (const ir::Watch& watch = atomic.watches[number]; watch.is_array)
    index.push_back(frame.builder.CreateAdd(frame.load_member(model, self, watch.low_member), frame.argument(2)));
  if (smooth.weight)
    frame.store(invoke(frame, *smooth.weight, {.self = self}, index), frame.argument(3));
  frame.leave(as_statistic(frame, frame.program.functions[smooth.value].result,
                           invoke(frame, smooth.value, {.self = self}, index)));
}

llvm::Function* feed_function(Unit& unit, RuntimeFunction<4> feeder, llvm::Function* reading) {
  return unit.function(reading->getName().str() + ".feed", unit.nothing, {unit.pointer, unit.pointer, unit.i64},
                       [&unit, feeder, reading](llvm::Function& function) {
                         Frame frame(unit, function);
                         frame.call(feeder, {frame.context, reading, frame.argument(1), frame.argument(2)});
                         frame.leave();
                       });
}

} // namespace

llvm::Constant* describe_equations(Unit& unit, ir::ModelId model) {
  using Info = devs::EquationsInfo;
  const ir::Equations& equations = equations_of(unit, model);
  Image<Info> info(unit);
  std::vector<llvm::Constant*> all;
  for (const ir::Equation& equation : equations.all) {
    all.push_back(describe_equation(unit, model, equation));
    info->reads_now |= unit.program.functions[equation.rate].effects.reads_now;
  }
  info.slice(&Info::equations, all);
  info->solution_offset = unit.plan.records.at(model).members[equations.solution].offset;
  info.point(&Info::rates, rates_function(unit, model));
  info.point(&Info::linked_rates, linked_rates_function(unit, model));
  info.point(&Info::tolerance, solver_call(unit, model, "tolerance", [&](Frame& frame, Value* self, Value* out) {
    frame.store(invoke(frame, equations.relative_tolerance, {.self = self}), out);
    frame.store(invoke(frame, equations.absolute_tolerance, {.self = self}), frame.at(out, sizeof(double)));
  }));
  if (equations.conditions)
    info.point(&Info::conditions, solver_call(unit, model, "conditions", [&](Frame& frame, Value* self, Value*) {
      invoke(frame, *equations.conditions, {.self = self});
    }));
  return unit.data(info.constant());
}

llvm::Function* atomic_feed(Unit& unit, ir::ModelId model, std::size_t watch) {
  const std::optional<ir::Equations>& equations = unit.program.models[model].atomic()->equations;
  if (!equations || !equations->watches.contains(watch))
    return nullptr;
  return feed_function(unit, ABI(devs_feed_atomic_watch),
                       unit.function(unit.model_name(model) + ".watch." + std::to_string(watch),
                                     unit.llvm_type(ir::real_type),
                                     {unit.pointer, unit.pointer, unit.i64, unit.pointer},
                                     [&unit, model, watch](llvm::Function& function) {
                                       Frame frame(unit, function);
                                       define_atomic_reading(frame, model, watch);
                                     }));
}

llvm::Function* coupled_feed(Unit& unit, llvm::Function* reading) {
  return feed_function(unit, ABI(devs_feed_coupled_watch), reading);
}

} // namespace devsc::codegen
