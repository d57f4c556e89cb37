#pragma once

#include "ir/program.h"

#include <cstdint>
#include <string>
#include <vector>

namespace devsc::source {
class SourceSet;
}

namespace devsc::codegen {

struct Options {
  int optimization = 2; ///< 0 to 3
  bool debug_info = false;
  bool native_cpu = false;
  bool takes_many_steps = true; ///< false if it is only taken one step at a time, which is never a direct one
  bool trusts_scheduler = true; ///< optimised code then checks nothing in it, and takes its tables to be unshared
  ir::ProvedChecks proved;      ///< left out unless `optimization` is 0
  std::vector<char> sources;    ///< for `ProgramInfo::sources`
};

enum class Form : std::uint8_t { Object, LlvmText };

/// Compiles the top model of a program that passed the checker. The object is position-independent, defines the
/// devs::ProgramInfo `devs_program`, and needs the runtime. Throws std::logic_error if LLVM's verifier objects.
std::string compile(const ir::Program& program, const source::SourceSet& sources, const Options& options, Form form);

/// The same program in several objects, which are made side by side. They are the same on any number of cores.
std::vector<std::string> compile_in_parts(const ir::Program& program, const source::SourceSet& sources,
                                          const Options& options);

} // namespace devsc::codegen
