#include "codegen/partition.h"

#include "codegen/backend.h"
#include "codegen/inlining.h"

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

} // namespace

void keep_part(llvm::Module& module, Part part) {
  InlinedSizes sizes;
  std::vector<llvm::Function*> dealt;
  for (llvm::Function& function : module)
    if (stands_alone(function))
      dealt.push_back(&function);

  std::multimap<std::size_t, llvm::Function*, std::greater<>> largest_first;
  for (llvm::Function* function : dealt)
    largest_first.emplace(sizes.of(*function), function);
  std::vector<std::size_t> loads(part.count);
  for (const auto& [size, function] : largest_first) {
    const bool is_cold = part.first_is_cold && function->hasFnAttribute(seldom_run);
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
