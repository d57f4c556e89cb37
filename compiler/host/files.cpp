#include "host/files.h"

#include "base/descriptor.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/random.h>
#include <sys/stat.h>

namespace devsc::host {
namespace {

namespace fs = std::filesystem;

Failure cannot(std::string_view verb, const Path& path, int error) {
  return {fmt::format("cannot {} {}", verb, path.string()), error};
}

Path unused_name_beside(const Path& path) {
  unsigned long long noise = 0;
  getentropy(&noise, sizeof noise);
  return path.parent_path() / fmt::format(".devsc-{:x}", noise);
}

} // namespace

std::string read_file(const Path& path, std::size_t limit) {
  const devs::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open())
    throw cannot("read", path, errno);
  std::string bytes;
  std::array<char, 1 << 16> block;
  while (const auto count = read(file.number(), block.data(), block.size())) {
    if (count < 0)
      throw cannot("read", path, errno);
    bytes.append(block.data(), static_cast<std::size_t>(count));
    if (bytes.size() > limit)
      throw Failure(fmt::format("cannot read {}: it is larger than {} MB", path.string(), limit / megabyte));
  }
  return bytes;
}

void write_file(const Path& path, std::string_view bytes, FileKind kind) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    const devs::Descriptor device(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!device.is_open() || !device.write(bytes))
      throw cannot("write", path, errno);
    return;
  }

  const Path target = exists ? fs::canonical(path) : path;
  const Path draft = unused_name_beside(target);
  const mode_t mode = kind == FileKind::Program ? 0777 : 0666;
  devs::Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!file.is_open())
    throw cannot("write", path, errno);
  if (exists && kind == FileKind::Data)
    fchmod(file.number(), old.st_mode & 0777);
  if (!file.write(bytes) || !file.close() || std::rename(draft.c_str(), target.c_str()) != 0) {
    const int error = errno;
    unlink(draft.c_str());
    throw cannot("write", path, error);
  }
}

bool same_file(const Path& a, const Path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

std::vector<Path> find_sources(std::span<const std::string> paths) {
  std::vector<Path> found;
  for (const Path path : paths) {
    std::error_code error;
    const bool is_folder = fs::is_directory(path, error);
    if (error)
      throw cannot("read", path, error.value());
    if (!is_folder) {
      found.push_back(path);
      continue;
    }
    const auto first = std::ssize(found);
    for (const auto& entry : fs::recursive_directory_iterator(path))
      if (entry.path().extension() == ".devs" && entry.is_regular_file())
        found.push_back(entry.path());
    std::sort(found.begin() + first, found.end());
  }
  return found;
}

ScratchFolder::ScratchFolder() {
  std::error_code error;
  const Path parent = fs::temp_directory_path(error);
  if (error)
    throw Failure("cannot use the temporary folder that TMPDIR names", error.value());
  std::string name = fs::absolute(parent / "devsc-XXXXXX");
  if (mkdtemp(name.data()) == nullptr)
    throw cannot("make a folder in", parent, errno);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

} // namespace devsc::host
