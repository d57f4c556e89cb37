#pragma once

#include "devs/abi.h"

#include <memory>
#include <string_view>

namespace llvm::orc {
class LLJIT;
}

namespace devsc::codegen {

/// An object from `compile`, linked into this process. It calls the runtime that devsc itself holds, so the program may
/// use no `extern fn`. Throws std::logic_error if LLVM cannot link it.
class Jit {
public:
  explicit Jit(std::string_view object);
  Jit(const Jit&) = delete;
  Jit& operator=(const Jit&) = delete;
  ~Jit();

  const devs::ProgramInfo& program() const { return *program_; }

private:
  std::unique_ptr<llvm::orc::LLJIT> jit_;
  const devs::ProgramInfo* program_;
};

} // namespace devsc::codegen
