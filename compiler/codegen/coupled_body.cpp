#include "codegen/coupled_body.h"

#include "codegen/parts.h"
#include "codegen/routing.h"
#include "codegen/transitions.h"
#include "devs/routes.h"
#include <algorithm>

namespace devsc::codegen {

void make_component(Frame& frame, ir::ModelId id, source::Span span, Value* group, Value* element,
                    llvm::ArrayRef<Value*> arguments) {
  const ir::Model& model = frame.program.models[id];
  Value* number =
      frame.builder.CreateAdd(frame.widen(frame.call(ABI(devs_group_first), {frame.context, group})), element);
  const auto release_arguments = [&] {
    for (std::size_t index = 0; index < arguments.size(); ++index)
      frame.release(model.parameters[index].type, arguments[index]);
  };
  if (model.atomic()) {
    Value* record = frame.record(id, number);
    const auto store_arguments = [&] {
      for (std::uint32_t index = 0; index < arguments.size(); ++index)
        frame.store_member(id, record, index, arguments[index]);
    };
    const auto start = [&] {
      store_arguments();
      frame.call(start_function(frame.unit, id), {frame.context, record, group, element});
    };
    // Couplings need the sizes of its port arrays, whichever part has it.
    const auto leave_to_another_part = [&] {
      if (std::ranges::none_of(model.inputs, &ir::Port::is_array) &&
          std::ranges::none_of(model.outputs, &ir::Port::is_array))
        return release_arguments();
      store_arguments();
      frame.call(configure_function(frame.unit, id), {frame.context, record});
    };
    return when_claimed(frame, record_vertex(frame, id, number), start, leave_to_another_part);
  }
  const ir::FunctionId body = model.coupled()->body;
  Surroundings surroundings{.instance = number};
  if (frame.program.functions[body].effects.draws)
    surroundings.stream = frame.spill(frame.call(ABI(devs_stream_key), {frame.context, group, element}));
  frame.call(ABI(devs_enter_instance), {frame.context, frame.unit.site(span), number});
  if (model.classic)
    when_surveyed(frame, [&] {
      frame.call(ABI(devs_survey_tie), {frame.context, frame.unit.site(model.span, "a classic model is one part")});
    });
  invoke(frame, body, surroundings, arguments);
  frame.call(ABI(devs_leave_instance), {frame.context, number});
  release_arguments();
}

CoupledBody::CoupledBody(Unit& unit, llvm::Function& target, ir::FunctionId source) : Body(unit, target, source) {
  for (const ir::ModelId model : unit.plan.models)
    if (const ir::Coupled* coupled = program.models[model].coupled(); coupled && coupled->body == source)
      owner_ = model;
}

void CoupledBody::generate_structure(const ir::Stmt& stmt) {
  switch (static_cast<ir::Structure>(stmt.kind)) {
  case ir::Structure::SizePort:
    return generate_port_size(stmt);
  case ir::Structure::SetBound:
    call(ABI(devs_add_bound), {context, scalar(stmt.operands[0])});
    return;
  case ir::Structure::Component:
    return generate_component(ir::ComponentId{stmt.value});
  case ir::Structure::Couple:
  case ir::Structure::CoupleEach:
    return fixed_.empty() ? generate_bundle({program, owner_, stmt}) : run_coupling(ir::CouplingId{stmt.value});
  case ir::Structure::New:
    return generate_first_member(stmt);
  case ir::Structure::Select:
    return generate_select(stmt);
  case ir::Structure::Invariant:
    return generate_invariant(stmt);
  case ir::Structure::Watch:
    return generate_watch(stmt);
  }
}

void CoupledBody::generate_port_size(const ir::Stmt& stmt) {
  const ir::Model& owner = program.models[owner_];
  const bool is_input = stmt.value < owner.inputs.size();
  const ir::Port& port = is_input ? owner.inputs[stmt.value] : owner.outputs[stmt.value - owner.inputs.size()];
  Value* size = scalar(stmt.operands[0]);
  Value* node = call(ABI(devs_port_node), {context, surroundings.instance, code(stmt.value)});
  call(ABI(devs_size_port), {context, array_site(unit, port.span, port.name), node, size});
}

void CoupledBody::generate_component(ir::ComponentId id) {
  const ir::Component& component = program.components[id];
  Group& group = groups_[id];
  Value* ranges = variable(builder.getInt8Ty(), component.dimensions.size() * sizeof(devs::IndexRange));
  for (const ir::Dimension& dimension : component.dimensions) {
    Value* low = scalar(dimension.low);
    Value* count = call(ABI(devs_range_length), {low, scalar(dimension.high), code(dimension.inclusive)});
    Value* range = at(ranges, group.ranges.size() * sizeof(devs::IndexRange));
    store(low, at(range, offsetof(devs::IndexRange, low)));
    store(count, at(range, offsetof(devs::IndexRange, count)));
    group.ranges.push_back({.low = low, .count = count});
  }
  group.number =
      call(ABI(devs_add_group), {context, surroundings.instance, code(unit.plan.declaration_numbers.at(id)), ranges});
  if (component.key) {
    group.first = widen(call(ABI(devs_add_family), {context, group.number}));
    return;
  }
  group.first = widen(call(ABI(devs_group_first), {context, group.number}));

  const std::function<void(std::size_t, Value*)> make_from = [&](std::size_t dimension, Value* element) {
    if (dimension < group.ranges.size()) {
      const Range range = group.ranges[dimension];
      repeat(range.count, [&](Value* offset) {
        store(builder.CreateAdd(range.low, offset), local(component.dimensions[dimension].local));
        make_from(dimension + 1, builder.CreateAdd(builder.CreateMul(element, range.count), offset));
      });
      return;
    }
    const std::size_t scope = open_scope();
    generate_all(component.prelude);
    std::vector<Value*> arguments;
    arguments.reserve(component.arguments.size());
    for (const ir::ExprId argument : component.arguments)
      arguments.push_back(owned(argument));
    make_component(*this, component.model, component.span, group.number, element, arguments);
    close_scope(scope);
  };
  // With one empty dimension, the others may be of any size.
  if (group.ranges.size() > 1)
    when(builder.CreateIsNotNull(call(ABI(devs_group_count), {context, group.number})),
         [&] { make_from(0, number(0)); });
  else
    make_from(0, number(0));
}

Value* CoupledBody::index_offset(ir::ComponentId component, ir::ExprId index, Range range) {
  llvm::Constant* site = array_site(unit, program.exprs[index].span, program.components[component].name);
  return call(ABI(devs_array_offset), {context, site, scalar(index), range.low, range.count});
}

Value* CoupledBody::element_offset(ir::ComponentId component, const std::vector<ir::ExprId>& indices) {
  Value* element = number(0);
  for (std::size_t dimension = 0; dimension < indices.size(); ++dimension) {
    const Range range = groups_.at(component).ranges[dimension];
    Value* offset = index_offset(component, indices[dimension], range);
    element = builder.CreateAdd(builder.CreateMul(element, range.count), offset);
  }
  return element;
}

void CoupledBody::generate_select(const ir::Stmt& stmt) {
  const ir::ComponentId component{stmt.value};
  Value* element = stmt.operands.empty() ? code(devs::none) : element_offset(component, stmt.operands);
  call(ABI(devs_select), {context, groups_.at(component).number, element});
}

llvm::StructType* CoupledBody::environment_type(const std::vector<std::uint32_t>& locals, std::size_t numbers) {
  std::vector<llvm::Type*> fields(locals.size() + numbers, unit.i64);
  for (std::size_t index = 0; index < locals.size(); ++index)
    fields[index] = unit.llvm_type(local_type(locals[index]));
  return llvm::StructType::get(unit.context, fields);
}

std::uint32_t CoupledBody::environment_words(const Captures& captures) {
  llvm::StructType* type = environment_type(captures.locals, captures.numbers.size());
  const auto size = static_cast<std::uint32_t>(unit.module.getDataLayout().getTypeAllocSize(type));
  return round_up(size, sizeof(std::uint64_t)) / sizeof(std::uint64_t);
}

std::pair<Value*, Value*> CoupledBody::capture(const Captures& captures) {
  for (const std::uint32_t index : captures.locals) {
    retain(local_type(index), load(local_type(index), local(index)));
    if (unit.is_managed(local_type(index)) && unit.plan.models_within_families.contains(owner_))
      call(ABI(devs_release_at_death), {context, unit.type_info(local_type(index)), local(index)});
  }
  return {borrow(captures), code(environment_words(captures))};
}

Value* CoupledBody::borrow(const Captures& captures) {
  llvm::StructType* type = environment_type(captures.locals, captures.numbers.size());
  const std::uint32_t words = environment_words(captures);
  Value* environment = variable(unit.i64, words);
  // Environments are compared as words, padding and all.
  builder.CreateMemSet(environment, builder.getInt8(0), words * sizeof(std::uint64_t),
                       llvm::Align(alignof(std::uint64_t)));
  unsigned field = 0;
  for (const std::uint32_t index : captures.locals)
    store(load(local_type(index), local(index)), builder.CreateStructGEP(type, environment, field++));
  for (Value* value : captures.numbers)
    store(value, builder.CreateStructGEP(type, environment, field++));
  return environment;
}

std::vector<Value*> CoupledBody::restore(Value* environment, const std::vector<std::uint32_t>& locals,
                                         std::size_t numbers) {
  llvm::StructType* type = environment_type(locals, numbers);
  unsigned field = 0;
  for (const std::uint32_t index : locals)
    store(load(local_type(index), builder.CreateStructGEP(type, environment, field++)), local(index));
  std::vector<Value*> values(numbers);
  for (Value*& value : values)
    value = load(unit.i64, builder.CreateStructGEP(type, environment, field++));
  return values;
}

} // namespace devsc::codegen
