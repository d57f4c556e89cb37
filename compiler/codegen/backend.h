#pragma once

#include "codegen/codegen.h"

#include <memory>
#include <string>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace devsc::codegen {

/// An attribute for a function in which a run spends little of its time.
inline constexpr const char* seldom_run = "devs-seldom-run";

/// LLVM's optimiser and machine code generator, set up for one compilation.
class Backend {
public:
  Backend(const Options& options, bool economizes);
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  ~Backend();

  bool economizes() const { return economizes_; }

  void drop_unused(llvm::Module& module) const;
  void optimize(llvm::Module& module) const;
  std::string object_code(llvm::Module& module) const;

private:
  void run_passes(llvm::Module& module, const char* pipeline) const;

  int level_;
  bool economizes_;
  std::unique_ptr<llvm::TargetMachine> machine_;
};

} // namespace devsc::codegen
