#include "codegen/body.h"

#include "codegen/backend.h"
#include "codegen/coupled_body.h"
#include "codegen/debug_info.h"
#include "codegen/economy.h"
#include "codegen/facts.h"
#include "codegen/inlining.h"

#include <stdexcept>

namespace devsc::codegen {
namespace {

/// The one list from which a function's signature, its calls and its entry are all made.
std::vector<Value * Surroundings::*> surroundings_of(const Unit& unit, ir::FunctionId id) {
  const ir::Function& function = unit.program.functions[id];
  std::vector<Value * Surroundings::*> taken;
  if (function.model && unit.plan.records.contains(*function.model))
    taken.push_back(&Surroundings::self);
  if (function.effects.draws)
    taken.push_back(&Surroundings::stream);
  if (function.effects.emits)
    taken.push_back(&Surroundings::outbox);
  if (unit.plan.role(id) == Role::External)
    taken.insert(taken.end(), {&Surroundings::elapsed, &Surroundings::remaining});
  if (unit.plan.role(id) == Role::Body)
    taken.push_back(&Surroundings::instance);
  return taken;
}

const Specialization* specialization_for(const Unit& unit, ir::FunctionId id) {
  const std::optional<ir::ModelId> model = unit.program.functions[id].model;
  const auto found = model ? unit.plan.specializations.find(*model) : unit.plan.specializations.end();
  return found != unit.plan.specializations.end() ? &found->second : nullptr;
}

llvm::Type* result_type(Unit& unit, ir::FunctionId id) {
  if (unit.plan.role(id) == Role::External)
    return llvm::Type::getInt1Ty(unit.context);
  if (unit.plan.role(id) == Role::Initialize)
    return unit.i64;
  const ir::TypeId result = unit.program.functions[id].result;
  return result == ir::signal_type ? unit.nothing : unit.llvm_type(result);
}

/// Keeps start-up code from being inlined into one function, which would be slow to compile. In the cold part of a
/// program nothing is optimised, not even its copies of whatever could be inlined.
void limit_optimization(const Unit& unit, llvm::Function& target, ir::FunctionId id) {
  const bool is_body = unit.plan.role(id) == Role::Body;
  if (is_body || (unit.economizes && may_work_long(unit.program, id)))
    target.addFnAttr(llvm::Attribute::NoInline);
  if (unit.program.functions[id].is_scheduling && !unit.economizes)
    target.addFnAttr(mostly_small);
  if (is_body && is_light_body(unit.program, id))
    target.addFnAttr(seldom_run);
}

llvm::Function* declare_function(Unit& unit, ir::FunctionId id, Sending sending) {
  const ir::Function& function = unit.program.functions[id];
  std::vector<llvm::Type*> parameters{unit.pointer};
  for (const auto member : surroundings_of(unit, id)) {
    const bool is_time = member == &Surroundings::elapsed || member == &Surroundings::remaining;
    parameters.push_back(is_time                             ? unit.i64
                         : member == &Surroundings::instance ? static_cast<llvm::Type*>(unit.i32)
                                                             : unit.pointer);
  }
  for (std::uint32_t index = 0; index < function.parameter_count; ++index)
    parameters.push_back(unit.llvm_type(function.locals[index].type));
  if (!function.effects.emits)
    sending = Sending::Deliver;
  const std::string name = function.name + "." + std::to_string(ir::index_of(id)) + suffix_of(sending);
  return unit.function(name, result_type(unit, id), parameters, [&unit, id, sending](llvm::Function& target) {
    limit_optimization(unit, target, id);
    if (unit.plan.role(id) == Role::Body)
      return CoupledBody(unit, target, id).define();
    Body body(unit, target, id);
    body.sending = sending;
    body.define();
  });
}

Value* invoke_c(Frame& frame, const ir::Function& function, llvm::ArrayRef<Value*> arguments) {
  Unit& unit = frame.unit;
  std::vector<llvm::Type*> parameters;
  for (const Value* argument : arguments)
    parameters.push_back(argument->getType());
  llvm::Type* result = function.result == ir::signal_type ? unit.nothing : unit.llvm_type(function.result);
  llvm::CallInst* call = frame.builder.CreateCall(
      unit.module.getOrInsertFunction(function.name, llvm::FunctionType::get(result, parameters, false)), arguments);
  call->addFnAttr(llvm::Attribute::NoBuiltin);
  for (unsigned index = 0; index < arguments.size(); ++index)
    if (function.locals[index].type == ir::bool_type)
      call->addParamAttr(index, llvm::Attribute::ZExt);
  return function.result == ir::bool_type ? frame.boolean(frame.truth(call)) : call;
}

} // namespace

Value* invoke(Frame& frame, ir::FunctionId function, const Surroundings& surroundings,
              llvm::ArrayRef<Value*> arguments) {
  if (frame.program.functions[function].is_extern)
    return invoke_c(frame, frame.program.functions[function], arguments);
  std::vector<Value*> all{frame.context};
  for (const auto member : surroundings_of(frame.unit, function))
    all.push_back(surroundings.*member);
  all.insert(all.end(), arguments.begin(), arguments.end());
  return frame.call(declare_function(frame.unit, function, frame.sending), all);
}

Body::Body(Unit& unit, llvm::Function& target, ir::FunctionId source)
    : Frame(unit, target), source_id(source), source(unit.program.functions[source]),
      last_uses_(unit.plan.last_uses.of(source)), known_(specialization_for(unit, source)),
      locals_(this->source.locals.size()) {}

void Body::describe(std::string_view name, source::Span span) {
  if (!unit.debug)
    return;
  unit.debug->begin(function, name, span);
  builder.SetCurrentDebugLocation(unit.debug->location(function, span));
  // Its callers have no lines, and inlined into them it would lose its own.
  function.addFnAttr(llvm::Attribute::NoInline);
}

void Body::define() {
  describe(source.name, source.span);
  const llvm::DebugLoc start = builder.getCurrentDebugLocation();
  builder.SetCurrentDebugLocation({}); // marks the prologue, after which a debugger stops
  unsigned next = 1;
  for (const auto member : surroundings_of(unit, source_id))
    surroundings.*member = argument(next++);
  for (std::uint32_t index = 0; index < source.parameter_count; ++index)
    store(argument(next++), local(index));
  for (const std::uint32_t index : last_uses_.taken_parameters)
    held_.emplace_back(local_type(index), local(index));
  if (surroundings.self) {
    // Lets LLVM read a field early, and so turn a branch into a choice.
    function.addDereferenceableParamAttr(1, record_layout().size);
    function.addParamAttr(1, llvm::Attribute::getWithAlignment(unit.context, llvm::Align(alignof(devs::Component))));
    if (unit.debug)
      unit.debug->declare_members(*builder.GetInsertBlock(), spill(surroundings.self), *source.model, source.span);
  }
  builder.SetCurrentDebugLocation(start);
  if (unit.plan.role(source_id) == Role::Initialize)
    first_elapsed_ = spill(number(0));
  if (unit.plan.recursion_points.contains(source_id))
    call(ABI(devs_enter_call), {context, unit.site(source.span)});

  generate(source.body);
  if (source.result == ir::signal_type)
    return_from_function(nullptr);
  builder.CreateUnreachable();
}

void Body::return_from_function(Value* result) {
  release_from(0);
  if (unit.plan.recursion_points.contains(source_id))
    call(ABI(devs_leave_call), {context});
  if (!result && unit.plan.role(source_id) == Role::External)
    result = builder.getFalse();
  leave(first_elapsed_ ? load(unit.i64, first_elapsed_) : result);
  builder.SetInsertPoint(new_block());
}

Value* Body::local(std::uint32_t index) {
  Value*& address = locals_[index];
  if (!address) {
    address = variable(unit.llvm_type(local_type(index)));
    if (function.getSubprogram())
      unit.debug->declare_local(*builder.GetInsertBlock(), address, source.locals[index]);
  }
  return address;
}

Operand Body::call_function(const ir::Expr& expr) {
  const auto callee = static_cast<ir::FunctionId>(expr.value);
  std::vector<Operand> operands = evaluate_all(expr.operands, program.functions[callee].effects.changes_state);
  std::vector<Value*> arguments;
  arguments.reserve(operands.size());
  for (const Operand& operand : operands)
    arguments.push_back(operand.value);
  for (const std::uint32_t index : unit.plan.last_uses.of(callee).taken_parameters) {
    take(operands[index]);
    operands[index].owned = false;
  }
  Value* result = invoke(*this, callee, surroundings, arguments);
  drop(operands);
  return {.value = expr.type == ir::signal_type ? zero(expr.type) : result, .type = expr.type, .owned = true};
}

void Body::generate_structure(const ir::Stmt& /*stmt*/) { throw std::logic_error(source.name + " builds no network"); }

Operand Body::observe(const ir::Expr& /*expr*/) { throw std::logic_error(source.name + " has no components"); }

} // namespace devsc::codegen
