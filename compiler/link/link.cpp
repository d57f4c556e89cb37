#include "link/link.h"

#include "host/layout.h"
#include "link/lld.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fmt/core.h>
#include <unistd.h>

namespace devsc::link {
namespace {

using host::Path;
using Arguments = std::vector<std::string>;

constexpr std::string_view gcc_folder = DEVS_GCC_FOLDER;
constexpr std::string_view libc_folder = DEVS_LIBC_FOLDER;
constexpr std::array<std::string_view, 4> system_folders{gcc_folder, libc_folder, "/usr/local/lib", "/usr/lib"};
/// Every simulator has these, so naming one does not make it dynamic.
constexpr std::array<std::string_view, 6> included_libraries{"c", "m", "dl", "pthread", "rt", "stdc++"};

bool is_shared(const Path& path) {
  const std::string name = path.filename();
  const auto suffix = name.rfind(".so");
  return suffix != std::string::npos && name.find_first_not_of(".0123456789", suffix + 3) == std::string::npos;
}

Path readable(const Path& path, std::string_view advice = "") {
  if (access(path.c_str(), R_OK) != 0)
    throw host::Failure(fmt::format("cannot read {}{}", path.string(), advice), errno);
  return path;
}

Path find_library(const std::string& name, const std::vector<std::string>& own_folders) {
  std::vector<Path> folders(own_folders.begin(), own_folders.end());
  folders.insert(folders.end(), system_folders.begin(), system_folders.end());
  for (const auto& folder : folders)
    for (const auto* extension : {".so", ".a"})
      if (Path path = folder / ("lib" + name + extension); access(path.c_str(), R_OK) == 0)
        return path;
  throw host::Failure(fmt::format("cannot find lib{0}.so or lib{0}.a for -l{0}; name its folder with -L", name));
}

Path system_file(std::string_view folder, std::string_view name) {
  return readable(Path(folder) / name, ", which comes with the development files of the C and C++ libraries");
}

Path runtime_file(std::string_view name) { return readable(host::runtime_folder() / name, ", a part of devsc"); }

void append(Arguments& arguments, const Arguments& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
}

/// What differs between a static program, a dynamic one and a shared library.
struct Frame {
  Arguments before, after;
};

Frame program_frame(bool dynamic) {
  Frame frame{.before = dynamic ? Arguments{"-dynamic-linker", DEVS_DYNAMIC_LINKER} : Arguments{"-static"},
              .after = {system_file(gcc_folder, "crtend.o")}};
  append(frame.before, {system_file(libc_folder, "crt1.o"), system_file(libc_folder, "crti.o"),
                        system_file(gcc_folder, dynamic ? "crtbegin.o" : "crtbeginT.o")});
  return frame;
}

/// All but the C interface is hidden, the C++ library too, so that it cannot clash with the host or another model.
Frame library_frame(const std::string& name) {
  return {.before = {"-shared", "--soname=" + name, "--no-undefined", "-Bsymbolic", "--version-script",
                     runtime_file("exports.map"), system_file(libc_folder, "crti.o"),
                     system_file(gcc_folder, "crtbeginS.o"), "--whole-archive", runtime_file("libdevs_embed.a"),
                     "--no-whole-archive"},
          .after = {system_file(gcc_folder, "crtendS.o")}};
}

Arguments link_line(const Arguments& objects, const Path& output, const Options& options) {
  auto externals = resolve(options.externals);
  for (Path& file : externals) // so that the linker cannot take one for an option, and for -rpath
    file = std::filesystem::absolute(file);
  if (options.mpi) // the archive's `main` comes before the ordinary one
    externals.insert(externals.end(),
                     {runtime_file("libdevs_mpi.a"),
                      readable(DEVS_MPI_LIBRARY, ", which --mpi needs; install Open MPI (openmpi-bin)")});
  const Frame frame = options.library_name ? library_frame(*options.library_name)
                                           : program_frame(std::any_of(externals.begin(), externals.end(), is_shared));

  // Threads cost more than they save on a link this small.
  Arguments arguments{"-o", output, "--gc-sections", "--eh-frame-hdr", "--threads=1", "-O0", "--error-limit=0"};
  if (!options.debug_info)
    arguments.emplace_back("--strip-debug");
  for (const auto folder : system_folders)
    arguments.push_back(fmt::format("-L{}", folder));
  for (const auto& file : externals) // at run time, shared libraries are found where the linker found them
    if (is_shared(file))
      append(arguments, {"-rpath", file.parent_path()});

  append(arguments, frame.before);
  append(arguments, objects);
  arguments.insert(arguments.end(), externals.begin(), externals.end());
  append(arguments, {runtime_file("libdevs_runner.a"), runtime_file("libdevs_core.a"), runtime_file("libdevs_base.a"),
                     system_file(gcc_folder, "libstdc++.a"), "-lm", "-lgcc", "-lgcc_eh", "-lc"});
  append(arguments, frame.after);
  arguments.push_back(system_file(libc_folder, "crtn.o"));
  return arguments;
}

std::vector<std::string> undefined_symbols(std::string_view log) {
  constexpr std::string_view lead = "error: undefined symbol: ";
  std::vector<std::string> symbols;
  for (auto at = log.find(lead); at != std::string_view::npos; at = log.find(lead)) {
    log.remove_prefix(at + lead.size());
    symbols.emplace_back(log.substr(0, log.find('\n')));
  }
  return symbols;
}

} // namespace

bool is_linker_input(const Path& path) {
  return path.extension() == ".o" || path.extension() == ".a" || is_shared(path);
}

std::vector<Path> resolve(const Externals& externals) {
  std::vector<Path> files;
  files.reserve(externals.files.size() + externals.libraries.size());
  for (const auto& file : externals.files)
    files.push_back(readable(file));
  for (const auto& name : externals.libraries)
    if (std::find(included_libraries.begin(), included_libraries.end(), name) == included_libraries.end())
      files.push_back(find_library(name, externals.folders));
  return files;
}

Path library_header() { return runtime_file("devs_sim.h"); }

Linked link_simulator(const std::vector<std::string>& objects, const Options& options) {
  const host::ScratchFolder scratch;
  Arguments inputs;
  for (const std::string& object : objects)
    host::write_file(inputs.emplace_back(scratch.path() / fmt::format("model{}.o", inputs.size())), object);
  const Path output = scratch.path() / "simulator";

  Linked linked;
  if (run_lld(link_line(inputs, output, options), linked.log))
    linked.image = host::read_file(output);
  else
    linked.undefined = undefined_symbols(linked.log);
  return linked;
}

} // namespace devsc::link
