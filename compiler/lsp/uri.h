#pragma once

#include "host/files.h"

namespace devsc::lsp {

/// The file that a URI names. A buffer that is no file, such as `untitled:1`, gets a path of its own that is no file's.
host::Path path_of_uri(std::string_view uri);

std::string uri_of_path(const host::Path& path);

} // namespace devsc::lsp
