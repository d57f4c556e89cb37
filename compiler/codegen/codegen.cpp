#include "codegen/codegen.h"

#include "codegen/backend.h"
#include "codegen/economy.h"
#include "codegen/inlining.h"
#include "codegen/partition.h"
#include "codegen/program_info.h"
#include "tasks/tasks.h"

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

/// Generating all of a program takes little beside compiling it, so each part does that for itself.
std::string compile_part(const ir::Program& program, const source::SourceSet& sources, const Options& options,
                         const Backend& backend, Part part, Form form) {
  llvm::LLVMContext context;
  context.setDiscardValueNames(form == Form::Object);
  const std::unique_ptr<llvm::Module> module = load_runtime(context);
  module->setSourceFileName(sources.file(program.models[*program.top].span.file).name());
  {
    Unit unit(program, sources, options, backend.economizes(), *module);
    define_program(unit);
  }
  hide_all_but_the_program(*module);
  backend.drop_unused(*module);
  if (can_afford_copies(program, options))
    inline_more_readily(*module);
  else
    share_large_functions(*module);
  if (part.count > 1) {
    keep_part(*module, part);
    backend.drop_unused(*module);
  }
  verify(*module);

  backend.optimize(*module);
  if (form == Form::Object)
    return backend.object_code(*module);
  std::string text;
  llvm::raw_string_ostream(text) << *module;
  return text;
}

/// Each part costs the generating of the whole, so only a long program has more than two.
Part first_part(const ir::Program& program, const Options& options) {
  if (needs_economy(program, options))
    return {.count = 5, .first_is_cold = true};
  return {.count = options.optimization == 0 || options.debug_info ? 1U : 2U};
}

} // namespace

std::string compile(const ir::Program& program, const source::SourceSet& sources, const Options& options, Form form) {
  return compile_part(program, sources, options, Backend(options, needs_economy(program, options)), {}, form);
}

std::vector<std::string> compile_in_parts(const ir::Program& program, const source::SourceSet& sources,
                                          const Options& options) {
  const Part first = first_part(program, options);
  std::deque<Backend> backends; // made one at a time, since they also set up LLVM
  if (first.first_is_cold)
    backends.emplace_back(Options{.optimization = 0, .native_cpu = options.native_cpu}, true);
  while (backends.size() < first.count)
    backends.emplace_back(options, first.first_is_cold);
  std::vector<std::string> objects(first.count);
  tasks::run_each(objects.size(), [&](std::size_t number) {
    Part part = first;
    part.number = number;
    objects[number] = compile_part(program, sources, options, backends[number], part, Form::Object);
  });
  return objects;
}

} // namespace devsc::codegen
