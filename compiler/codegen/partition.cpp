#include "codegen/partition.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <map>
#include <vector>

namespace devsc::codegen {
namespace {

bool stands_alone(const llvm::Function& function) {
  return !function.isDeclaration() &&
         (function.hasAddressTaken() || function.hasFnAttribute(llvm::Attribute::NoInline));
}

/// Estimates the instructions that a function has once its calls are inlined.
class InlinedSizes {
public:
  std::size_t of(const llvm::Function& function) {
    constexpr std::size_t largest_inlined = 5'000; // and so no chain of calls doubles the estimate at every link
    const auto [known, is_new] = sizes_.try_emplace(&function, 0);
    if (!is_new)
      return known->second;
    std::size_t size = 0;
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      const llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
      size += 1 + (callee && !alone.contains(callee) ? std::min(of(*callee), largest_inlined) : 0);
    }
    return known->second = size;
  }

  llvm::DenseSet<const llvm::Function*> alone;

private:
  std::map<const llvm::Function*, std::size_t> sizes_;
};

} // namespace

void keep_part(llvm::Module& module, Part part) {
  InlinedSizes sizes;
  std::vector<llvm::Function*> dealt;
  for (llvm::Function& function : module)
    if (stands_alone(function))
      sizes.alone.insert(dealt.emplace_back(&function));

  std::multimap<std::size_t, llvm::Function*, std::greater<>> largest_first;
  for (llvm::Function* function : dealt)
    largest_first.emplace(sizes.of(*function), function);
  std::vector<std::size_t> loads(part.count);
  for (const auto& [size, function] : largest_first) {
    const bool is_cold = part.first_is_cold && function->hasFnAttribute(llvm::Attribute::Cold);
    const auto owner =
        is_cold ? loads.begin() : std::min_element(loads.begin() + (part.first_is_cold ? 1 : 0), loads.end());
    *owner += size;
    if (owner != loads.begin() + static_cast<std::ptrdiff_t>(part.number))
      function->deleteBody();
    function->setLinkage(llvm::GlobalValue::ExternalLinkage);
    function->setVisibility(llvm::GlobalValue::HiddenVisibility);
  }
  if (part.number != 0)
    module.getGlobalVariable("devs_program")->setLinkage(llvm::GlobalValue::InternalLinkage);
}

} // namespace devsc::codegen
