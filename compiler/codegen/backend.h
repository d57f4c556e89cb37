#pragma once

#include "codegen/codegen.h"

#include <memory>
#include <string>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace devsc::codegen {

/// LLVM's optimiser and machine code generator, set up for one compilation.
class Backend {
public:
  explicit Backend(const Options& options);
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  ~Backend();

  void optimize(llvm::Module& module) const;
  std::string object_code(llvm::Module& module) const;

private:
  int level_;
  std::unique_ptr<llvm::TargetMachine> machine_;
};

} // namespace devsc::codegen
