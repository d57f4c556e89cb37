#include "host/loader.h"

#include "host/layout.h"
#include "source/suggest.h"

#include <algorithm>
#include <fmt/core.h>

namespace devsc::host {
namespace {

/// Far above what the parser accepts: this only ends the reading of an endless file.
constexpr std::size_t max_source_bytes = 64 * megabyte;

/// Without `.` and `..`, unless a link on the way makes that another file.
Path tidy(const Path& path) {
  Path normal = path.lexically_normal();
  return real_path(normal) == real_path(path) ? normal : path;
}

std::string help_for_path(const Path& written, const Path& path) {
  const auto near = source::closest_name(written.stem().string(), modules_in(path.parent_path()));
  if (near && *near + ".devs" != written.filename())
    return fmt::format("did you mean \"{}.devs\"?", (written.parent_path() / *near).string());
  return "the path is relative to the importing file";
}

std::string help_for_library(const std::string& name, const Path& importer_folder) {
  const auto neighbours = modules_in(importer_folder);
  if (std::binary_search(neighbours.begin(), neighbours.end(), name))
    return fmt::format("for the file beside this one, write `import \"{}.devs\";`", name);
  const auto libraries = modules_in(standard_library_folder());
  if (const auto near = source::closest_name(name, libraries))
    return fmt::format("did you mean `{}`?", *near);
  return fmt::format("its modules are the files in {}", standard_library_folder().string());
}

} // namespace

Path real_path(const Path& path) {
  std::error_code error;
  Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : real;
}

std::vector<std::string> modules_in(const Path& folder) {
  std::vector<std::string> names;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, unreadable))
    if (entry.path().extension() == ".devs")
      names.push_back(entry.path().stem());
  std::sort(names.begin(), names.end());
  return names;
}

std::string read_source(const Path& path) { return read_file(path, max_source_bytes); }

source::FileId FileLoader::load(const Path& path) {
  const Path identity = real_path(path);
  if (const auto known = loaded_.find(identity); known != loaded_.end())
    return known->second;
  return loaded_[identity] = sources_.add(path, reader_(path));
}

std::variant<source::FileId, source::LoadFailure> FileLoader::operator()(const source::ImportRequest& request) {
  const Path folder = Path(sources_.file(request.importer).name()).parent_path();
  const Path path =
      request.is_path ? tidy(folder / request.target) : standard_library_folder() / (request.target + ".devs");
  std::error_code missing;
  const auto status = std::filesystem::status(path, missing);
  if (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status))
    return source::LoadFailure{"it is not an ordinary file", "name a .devs file"};
  try {
    return load(path);
  } catch (const Failure& failure) {
    if (request.is_path)
      return source::LoadFailure{failure.what(), help_for_path(request.target, path)};
    return source::LoadFailure{"the standard library has no such module", help_for_library(request.target, folder)};
  }
}

} // namespace devsc::host
