#pragma once

#include "host/files.h"

/// Where the parts of devsc are. The build folder and an installed prefix have the same layout, and all of it is
/// found from the running program, so either can be moved.
namespace devsc::host {

inline Path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

inline Path own_prefix() { return own_program().parent_path().parent_path(); }

inline Path runtime_folder() { return own_prefix() / "lib/devsc"; }

inline Path standard_library_folder() { return own_prefix() / "share/devsc/stdlib"; }

} // namespace devsc::host
