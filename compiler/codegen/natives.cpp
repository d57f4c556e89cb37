#include "devs/natives.h"

#include "codegen/body.h"

namespace devsc::codegen {

Value* Body::native(const ir::Expr& expr) {
  const devs::natives::Signature& callee = devs::natives::signatures.at(expr.value);
  const std::vector<Operand> operands = evaluate_all(expr.operands);
  llvm::Type* result_type = unit.llvm_type(expr.type);
  const auto declared = [&](const std::string& prefix, llvm::Type* result, llvm::Type* each, std::size_t count) {
    llvm::FunctionType* type = llvm::FunctionType::get(result, std::vector(count, each), false);
    return llvm::cast<llvm::Function>(
        unit.module.getOrInsertFunction(prefix + std::string(callee.name), type).getCallee());
  };
  if (callee.is_of_reals) {
    llvm::Function* direct = declared("devs_native_", result_type, result_type, operands.size());
    direct->setDoesNotAccessMemory();
    direct->setDoesNotThrow();
    direct->setWillReturn();
    return call(direct, llvm::to_vector(llvm::map_range(operands, [](const Operand& each) { return each.value; })));
  }

  Value* words = variable(unit.i64, operands.size());
  for (std::size_t index = 0; index < operands.size(); ++index) {
    Value* value = operands[index].value;
    store(value->getType()->isIntegerTy() ? widen(value) : value, at(words, index * sizeof(std::uint64_t)));
  }
  const std::array<Value*, 4> arguments{context, unit.site(expr.span), unit.type_info(ir::strings_type), words};
  Value* word = call(declared("devs_boxed_", unit.i64, unit.pointer, arguments.size()), arguments);
  drop(operands);
  return result_type->isIntegerTy() ? builder.CreateTrunc(word, result_type)
                                    : builder.CreateBitOrPointerCast(word, result_type);
}

} // namespace devsc::codegen
