#include "codegen/jit.h"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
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

/// Keeps gaps out of the unwind table, where a zero word means the end.
///
/// JITLink cuts the table into records, drops those of unused functions, and keeps each other one at its old address
/// modulo 8. Records come in multiples of 4 bytes, so a dropped one can leave a word of padding, and a fault in any
/// later function could then not be caught.
class UnwindTablePacker final : public llvm::orc::ObjectLinkingLayer::Plugin {
public:
  void modifyPassConfig(llvm::orc::MaterializationResponsibility& /*symbols*/, llvm::jitlink::LinkGraph& /*graph*/,
                        llvm::jitlink::PassConfiguration& passes) override {
    passes.PostPrunePasses.emplace_back(pack);
  }

  llvm::Error notifyFailed(llvm::orc::MaterializationResponsibility& /*symbols*/) override {
    return llvm::Error::success();
  }
  llvm::Error notifyRemovingResources(llvm::orc::JITDylib& /*library*/, llvm::orc::ResourceKey /*key*/) override {
    return llvm::Error::success();
  }
  void notifyTransferringResources(llvm::orc::JITDylib& /*library*/, llvm::orc::ResourceKey /*to*/,
                                   llvm::orc::ResourceKey /*from*/) override {}

private:
  static llvm::Error pack(llvm::jitlink::LinkGraph& graph) {
    if (llvm::jitlink::Section* table = graph.findSectionByName(".eh_frame")) {
      for (llvm::jitlink::Block* record : table->blocks()) {
        record->setAlignmentOffset(0);
        record->setAlignment(4);
      }
    }
    return llvm::Error::success();
  }
};

} // namespace

// By default LLJIT looks up symbols in the process and registers unwind tables, which faults need.
Jit::Jit(std::string_view object) {
  llvm::InitializeNativeTarget();
  jit_ = value_of(llvm::orc::LLJITBuilder().create());
  if (auto* linker = llvm::dyn_cast<llvm::orc::ObjectLinkingLayer>(&jit_->getObjLinkingLayer()))
    linker->addPlugin(std::make_shared<UnwindTablePacker>());
  require_success(jit_->addObjectFile(llvm::MemoryBuffer::getMemBufferCopy(object)));
  program_ = value_of(jit_->lookup("devs_program")).toPtr<const devs::ProgramInfo*>();
}

Jit::~Jit() = default;

} // namespace devsc::codegen
