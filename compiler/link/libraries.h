#pragma once

#include "host/files.h"

#include <string>
#include <string_view>
#include <vector>

/// Where the files that a simulator is linked with are. A function that gives a file throws host::Failure if it is
/// missing.
namespace devsc::link {

host::Path readable(const host::Path& path, std::string_view advice = "");

/// A file of `host::runtime_folder`.
host::Path runtime_file(std::string_view name);

/// A start-up object or an archive of the C and C++ libraries that devsc was built with.
host::Path static_file(std::string_view name);

/// A shared library of this machine's glibc.
host::Path glibc_file(std::string_view name);

/// Where this machine keeps its libraries.
std::vector<host::Path> system_folders();

/// What `-l name` stands for. `own_folders` are those of `-L`.
host::Path find_library(const std::string& name, const std::vector<std::string>& own_folders);

host::Path find_mpi(const std::vector<std::string>& own_folders);

} // namespace devsc::link
