#include "codegen/jit.h"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/Support/TargetSelect.h>

#include <stdexcept>

namespace devsc::codegen {
namespace {

void require_success(llvm::Error error) {
  if (error)
    throw std::logic_error("cannot load the compiled model: " + llvm::toString(std::move(error)));
}

template <class T>
T value_of(llvm::Expected<T> expected) {
  require_success(expected.takeError());
  return std::move(*expected);
}

} // namespace

// By default LLJIT looks up symbols in the process and registers unwind tables, which faults need.
Jit::Jit(std::string_view object) {
  llvm::InitializeNativeTarget();
  jit_ = value_of(llvm::orc::LLJITBuilder().create());
  require_success(jit_->addObjectFile(llvm::MemoryBuffer::getMemBufferCopy(object)));
  program_ = value_of(jit_->lookup("devs_program")).toPtr<const devs::ProgramInfo*>();
}

Jit::~Jit() = default;

} // namespace devsc::codegen
