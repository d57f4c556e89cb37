#include "link/link.h"

#include "link/libraries.h"
#include "link/lld.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <fmt/core.h>

namespace devsc::link {
namespace {

using host::Path;
using Arguments = std::vector<std::string>;

/// Every simulator has these, so naming one does not make it dynamic.
constexpr std::array<std::string_view, 6> included_libraries{"c", "m", "dl", "pthread", "rt", "stdc++"};

bool is_shared(const Path& path) {
  const std::string name = path.filename();
  const auto suffix = name.rfind(".so");
  return suffix != std::string::npos && name.find_first_not_of(".0123456789", suffix + 3) == std::string::npos;
}

void append(Arguments& arguments, const Arguments& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
}

enum class Form : std::uint8_t { StaticProgram, DynamicProgram, Library };

/// What comes before the objects.
Arguments opening(Form form, const Options& options) {
  if (form == Form::StaticProgram)
    return {"-static", static_file("crt1.o"), static_file("crti.o"), static_file("crtbeginT.o")};
  if (form == Form::DynamicProgram)
    return {"-dynamic-linker", DEVS_DYNAMIC_LINKER, static_file("crt1.o"), static_file("crti.o"),
            static_file("crtbegin.o")};
  // All but the C interface is hidden, the C++ library too, so that it cannot clash with the host or another model.
  Arguments arguments{"-shared", "--soname=" + options.library_name.value_or(""), "--no-undefined", "-Bsymbolic"};
  append(arguments, {"--version-script", runtime_file("exports.map"), static_file("crti.o"), static_file("crtbeginS.o"),
                     "--whole-archive", runtime_file("libdevs_embed.a"), "--no-whole-archive"});
  return arguments;
}

/// The C++ and C libraries, and what comes after them.
Arguments closing(Form form) {
  Arguments arguments{static_file("libstdc++.a")};
  const Arguments gcc{static_file("libgcc.a"), static_file("libgcc_eh.a")};
  if (form == Form::StaticProgram) {
    append(arguments, {static_file("libm.a"), static_file("libmvec.a")});
    append(arguments, gcc);
    append(arguments, {static_file("libc.a")});
  } else {
    append(arguments, {glibc_file("libm.so.6")});
    append(arguments, gcc);
    append(arguments, {glibc_file("libc.so.6"), static_file("libc_nonshared.a"), "--as-needed",
                       glibc_file("libmvec.so.1"), DEVS_DYNAMIC_LINKER});
  }
  append(arguments, {static_file(form == Form::Library ? "crtendS.o" : "crtend.o"), static_file("crtn.o")});
  return arguments;
}

std::vector<Path> external_files(const Options& options) {
  auto files = resolve(options.externals);
  if (options.mpi) // the archive's `main` comes before the ordinary one
    files.insert(files.end(), {runtime_file("libdevs_mpi.a"), find_mpi(options.externals.folders)});
  for (Path& file : files) // so that the linker cannot take one for an option, and for -rpath
    file = std::filesystem::absolute(file);
  return files;
}

Arguments link_line(Form form, const std::vector<Path>& inputs, const Path& output, const Options& options) {
  // Threads cost more than they save on a link this small.
  Arguments arguments{"-o", output, "--gc-sections", "--eh-frame-hdr", "--threads=1", "-O0", "--error-limit=0"};
  if (!options.debug_info)
    arguments.emplace_back("--strip-debug");
  for (const auto& folder : system_folders()) // for the names in linker scripts
    arguments.push_back("-L" + folder.string());
  for (const auto& file : inputs) // at run time, shared libraries are found where the linker found them
    if (is_shared(file))
      append(arguments, {"-rpath", file.parent_path()});

  append(arguments, opening(form, options));
  arguments.insert(arguments.end(), inputs.begin(), inputs.end());
  append(arguments, {runtime_file("libdevs_runner.a"), runtime_file("libdevs_core.a"), runtime_file("libdevs_base.a")});
  append(arguments, closing(form));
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
  std::vector<Path> inputs;
  for (const std::string& object : objects)
    host::write_file(inputs.emplace_back(scratch.path() / fmt::format("model{}.o", inputs.size())), object);
  const auto externals = external_files(options);
  inputs.insert(inputs.end(), externals.begin(), externals.end());
  const Path output = scratch.path() / "simulator";

  const auto link_as = [&](Form form) {
    Linked linked;
    if (run_lld(link_line(form, inputs, output, options), linked.log))
      linked.image = host::read_file(output);
    else
      linked.undefined = undefined_symbols(linked.log);
    return linked;
  };
  if (options.library_name)
    return link_as(Form::Library);
  if (std::none_of(externals.begin(), externals.end(), is_shared))
    if (Linked linked = link_as(Form::StaticProgram); linked.undefined.empty())
      return linked;
  // This machine's glibc may be newer than the one that devsc carries. Its headers then turn even `strtol` into a call
  // that the older one lacks.
  return link_as(Form::DynamicProgram);
}

} // namespace devsc::link
