#include "driver/pipeline.h"

#include "archive/snapshot_file.h"
#include "check/check.h"
#include "driver/codes.h"
#include "driver/output.h"
#include "driver/program_loader.h"
#include "prove/report.h"
#include "review/review.h"

#include <algorithm>
#include <fmt/core.h>

namespace devsc::driver {
namespace {

void report(const source::Diagnostics& diagnostics, const source::SourceSet& sources) {
  print_diagnostics(diagnostics, sources);
  if (diagnostics.has_errors())
    throw ModelRejected();
}

void report_undefined_externs(const Analysis& analysis, const std::vector<std::string>& symbols) {
  source::Diagnostics diagnostics;
  for (const auto& function : analysis.program.functions)
    if (function.is_extern && std::find(symbols.begin(), symbols.end(), function.name) != symbols.end())
      diagnostics
          .error(codes::undefined_extern, function.span,
                 fmt::format("nothing defines the C function `{}`", function.name))
          .with_help("give devsc the .o or .a file that defines it, or its library with -l and -L; in C++ it must be "
                     "extern \"C\"");
  report(diagnostics, analysis.sources);
}

codegen::Options codegen_options(const Analysis& analysis, const BuildOptions& options) {
  const std::string sources = devs::compress_frame(analysis.packed_sources);
  return {.optimization = static_cast<int>(options.optimization),
          .debug_info = options.debug_info,
          .native_cpu = options.cpu == "native",
          .proved = analysis.proved,
          .sources = {sources.begin(), sources.end()}};
}

} // namespace

void AnalysisOptions::declare(Usage& usage) {
  usage.add("--top NAME", &top, "The top model (default: the last one in the file)");
  usage.add("--strict", &strict, "Reject a model unless every legality obligation is proved");
  usage.add("--deny-warnings", &deny_warnings, "Treat warnings as errors");
}

Analysis analyse(const std::string& path, const AnalysisOptions& options) {
  Analysis analysis;
  ProgramLoader loader(analysis.sources, path, options.top);
  analysis.main = ProgramLoader::main;
  source::Diagnostics diagnostics;
  analysis.program =
      check::check(analysis.sources, analysis.main, {.loader = std::ref(loader), .top = loader.top()}, diagnostics);
  analysis.packed_sources = loader.packed();
  // Nobody can mend the program in a snapshot, and no proof covers a state that comes from a file.
  if (options.reviews && !loader.is_from_snapshot() && !diagnostics.has_errors()) {
    prove::Result proofs = review::review(analysis.program, analysis.sources, analysis.main,
                                          {.strict = options.strict, .explain = options.explain}, diagnostics);
    if (options.explain)
      print_result(prove::explain(analysis.program, proofs.findings, analysis.sources));
    analysis.proved = std::move(proofs.checks);
  }
  report(review::settle_warnings(diagnostics, analysis.sources, options.deny_warnings), analysis.sources);
  return analysis;
}

void require_top(const Analysis& analysis) {
  if (analysis.program.top)
    return;
  source::Diagnostics diagnostics;
  diagnostics.error(codes::no_top_model, {analysis.main}, "this file has no model to run")
      .with_help("the top model is the last `atomic` or `coupled` of the file, or the one that --top names; it cannot "
                 "have type parameters");
  report(diagnostics, analysis.sources);
}

void BuildOptions::declare_basic(Usage& usage) {
  usage.add("-O LEVEL", &optimization, "Optimisation, from 0 to 3 (default: 2)").most = 3;
  usage.add("-l NAME", &externals.libraries, "A library that defines extern functions");
  usage.add("-L FOLDER", &externals.folders, "A folder to look for such libraries in");
}

void BuildOptions::declare(Usage& usage) {
  declare_basic(usage);
  usage.add("-g", &debug_info, "Add debug information, so that gdb steps through the model");
  usage.add("--cpu CPU", &cpu, "generic (the default), or native for this machine only").choices = {"generic",
                                                                                                    "native"};
}

std::string BuildOptions::take_files(const std::vector<std::string>& files) {
  std::vector<std::string> models;
  for (const auto& file : files)
    (link::is_linker_input(file) ? externals.files : models).push_back(file);
  if (models.empty())
    throw host::Failure("name the model's .devs file too");
  if (models.size() > 1)
    throw host::Failure(fmt::format("both {} and {} would be the model; a model takes other .devs files by `import`, "
                                    "and C code as a compiled .o, .a or .so file",
                                    models[0], models[1]));
  return models.front();
}

std::string generate(const Analysis& analysis, const BuildOptions& options, codegen::Form form) {
  require_top(analysis);
  return codegen::compile(analysis.program, analysis.sources, codegen_options(analysis, options), form);
}

std::string build_simulator(const Analysis& analysis, const BuildOptions& options,
                            std::optional<std::string> library_name) {
  require_top(analysis);
  const auto objects =
      codegen::compile_in_parts(analysis.program, analysis.sources, codegen_options(analysis, options));
  auto linked = link::link_simulator(objects, {.externals = options.externals,
                                               .debug_info = options.debug_info,
                                               .mpi = options.mpi,
                                               .library_name = std::move(library_name)});
  if (linked.image.empty()) {
    report_undefined_externs(analysis, linked.undefined);
    throw host::Failure("cannot link the simulator:\n" + linked.log);
  }
  return std::move(linked.image);
}

} // namespace devsc::driver
