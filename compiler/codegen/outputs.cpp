#include "codegen/outputs.h"

#include "codegen/body.h"
#include "codegen/routing.h"
#include "devs/cursors.h"

namespace devsc::codegen {

void define_output(Unit& unit, llvm::Function& function, ir::ModelId model) {
  Frame frame(unit, function);
  Value *outbox = frame.argument(1), *self = frame.argument(2);
  if (unit.plan.heavy_outputs.contains(model)) {
    frame.call(ABI(devs_close_outbox), {frame.context, outbox});
    frame.call(output_function(unit, model), {frame.context, self});
    frame.call(ABI(devs_open_outbox), {frame.context, outbox});
  } else if (const std::optional<ir::FunctionId> output = unit.program.models[model].atomic()->output) {
    invoke(frame, *output, {.self = self, .outbox = outbox});
  }
  frame.leave();
}

llvm::Function* output_function(Unit& unit, ir::ModelId model) {
  return unit.function(unit.model_name(model) + ".output_alone", unit.nothing, {unit.pointer, unit.pointer},
                       [&unit, model](llvm::Function& function) {
                         function.addFnAttr(llvm::Attribute::NoInline);
                         Frame frame(unit, function);
                         Value* outbox = open_outbox(frame);
                         invoke(frame, *unit.program.models[model].atomic()->output,
                                {.self = frame.argument(1), .outbox = outbox});
                         frame.call(ABI(devs_close_outbox), {frame.context, outbox});
                         frame.leave();
                       });
}

llvm::Function* receivers_function(Unit& unit, ir::ModelId model) {
  return unit.function(unit.model_name(model) + ".receivers", unit.pointer, {unit.pointer, unit.pointer, unit.pointer},
                       [&unit, model](llvm::Function& function) {
                         Frame frame(unit, function);
                         frame.sending = Sending::Foresee;
                         Value* foresight = frame.variable(frame.builder.getInt8Ty(), sizeof(devs::Foresight));
                         frame.call(ABI(devs_open_foresight), {foresight, frame.argument(2)});
                         invoke(frame, *unit.program.models[model].atomic()->output,
                                {.self = frame.argument(1), .outbox = foresight});
                         frame.leave(frame.call(ABI(devs_close_foresight), {foresight}));
                       });
}

} // namespace devsc::codegen
