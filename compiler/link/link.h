#pragma once

#include "host/files.h"

#include <optional>
#include <string>
#include <vector>

namespace devsc::link {

/// What `extern fn`s are looked for in, besides the C library.
struct Externals {
  std::vector<std::string> files;     ///< objects, archives and shared libraries
  std::vector<std::string> libraries; ///< as after `-l`
  std::vector<std::string> folders;   ///< as after `-L`
};

struct Options {
  Externals externals;
  bool debug_info = false;
  bool mpi = false;
  /// Asks for a shared library with the C interface, in place of an executable. Programs will look for it by this name.
  std::optional<std::string> library_name;
};

struct Linked {
  std::string image;                  ///< the executable or library; empty if the link failed
  std::vector<std::string> undefined; ///< symbols that nothing defines
  std::string log;                    ///< what the linker said
};

/// Whether the name is that of an object, an archive or a shared library.
bool is_linker_input(const host::Path& path);

/// The files of `externals`, then those that its library names stand for, spelt as they and their folders were given.
/// Throws host::Failure if one is missing.
std::vector<host::Path> resolve(const Externals& externals);

/// The C header of a shared library. Throws host::Failure.
host::Path library_header();

/// Links a compiled model with the runtime: statically, unless it needs a shared library, such as MPI, or a function
/// that only this machine's glibc has. Only one thread may link at a time. Throws host::Failure.
Linked link_simulator(const std::vector<std::string>& objects, const Options& options);

} // namespace devsc::link
