#include "codegen/backend.h"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>

#include <stdexcept>

namespace devsc::codegen {
namespace {

/// Models are branches, checks and short loops. LLVM's usual pipelines spend most of their time on loop and vector
/// passes that find nothing in them, so below -O3 a short one is used.
const char* optimizations(int level, bool economizes) {
  if (economizes)
    return "cgscc(inline,function(sroa,early-cse,simplifycfg)),globaldce,"
           "function(instcombine<no-verify-fixpoint>,jump-threading,simplifycfg)";
  if (level == 3)
    return "default<O3>";
  return "always-inline,"
         "cgscc(inline,function(sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,jump-threading,simplifycfg))"
         ","
         "globaldce,function(early-cse<memssa>,dse,instcombine<no-verify-fixpoint>,simplifycfg)";
}

/// These are settings of the whole process, and have no other interface.
void tune_code_generation(int level, bool economizes) {
  const auto set = [](const char* name, bool value) {
    if (llvm::cl::Option* option = llvm::cl::getRegisteredOptions().lookup(name))
      option->addOccurrence(0, name, value ? "true" : "false");
  };
  // A choice that depends on a model's state is not predictable, and most loops of a step run once or twice.
  set("x86-cmov-converter", false);
  set("disable-machine-licm", true);
  // Skylake processors, common in clusters, do not cache the decoding of a jump that crosses 32 bytes.
  set("x86-branches-within-32B-boundaries", level == 3);
  if (economizes)
    set("fast-isel", true);
  set("disable-machine-sink", economizes);
  // These take a tenth of the time, and gain little outside long loops.
  set("disable-lsr", level < 3);
  set("enable-misched", level == 3);
}

std::string host_features() {
  llvm::SubtargetFeatures features;
  for (const auto& [name, enabled] : llvm::sys::getHostCPUFeatures())
    features.AddFeature(name, enabled);
  return features.getString();
}

} // namespace

Backend::Backend(const Options& options, bool economizes) : level_(options.optimization), economizes_(economizes) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  tune_code_generation(level_, economizes);
  const llvm::Triple triple(llvm::sys::getDefaultTargetTriple());
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target)
    throw std::logic_error(error);
  llvm::TargetOptions settings;
  settings.FunctionSections = true; // else the time to lay out jumps grows faster than the program
  settings.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  machine_.reset(target->createTargetMachine(triple, options.native_cpu ? llvm::sys::getHostCPUName() : "",
                                             options.native_cpu ? host_features() : "", settings, llvm::Reloc::PIC_,
                                             std::nullopt, *llvm::CodeGenOpt::getLevel(level_)));
}

Backend::~Backend() = default;

void Backend::drop_unused(llvm::Module& module) const { run_passes(module, "globaldce"); }

void Backend::optimize(llvm::Module& module) const {
  if (level_ != 0)
    run_passes(module, optimizations(level_, economizes_));
  // Such a function has its instructions selected the quick way, which makes it about a sixth slower.
  for (llvm::Function& function : module) {
    if (level_ < 3 && !function.isDeclaration() && function.hasFnAttribute(seldom_run)) {
      function.removeFnAttr(llvm::Attribute::AlwaysInline);
      function.addFnAttr(llvm::Attribute::NoInline);
      function.addFnAttr(llvm::Attribute::OptimizeNone);
    }
  }
}

void Backend::run_passes(llvm::Module& module, const char* pipeline) const {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager call_graph;
  llvm::ModuleAnalysisManager modules;
  llvm::PipelineTuningOptions tuning;
  tuning.LoopUnrolling = false; // most loops over routes and bags run once or twice
  llvm::PassBuilder builder(machine_.get(), tuning);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(call_graph);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, call_graph, modules);
  llvm::ModulePassManager passes;
  if (llvm::Error error = builder.parsePassPipeline(passes, pipeline))
    throw std::logic_error(llvm::toString(std::move(error)));
  passes.run(module, modules);
}

std::string Backend::object_code(llvm::Module& module) const {
  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  llvm::legacy::PassManager passes;
  if (machine_->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile))
    throw std::logic_error("LLVM cannot write object files for this machine");
  passes.run(module);
  return std::string(bytes);
}

} // namespace devsc::codegen
