#include "codegen/dispatch.h"

#include "codegen/frame.h"
#include "codegen/outputs.h"
#include "codegen/transitions.h"

namespace devsc::codegen {
namespace {

/// Defines a hook of the step's loops as a switch that calls, for each atomic model, a function with the same
/// arguments.
void define_dispatch(Unit& unit, RuntimeFunction<3> hook, const std::string& suffix,
                     void (*define)(Unit&, llvm::Function&, ir::ModelId)) {
  // Inlining is what makes a step quick, but one function with hundreds of models in it would take long to compile.
  constexpr std::size_t most_inlined_models = 16;
  llvm::Function& function = *unit.support(hook);
  function.addFnAttr(llvm::Attribute::AlwaysInline);
  Frame frame(unit, function);
  frame.choose_model(frame.argument(2), [&](ir::ModelId model) {
    llvm::Function* callee =
        unit.function(unit.model_name(model) + suffix, unit.nothing, function.getFunctionType()->params(),
                      [&unit, define, model](llvm::Function& target) { define(unit, target, model); });
    const bool is_inlined = unit.plan.records.size() <= most_inlined_models && !unit.economizes;
    callee->addFnAttr(is_inlined ? llvm::Attribute::AlwaysInline : llvm::Attribute::NoInline);
    frame.call(callee, llvm::to_vector_of<Value*>(llvm::make_pointer_range(function.args())));
  });
  frame.leave();
}

void define_constant(Unit& unit, RuntimeFunction<0> name, bool value) {
  llvm::Function& hook = *unit.support(name);
  hook.addFnAttr(llvm::Attribute::AlwaysInline);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(unit.context, "", &hook));
  builder.CreateRet(builder.getInt1(value));
}

} // namespace

void define_step(Unit& unit) {
  define_constant(unit, ABI(devs_has_observers), unit.plan.has_observers);
  define_constant(unit, ABI(devs_may_idle), unit.plan.may_idle);
  define_constant(unit, ABI(devs_is_always_tiny), unit.plan.is_always_tiny);
  define_dispatch(unit, ABI(devs_output), ".output", define_output);
  define_dispatch(unit, ABI(devs_transition), ".transition", define_transition);
}

} // namespace devsc::codegen
