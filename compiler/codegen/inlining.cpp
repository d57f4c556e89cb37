#include "codegen/inlining.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <algorithm>

namespace devsc::codegen {

std::size_t InlinedSizes::of(const llvm::Function& function) {
  constexpr std::size_t largest_inlined = 5'000; // and so no chain of calls doubles the estimate at every link
  if (const auto [known, is_new] = sizes_.try_emplace(&function, 0); !is_new)
    return known->second;
  std::size_t size = 0;
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    const llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
    const bool is_inlined = callee && !callee->hasFnAttribute(llvm::Attribute::NoInline);
    size += 1 + (is_inlined ? std::min(of(*callee), largest_inlined) : 0);
  }
  return sizes_[&function] = size;
}

void inline_more_readily(llvm::Module& module) {
  for (llvm::Function& function : module)
    if (!function.isDeclaration())
      function.addFnAttr("function-inline-threshold", "800");
}

void share_large_functions(llvm::Module& module) {
  constexpr std::size_t large = 1000;
  InlinedSizes sizes;
  llvm::CallGraph calls(module);
  for (auto cycle = llvm::scc_begin(&calls); !cycle.isAtEnd(); ++cycle) // callees first
    for (const llvm::CallGraphNode* node : *cycle)
      if (llvm::Function* function = node->getFunction();
          function && !function->hasFnAttribute(llvm::Attribute::AlwaysInline) &&
          !function->hasFnAttribute(mostly_small) && function->hasNUsesOrMore(2) && sizes.of(*function) > large)
        function->addFnAttr(llvm::Attribute::NoInline);
}

} // namespace devsc::codegen
