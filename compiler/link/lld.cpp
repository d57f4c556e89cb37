#include "link/lld.h"

#include <lld/Common/Driver.h>
#include <llvm/Plugins/PassPlugin.h>

LLD_HAS_DRIVER(elf)

// lld sets up every target and extension of LLVM, in case an input is bitcode. These keep them out of devsc.
// NOLINTBEGIN
#define X(name)                                                                                                        \
  extern "C" void LLVMInitialize##name##Target() {}                                                                    \
  extern "C" void LLVMInitialize##name##TargetInfo() {}                                                                \
  extern "C" void LLVMInitialize##name##TargetMC() {}                                                                  \
  extern "C" void LLVMInitialize##name##AsmParser() {}                                                                 \
  extern "C" void LLVMInitialize##name##AsmPrinter() {}
DEVS_FOREIGN_TARGETS
#undef X

#define HANDLE_EXTENSION(name)                                                                                         \
  llvm::PassPluginLibraryInfo get##name##PluginInfo() {                                                                \
    return {LLVM_PLUGIN_API_VERSION, #name, "", [](llvm::PassBuilder&) {}};                                            \
  }
#include <llvm/Support/Extension.def>
// NOLINTEND

namespace devsc::link {

bool run_lld(const std::vector<std::string>& arguments, std::string& log) {
  std::vector<const char*> argv{"ld.lld"};
  for (const auto& argument : arguments)
    argv.push_back(argument.c_str());
  llvm::raw_string_ostream stream(log);
  return lld::lldMain(argv, stream, stream, {{lld::Gnu, &lld::elf::link}}).retCode == 0;
}

} // namespace devsc::link
