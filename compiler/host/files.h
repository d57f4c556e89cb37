#pragma once

#include "host/failure.h"

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace devsc::host {

using Path = std::filesystem::path;

inline constexpr std::size_t megabyte = std::size_t{1} << 20;

/// The bytes of a file or pipe. Throws Failure, also if there are more than `limit`.
std::string read_file(const Path& path, std::size_t limit = 1024 * megabyte);

enum class FileKind : bool { Data, Program };

/// Replaces a file in one step, so that a failure leaves the old one as it was. A link is written through, a device or
/// pipe is written to, and existing data keeps its permissions. Throws Failure.
void write_file(const Path& path, std::string_view bytes, FileKind kind = FileKind::Data);

/// Whether both exist and are one file, by any spelling or link.
bool same_file(const Path& a, const Path& b);

/// Each path that is a file, and the .devs files below each that is a folder, in order of name. Throws Failure.
std::vector<Path> find_sources(std::span<const std::string> paths);

/// A new private folder in the system's temporary one, removed with all that it holds.
class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const Path& path() const { return path_; }

private:
  Path path_;
};

} // namespace devsc::host
