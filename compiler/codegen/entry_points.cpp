#include "codegen/entry_points.h"

#include "codegen/coupled_body.h"
#include "codegen/facts.h"
#include "devs/routes.h"
#include "ir/walk.h"

#include <algorithm>

namespace devsc::codegen {
namespace {

const std::vector<ir::Parameter>& top_parameters(const Unit& unit) {
  return unit.program.models[*unit.program.top].parameters;
}

std::vector<Value*> load_arguments(Frame& frame, std::size_t count) {
  const std::vector<std::uint32_t> offsets = argument_offsets(frame.unit);
  std::vector<Value*> values(count);
  for (std::size_t index = 0; index < count; ++index)
    values[index] = frame.load(top_parameters(frame.unit)[index].type, frame.at(frame.argument(1), offsets[index]));
  return values;
}

bool reads_constants(const ir::Program& program, ir::FunctionId function) {
  return std::ranges::any_of(ir::reachable_functions(program, {function}), [&](ir::FunctionId id) {
    return contains_op(program, program.functions[id].body, ir::Op::Constant);
  });
}

} // namespace

std::vector<std::uint32_t> argument_offsets(Unit& unit) {
  std::vector<std::uint32_t> offsets{0};
  for (const ir::Parameter& parameter : top_parameters(unit))
    offsets.push_back(offsets.back() + round_up(unit.plan.types.layout(parameter.type).size, sizeof(std::uint64_t)));
  return offsets;
}

llvm::Function* build_function(Unit& unit) {
  return unit.function("devs.build", unit.nothing, {unit.pointer, unit.pointer}, [&unit](llvm::Function& function) {
    Frame frame(unit, function);
    const ir::ModelId top = *unit.program.top;
    Value* group = frame.call(ABI(devs_add_group), {frame.context, frame.code(devs::none), frame.number(0),
                                                    llvm::ConstantPointerNull::get(unit.pointer)});
    make_component(frame, top, unit.program.models[top].span, group, frame.number(0),
                   load_arguments(frame, top_parameters(unit).size()));
    frame.leave();
  });
}

llvm::Function* constants_function(Unit& unit) {
  return unit.function("devs.make_constants", unit.nothing, {unit.pointer}, [&unit](llvm::Function& function) {
    // Their values read no locals, so any function will do as their home.
    Body body(unit, function, unit.plan.functions.front());
    for (const auto& [constant, offset] : unit.plan.constant_offsets)
      body.store(body.owned(unit.program.constants[constant].value),
                 body.at(body.call(ABI(devs_constants), {body.context}), offset));
    body.leave();
  });
}

llvm::Function* default_function(Unit& unit, std::uint32_t parameter) {
  return unit.function("devs.default." + std::to_string(parameter), unit.nothing, {unit.pointer, unit.pointer},
                       [&unit, parameter](llvm::Function& function) {
                         Frame frame(unit, function);
                         Value* value = invoke(frame, *top_parameters(unit)[parameter].default_value, {},
                                               load_arguments(frame, parameter));
                         frame.store(value, frame.at(frame.argument(1), argument_offsets(unit)[parameter]));
                         frame.leave();
                       });
}

llvm::Function* field_start_function(Unit& unit, ir::FunctionId start) {
  const std::string name = "devs.field_start." + std::to_string(ir::index_of(start));
  return unit.function(name, unit.nothing, {unit.pointer, unit.pointer}, [&unit, start](llvm::Function& function) {
    Frame frame(unit, function);
    // Values are read before there is a simulation, so this makes the constants for itself.
    Value* constants = reads_constants(unit.program, start)
                           ? frame.variable(frame.builder.getInt8Ty(), unit.plan.constants_size)
                           : nullptr;
    if (constants) {
      frame.call(ABI(devs_set_constants), {frame.context, constants});
      frame.call(constants_function(unit), {frame.context});
    }
    frame.store(invoke(frame, start, {}), frame.argument(1));
    if (constants) {
      for (const auto& [constant, offset] : unit.plan.constant_offsets) {
        const ir::TypeId type = unit.program.exprs[unit.program.constants[constant].value].type;
        frame.release(type, frame.load(type, frame.at(constants, offset)));
      }
    }
    frame.leave();
  });
}

} // namespace devsc::codegen
