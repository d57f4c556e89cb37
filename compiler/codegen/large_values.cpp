#include "codegen/large_values.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include <algorithm>
#include <vector>

namespace devsc::codegen {
namespace {

class LargeValueRewriter {
public:
  explicit LargeValueRewriter(Unit& unit) : unit_(unit) {}

  void run() {
    std::vector<llvm::Function*> originals;
    for (llvm::Function& function : unit_.module)
      if (is_large(function.getReturnType()) ||
          std::ranges::any_of(function.args(), [&](const llvm::Argument& given) { return is_large(given.getType()); }))
        originals.push_back(&function);
    for (llvm::Function* original : originals)
      pass_addresses(*original);

    std::vector<llvm::Instruction*> touched;
    for (llvm::Function& function : unit_.module)
      for (llvm::Instruction& instruction : llvm::instructions(function))
        if (is_large(instruction.getType()) ||
            std::ranges::any_of(instruction.operands(), [&](const llvm::Use& use) { return is_large(use->getType()); }))
          touched.push_back(&instruction);
    for (llvm::Instruction* instruction : touched)
      rewrite(*instruction);
    for (llvm::Instruction* instruction : touched)
      instruction->dropAllReferences();
    for (llvm::Instruction* instruction : touched)
      instruction->eraseFromParent();
    for (llvm::Function* original : originals)
      original->eraseFromParent();
  }

private:
  std::uint64_t size_of(llvm::Type* type) const { return unit_.module.getDataLayout().getTypeAllocSize(type); }
  bool is_large(llvm::Type* type) const { return type->isStructTy() && size_of(type) > largest_in_registers; }

  /// Moves the body to a function that takes addresses, and last that of a large result.
  void pass_addresses(llvm::Function& original) {
    std::vector<llvm::Type*> parameters;
    for (const llvm::Argument& given : original.args())
      parameters.push_back(is_large(given.getType()) ? unit_.pointer : given.getType());
    llvm::Type* result = original.getReturnType();
    if (is_large(result)) {
      parameters.push_back(unit_.pointer);
      result = unit_.nothing;
    }
    auto* made = llvm::Function::Create(llvm::FunctionType::get(result, parameters, false), original.getLinkage(), "",
                                        unit_.module);
    made->takeName(&original);
    made->copyAttributesFrom(&original);
    made->setSubprogram(original.getSubprogram());
    made->splice(made->begin(), &original);
    for (llvm::Argument& given : original.args())
      if (is_large(given.getType()))
        homes_[&given] = made->getArg(given.getArgNo());
      else
        given.replaceAllUsesWith(made->getArg(given.getArgNo()));
    replacements_[&original] = made;
  }

  void rewrite(llvm::Instruction& instruction) {
    llvm::IRBuilder<> builder(&instruction);
    if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
      copy(builder, store->getPointerOperand(), store->getValueOperand());
    } else if (auto* exit = llvm::dyn_cast<llvm::ReturnInst>(&instruction)) {
      copy(builder, std::prev(exit->getFunction()->arg_end()), exit->getReturnValue());
      builder.CreateRetVoid();
    } else if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction); call && !is_large(call->getType())) {
      call->replaceAllUsesWith(call_with_addresses(*call, nullptr));
    } else if (call) {
      home_of(call);
    } else if (!is_large(instruction.getType())) {
      instruction.replaceAllUsesWith(read_field(llvm::cast<llvm::ExtractValueInst>(instruction)));
    }
  }

  /// A field of what is loaded is read where that is loaded, with no copy of the rest.
  llvm::Value* read_field(llvm::ExtractValueInst& field) {
    std::vector<llvm::ExtractValueInst*> path{&field};
    while (auto* outer = llvm::dyn_cast<llvm::ExtractValueInst>(path.back()->getAggregateOperand()))
      path.push_back(outer);
    llvm::Value* whole = path.back()->getAggregateOperand();
    auto* load = llvm::dyn_cast<llvm::LoadInst>(whole);
    llvm::Value* address = load ? load->getPointerOperand() : home_of(whole);
    llvm::IRBuilder<> builder(load ? load : static_cast<llvm::Instruction*>(&field));
    for (const llvm::ExtractValueInst* step : llvm::reverse(path))
      address = builder.CreateStructGEP(step->getAggregateOperand()->getType(), address, step->getIndices()[0]);
    return builder.CreateLoad(field.getType(), address);
  }

  llvm::Value* call_with_addresses(llvm::CallInst& call, llvm::Value* result) {
    std::vector<llvm::Value*> arguments;
    for (llvm::Value* argument : call.args())
      arguments.push_back(is_large(argument->getType()) ? home_of(argument) : argument);
    if (result)
      arguments.push_back(result);
    return llvm::IRBuilder<>(&call).CreateCall(replacements_.at(call.getCalledFunction()), arguments);
  }

  void copy(llvm::IRBuilder<>& builder, llvm::Value* to, llvm::Value* value) {
    // Nothing can have changed what the instruction before has loaded.
    auto* load = llvm::dyn_cast<llvm::LoadInst>(value);
    const bool is_fresh = load && load->getNextNode() == &*builder.GetInsertPoint();
    copy_bytes(builder, to, is_fresh ? load->getPointerOperand() : home_of(value), value->getType());
  }

  /// By a function that LLVM cannot see into, or it would take the copy apart again.
  void copy_bytes(llvm::IRBuilder<>& builder, llvm::Value* to, llvm::Value* from, llvm::Type* type) {
    builder.CreateCall(unit_.support(ABI(devs_copy)), {to, from, builder.getInt64(size_of(type))});
  }

  /// Where the value is. Nothing writes there for as long as it is in use.
  llvm::Value* home_of(llvm::Value* value) {
    if (auto* constant = llvm::dyn_cast<llvm::Constant>(value))
      return unit_.data(constant);
    if (const auto known = homes_.find(value); known != homes_.end())
      return known->second;
    llvm::Value* home = make_home(llvm::cast<llvm::Instruction>(*value));
    return homes_[value] = home;
  }

  llvm::Value* make_home(llvm::Instruction& value) {
    llvm::IRBuilder<> builder(&value);
    llvm::Type* type = value.getType();
    const auto new_home = [&] {
      return new llvm::AllocaInst(type, 0, nullptr, llvm::Align(alignof(std::uint64_t)), "",
                                  value.getFunction()->getEntryBlock().begin());
    };
    if (auto* field = llvm::dyn_cast<llvm::ExtractValueInst>(&value))
      return builder.CreateStructGEP(field->getAggregateOperand()->getType(), home_of(field->getAggregateOperand()),
                                     field->getIndices()[0]);
    auto* insertion = llvm::dyn_cast<llvm::InsertValueInst>(&value);
    llvm::Value* before = insertion ? insertion->getAggregateOperand() : nullptr;
    const bool goes_on = before && llvm::isa<llvm::InsertValueInst>(before) && before->hasOneUse();
    llvm::Value* home = goes_on ? home_of(before) : new_home();
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&value)) {
      copy_bytes(builder, home, load->getPointerOperand(), type);
    } else if (!insertion) {
      call_with_addresses(llvm::cast<llvm::CallInst>(value), home);
    } else {
      if (!goes_on)
        copy(builder, home, before);
      llvm::Value* slot = builder.CreateStructGEP(type, home, insertion->getIndices()[0]);
      if (llvm::Value* field = insertion->getInsertedValueOperand(); is_large(field->getType()))
        copy(builder, slot, field);
      else
        builder.CreateStore(field, slot);
    }
    return home;
  }

  Unit& unit_;
  std::map<const llvm::Value*, llvm::Value*> homes_;
  std::map<const llvm::Function*, llvm::Function*> replacements_;
};

} // namespace

void keep_large_values_in_memory(Unit& unit) { LargeValueRewriter(unit).run(); }

} // namespace devsc::codegen
