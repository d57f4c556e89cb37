#include "codegen/codegen.h"

#include "codegen/backend.h"
#include "codegen/program_info.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/raw_ostream.h>

#include <stdexcept>

extern "C" const char devsc_bitcode_begin[], devsc_bitcode_end[];

namespace devsc::codegen {
namespace {

/// The module of runtime/inline, made ready to be inlined into code for any CPU.
std::unique_ptr<llvm::Module> load_runtime(llvm::LLVMContext& context) {
  const llvm::StringRef bytes(devsc_bitcode_begin, devsc_bitcode_end - devsc_bitcode_begin);
  std::unique_ptr<llvm::Module> module = llvm::cantFail(llvm::parseBitcodeFile({bytes, "devs"}, context));
  for (llvm::Function& function : *module) {
    for (const char* attribute : {"target-cpu", "target-features", "tune-cpu"})
      function.removeFnAttr(attribute);
    // A model may loop for ever, also inside the step's loops.
    function.removeFnAttr(llvm::Attribute::MustProgress);
    if (!function.isDeclaration())
      function.addFnAttr(llvm::Attribute::AlwaysInline);
  }
  return module;
}

void hide_all_but_the_program(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (function.isDeclaration())
      continue;
    function.setComdat(nullptr);
    function.setVisibility(llvm::GlobalValue::DefaultVisibility);
    function.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

void verify(const llvm::Module& module) {
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (llvm::verifyModule(module, &stream))
    throw std::logic_error("the generated code is not valid: " + problems);
}

} // namespace

std::string compile(const ir::Program& program, const source::SourceSet& sources, const Options& options, Form form) {
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = load_runtime(context);
  module->setSourceFileName(sources.file(program.models[*program.top].span.file).name());
  {
    Unit unit(program, sources, options, *module);
    define_program(unit);
  }
  hide_all_but_the_program(*module);
  verify(*module);

  const Backend backend(options);
  backend.optimize(*module);
  if (form == Form::Object)
    return backend.object_code(*module);
  std::string text;
  llvm::raw_string_ostream(text) << *module;
  return text;
}

} // namespace devsc::codegen
