#pragma once

#include "host/files.h"
#include "source/import.h"
#include "source/source_set.h"

#include <functional>
#include <map>
#include <variant>

namespace devsc::host {

/// The one name of a file, with links followed. The file need not exist.
Path real_path(const Path& path);

/// The names of the .devs files in a folder, without the extension.
std::vector<std::string> modules_in(const Path& folder);

/// Reads a source file. Throws Failure.
std::string read_source(const Path& path);

/// Brings files and their imports into a SourceSet, each once however it is spelt. A file's name there is its path.
class FileLoader {
public:
  /// Gives the text of a file or throws Failure. An editor's reader answers with its unsaved buffers.
  using Reader = std::function<std::string(const Path&)>;

  explicit FileLoader(source::SourceSet& sources, Reader reader = read_source)
      : sources_(sources), reader_(std::move(reader)) {}

  /// Throws Failure.
  source::FileId load(const Path& path);

  /// Serves as a source::Loader, through `std::ref`.
  std::variant<source::FileId, source::LoadFailure> operator()(const source::ImportRequest& request);

private:
  source::SourceSet& sources_;
  Reader reader_;
  std::map<Path, source::FileId> loaded_; ///< by real path
};

} // namespace devsc::host
