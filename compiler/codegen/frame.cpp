#include "codegen/frame.h"

#include <array>
#include <llvm/IR/MDBuilder.h>

namespace devsc::codegen {

const char* suffix_of(Sending sending) {
  constexpr std::array suffixes{"", ".held", ".foreseen", ".entered"};
  return suffixes[static_cast<std::size_t>(sending)];
}

Frame::Frame(Unit& unit, llvm::Function& function)
    : unit(unit), program(unit.program), types(unit.plan.types), function(function), builder(new_block()),
      context(argument(0)) {}

Value* Frame::call(llvm::Function* callee, llvm::ArrayRef<Value*> arguments) {
  llvm::SmallVector<Value*, 8> fitted(arguments);
  for (unsigned index = 0; index < fitted.size(); ++index)
    if (llvm::Type* wanted = callee->getArg(index)->getType(); wanted->isIntegerTy())
      fitted[index] = builder.CreateZExtOrTrunc(fitted[index], wanted);
  return builder.CreateCall(callee, fitted);
}

void Frame::jump(llvm::BasicBlock* target) {
  builder.CreateBr(target);
  builder.SetInsertPoint(new_block());
}

void Frame::end_trail() {
  builder.CreateUnreachable();
  builder.SetInsertPoint(new_block());
}

void Frame::leave(Value* result) {
  if (result)
    builder.CreateRet(result);
  else
    builder.CreateRetVoid();
}

void Frame::when(Value* condition, Action then, Odds odds) {
  llvm::BasicBlock *taken = new_block(), *after = new_block();
  builder.CreateCondBr(condition, taken, after,
                       odds == Odds::Rare ? llvm::MDBuilder(unit.context).createUnlikelyBranchWeights() : nullptr);
  builder.SetInsertPoint(taken);
  then();
  builder.CreateBr(after);
  builder.SetInsertPoint(after);
}

void Frame::branch(Value* condition, Action then, Action otherwise) {
  llvm::BasicBlock *first = new_block(), *second = new_block(), *after = new_block();
  builder.CreateCondBr(condition, first, second);
  for (const auto& [block, action] : {std::pair(first, then), std::pair(second, otherwise)}) {
    builder.SetInsertPoint(block);
    action();
    builder.CreateBr(after);
  }
  builder.SetInsertPoint(after);
}

void Frame::repeat(Value* count, llvm::function_ref<void(Value*)> body, bool is_once) {
  count = widen(count);
  llvm::BasicBlock *before = builder.GetInsertBlock(), *loop = new_block(), *after = new_block();
  builder.CreateCondBr(builder.CreateIsNotNull(count), loop, after);
  builder.SetInsertPoint(loop);
  llvm::PHINode* index = builder.CreatePHI(unit.i64, 2);
  index->addIncoming(number(0), before);
  body(index);
  Value* next = builder.CreateAdd(index, number(1), "", true, true);
  index->addIncoming(next, builder.GetInsertBlock());
  builder.CreateCondBr(is_once ? builder.getTrue() : builder.CreateICmpEQ(next, count), after, loop);
  builder.SetInsertPoint(after);
}

void Frame::choose(Value* selector, llvm::ArrayRef<std::uint32_t> cases, llvm::function_ref<void(std::size_t)> arm) {
  if (cases.size() <= 1) {
    if (!cases.empty())
      arm(0);
    return;
  }
  llvm::BasicBlock *impossible = new_block(), *after = new_block();
  llvm::SwitchInst* choice = builder.CreateSwitch(selector, impossible, cases.size());
  builder.SetInsertPoint(impossible);
  builder.CreateUnreachable();
  for (std::size_t index = 0; index < cases.size(); ++index) {
    builder.SetInsertPoint(new_block());
    choice->addCase(builder.getIntN(selector->getType()->getIntegerBitWidth(), cases[index]), builder.GetInsertBlock());
    arm(index);
    builder.CreateBr(after);
  }
  builder.SetInsertPoint(after);
}

void Frame::choose_model(Value* component, llvm::function_ref<void(ir::ModelId)> arm) {
  std::vector<std::uint32_t> numbers;
  numbers.reserve(unit.plan.records.size());
  for (const auto& [model, layout] : unit.plan.records)
    numbers.push_back(unit.plan.model_numbers.at(model));
  choose(load(builder.getInt16Ty(), at(component, offsetof(devs::Component, model))), numbers,
         [&](std::size_t index) { arm(unit.plan.models[numbers[index]]); });
}

void Frame::fail_if(Value* condition, llvm::Constant* site, devs::Rule rule, llvm::ArrayRef<Value*> numbers) {
  llvm::BasicBlock *failed = new_block(), *passed = new_block();
  builder.CreateCondBr(condition, failed, passed);
  builder.SetInsertPoint(failed);
  const auto reported = [&](std::size_t index) { return index < numbers.size() ? numbers[index] : number(0); };
  call(ABI(devs_fail), {context, site, code(rule), reported(0), reported(1), reported(2)});
  builder.CreateUnreachable();
  builder.SetInsertPoint(passed);
}

Value* Frame::variable(llvm::Type* type, std::uint32_t count) {
  llvm::BasicBlock& entry = function.getEntryBlock();
  return new llvm::AllocaInst(count == 1 ? type : llvm::ArrayType::get(type, count), 0, nullptr,
                              llvm::Align(alignof(std::uint64_t)), "", entry.begin());
}

Value* Frame::spill(Value* value) {
  Value* address = variable(value->getType());
  store(value, address);
  return address;
}

Value* Frame::at(Value* base, Value* index, std::uint64_t stride) {
  return builder.CreateInBoundsGEP(llvm::ArrayType::get(builder.getInt8Ty(), stride), base, widen(index));
}

Value* Frame::load(ir::TypeId type, Value* address) {
  llvm::LoadInst* loaded = builder.CreateLoad(unit.llvm_type(type), address);
  if (type == ir::bool_type)
    loaded->setMetadata(llvm::LLVMContext::MD_range,
                        llvm::MDBuilder(unit.context).createRange(llvm::APInt(8, 0), llvm::APInt(8, 2)));
  return loaded;
}

void Frame::for_each_block(ir::TypeId type, Value* value, llvm::function_ref<void(ir::TypeId, Value*)> visit) {
  // A constant holds only literals, which are not counted.
  if (!unit.is_managed(type) || llvm::isa<llvm::Constant>(value))
    return;
  if (types.kind(type) != ir::TypeKind::Struct) {
    visit(type, value);
    return;
  }
  const std::vector<ir::Field>& fields = types[type].fields;
  for (unsigned index = 0; index < fields.size(); ++index)
    if (unit.is_managed(fields[index].type))
      for_each_block(fields[index].type, builder.CreateExtractValue(value, index), visit);
}

void Frame::for_each_block_at(ir::TypeId type, Value* address, llvm::function_ref<void(ir::TypeId, Value*)> visit) {
  if (!unit.is_managed(type))
    return;
  if (types.kind(type) != ir::TypeKind::Struct)
    return visit(type, address);
  for (std::size_t index = 0; index < types[type].fields.size(); ++index)
    for_each_block_at(types[type].fields[index].type, at(address, types.layout(type).field_offsets[index]), visit);
}

Value* Frame::retain(ir::TypeId type, Value* value) {
  if (types.is_large(type) && unit.is_managed(type))
    call(ABI(devs_retain_value), {unit.type_info(type), spill(value)});
  else
    for_each_block(type, value, [&](ir::TypeId, Value* block) { call(ABI(devs_retain), {context, block}); });
  return value;
}

void Frame::release(ir::TypeId type, Value* value) {
  if (types.is_large(type) && unit.is_managed(type))
    call(ABI(devs_release_value), {context, unit.type_info(type), spill(value)});
  else
    for_each_block(type, value, [&](ir::TypeId part, Value* block) {
      call(ABI(devs_release), {context, unit.type_info(part), block});
    });
}

Value* Frame::record(ir::ModelId model, Value* number) {
  return at(call(ABI(devs_records), {context, code(unit.plan.model_numbers.at(model))}), number,
            unit.plan.records.at(model).size);
}

Value* Frame::load_member(ir::ModelId model, Value* record, std::uint32_t member) {
  const ir::TypeId type = program.models[model].atomic()->members[member].type;
  const devs::Extent slot = unit.plan.records.at(model).members[member];
  if (slot.size == types.layout(type).size)
    return load(type, at(record, slot.offset));
  return builder.CreateSExt(load(unit.integer_type(slot.size), at(record, slot.offset)), unit.i64);
}

Value* Frame::store_member(ir::ModelId model, Value* record, std::uint32_t member, Value* value) {
  const devs::Extent slot = unit.plan.records.at(model).members[member];
  if (value->getType()->isIntegerTy())
    value = builder.CreateTrunc(value, unit.integer_type(slot.size));
  return builder.CreateStore(value, at(record, slot.offset));
}

} // namespace devsc::codegen
