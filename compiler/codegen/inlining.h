#pragma once

#include <llvm/ADT/DenseMap.h>

#include <cstddef>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace devsc::codegen {

/// The attribute of a function whose estimate is far too large, since most of what it calls is folded away.
inline constexpr const char* mostly_small = "devs-mostly-small";

/// Estimates the instructions that a function has once its calls are inlined.
class InlinedSizes {
public:
  std::size_t of(const llvm::Function& function);

private:
  llvm::DenseMap<const llvm::Function*, std::size_t> sizes_;
};

/// LLVM inlines a function that has one caller at almost any size, but with direct steps every section has two.
void inline_more_readily(llvm::Module& module);

/// Has each large function that is called from several places compiled once.
void share_large_functions(llvm::Module& module);

} // namespace devsc::codegen
