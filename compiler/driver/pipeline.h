#pragma once

#include "codegen/codegen.h"
#include "driver/command.h"
#include "ir/program.h"
#include "link/link.h"
#include "source/source_set.h"

#include <exception>
#include <optional>
#include <string>
#include <vector>

/// source → parse → check → typed IR → proofs and lints → LLVM → link. Each stage prints its diagnostics, and throws if
/// there is an error.
namespace devsc::driver {

/// The model has errors, which have been printed.
class ModelRejected : public std::exception {};

struct AnalysisOptions {
  std::optional<std::string> top;
  bool reviews = true; ///< runs the proofs and lints
  bool strict = false;
  bool deny_warnings = false;
  bool explain = false; ///< writes every obligation and its verdict to standard output

  void declare(Usage& usage);
};

/// A program without errors.
struct Analysis {
  source::SourceSet sources;
  source::FileId main{};
  ir::Program program;
  ir::ProvedChecks proved;
  std::string packed_sources; ///< as snapshots hold them
};

/// Reads and checks a file and its imports, or the program in a snapshot.
Analysis analyse(const std::string& path, const AnalysisOptions& options);

/// Rejects a program that is only a library.
void require_top(const Analysis& analysis);

struct BuildOptions {
  std::int64_t optimization = 2;
  bool debug_info = false;
  bool mpi = false;
  std::string cpu = "generic";
  link::Externals externals;

  /// `-O`, `-l` and `-L`.
  void declare_basic(Usage& usage);
  void declare(Usage& usage);
  /// Takes the objects and libraries among `files`, and gives the one that is left: the model.
  std::string take_files(const std::vector<std::string>& files);
};

/// The top model as an object file or as LLVM's text.
std::string generate(const Analysis& analysis, const BuildOptions& options, codegen::Form form);

/// The top model as an executable, or as the shared library of that name.
std::string build_simulator(const Analysis& analysis, const BuildOptions& options,
                            std::optional<std::string> library_name = {});

} // namespace devsc::driver
