#include "link/libraries.h"

#include "host/layout.h"

#include <cerrno>
#include <cstdlib>
#include <dlfcn.h>
#include <fmt/core.h>
#include <gnu/libc-version.h>
#include <optional>
#include <sstream>
#include <unistd.h>

namespace devsc::link {
namespace {

/// Distributions differ, but devsc itself is running on that library.
host::Path glibc_folder() {
  Dl_info library{};
  dladdr(gnu_get_libc_version(), &library);
  return std::filesystem::canonical(library.dli_fname).parent_path();
}

std::optional<host::Path> search(const std::vector<std::string>& first_folders, const std::vector<std::string>& names) {
  auto folders = system_folders();
  folders.insert(folders.begin(), first_folders.begin(), first_folders.end());
  for (const auto& folder : folders)
    for (const auto& name : names)
      if (host::Path path = folder / name; access(path.c_str(), R_OK) == 0)
        return path;
  return std::nullopt;
}

} // namespace

host::Path readable(const host::Path& path, std::string_view advice) {
  if (access(path.c_str(), R_OK) != 0)
    throw host::Failure(fmt::format("cannot read {}{}", path.string(), advice), errno);
  return path;
}

host::Path runtime_file(std::string_view name) { return readable(host::runtime_folder() / name, ", a part of devsc"); }

host::Path static_file(std::string_view name) { return runtime_file(fmt::format("static/{}", name)); }

host::Path glibc_file(std::string_view name) { return readable(glibc_folder() / name, ", a part of glibc"); }

std::vector<host::Path> system_folders() { return {DEVS_GCC_FOLDER, glibc_folder(), "/usr/local/lib", "/usr/lib"}; }

host::Path find_library(const std::string& name, const std::vector<std::string>& own_folders) {
  if (const auto path = search(own_folders, {"lib" + name + ".so", "lib" + name + ".a"}))
    return *path;
  throw host::Failure(fmt::format("cannot find lib{0}.so or lib{0}.a for -l{0}; name its folder with -L", name));
}

host::Path find_mpi(const std::vector<std::string>& own_folders) {
  auto folders = own_folders;
  const char* const variable = std::getenv("LD_LIBRARY_PATH"); // which a cluster's `module load` sets
  std::istringstream listed(variable != nullptr ? variable : "");
  for (std::string folder; std::getline(listed, folder, ':');)
    folders.push_back(folder);
  if (const auto path = search(folders, {DEVS_MPI_LIBRARY}))
    return *path;
  throw host::Failure("cannot find " DEVS_MPI_LIBRARY ", which --mpi needs; install Open MPI (apt install "
                      "openmpi-bin), load its module, or name its folder with -L");
}

} // namespace devsc::link
