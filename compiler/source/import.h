#pragma once

#include "source/span.h"

#include <functional>
#include <string>
#include <variant>

namespace devsc::source {

struct ImportRequest {
  FileId importer{};
  std::string target; ///< a path relative to the importing file, or the name of a standard library
  bool is_path = false;
};

struct LoadFailure {
  std::string reason; ///< follows "cannot import `target`: "
  std::string help;
};

/// Finds an import and adds it to the SourceSet. However a file is spelt, the main file too, it must get one id.
using Loader = std::function<std::variant<FileId, LoadFailure>(const ImportRequest&)>;

} // namespace devsc::source
