#pragma once

#include "codegen/unit.h"
#include "devs/rule.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/IRBuilder.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace devsc::codegen {

using llvm::Value;

/// What becomes of the messages that λ emits. Functions that emit, route or couple have a version for each way in use.
enum class Sending : std::uint8_t {
  Deliver, ///< into the receivers' inboxes; the outbox is a devs::Outbox
  Hold,    ///< into the HeldMessages of a direct step
  Foresee, ///< nowhere, but the receivers are noted in a devs::Foresight
  Enter,   ///< as `Deliver`, but only where this part of a split run can claim the receiver
};

/// Ends the name of such a version.
const char* suffix_of(Sending sending);

/// Writes one LLVM function whose first argument is the devs::Context: its control flow, its calls and its values.
class Frame {
public:
  enum class Odds : std::uint8_t { Unknown, Rare };
  using Action = llvm::function_ref<void()>;

  Frame(Unit& unit, llvm::Function& function);

  Value* argument(unsigned index) const { return function.getArg(index); }
  llvm::ConstantInt* number(std::int64_t value) const { return llvm::ConstantInt::getSigned(unit.i64, value); }
  template <class Enum>
  llvm::ConstantInt* code(Enum value) const {
    return number(static_cast<std::int64_t>(value));
  }

  /// Calls a function, widening or narrowing unsigned integers to fit its parameters.
  Value* call(llvm::Function* callee, llvm::ArrayRef<Value*> arguments);
  template <std::size_t Arity, std::size_t Given>
    requires(Arity == Given)
  Value* call(RuntimeFunction<Arity> support, Value* const (&arguments)[Given]) {
    return call(unit.support(support), arguments);
  }

  // Control flow. Code that follows a jump goes into a block that nothing reaches.
  llvm::BasicBlock* new_block() const { return llvm::BasicBlock::Create(unit.context, "", &function); }
  void jump(llvm::BasicBlock* target);
  void end_trail();
  void leave(Value* result = nullptr);
  void when(Value* condition, Action then, Odds odds = Odds::Unknown);
  void branch(Value* condition, Action then, Action otherwise);
  /// Runs the body with each i64 from 0 to below `count`. `is_once` promises that it is at most 1.
  void repeat(Value* count, llvm::function_ref<void(Value*)> body, bool is_once = false);
  /// Runs `arm(i)` for the i at which `cases` has the selector's value, which it must have.
  void choose(Value* selector, llvm::ArrayRef<std::uint32_t> cases, llvm::function_ref<void(std::size_t)> arm);
  /// Runs `arm` for the model of a component.
  void choose_model(Value* component, llvm::function_ref<void(ir::ModelId)> arm);
  void fail_if(Value* condition, llvm::Constant* site, devs::Rule rule, llvm::ArrayRef<Value*> numbers = {});

  // Values
  Value* truth(Value* boolean) { return builder.CreateIsNotNull(boolean); }
  Value* boolean(Value* truth) { return builder.CreateZExt(truth, builder.getInt8Ty()); }
  Value* widen(Value* count) { return builder.CreateZExt(count, unit.i64); }
  Value* zero(ir::TypeId type) { return llvm::Constant::getNullValue(unit.llvm_type(type)); }
  Value* variable(llvm::Type* type, std::uint32_t count = 1);
  Value* spill(Value* value);
  Value* at(Value* base, std::uint64_t offset) {
    return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), base, offset);
  }
  Value* at(Value* base, Value* index, std::uint64_t stride);
  Value* load(ir::TypeId type, Value* address);
  Value* load(llvm::Type* type, Value* address) { return builder.CreateLoad(type, address); }
  void store(Value* value, Value* address) { builder.CreateStore(value, address); }
  Value* retain(ir::TypeId type, Value* value);
  void release(ir::TypeId type, Value* value);
  /// Visits the type and address of each block that the value at `address` holds directly.
  void for_each_block_at(ir::TypeId type, Value* address, llvm::function_ref<void(ir::TypeId, Value*)> visit);

  // Records
  Value* record(ir::ModelId model, Value* number);
  Value* load_member(ir::ModelId model, Value* record, std::uint32_t member);
  Value* store_member(ir::ModelId model, Value* record, std::uint32_t member, Value* value);

  Unit& unit;
  const ir::Program& program;
  TypeLayouts& types;
  llvm::Function& function;
  llvm::IRBuilder<> builder;
  Value* const context;
  Sending sending = Sending::Deliver;

private:
  void for_each_block(ir::TypeId type, Value* value, llvm::function_ref<void(ir::TypeId, Value*)> visit);
};

} // namespace devsc::codegen
