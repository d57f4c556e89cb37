#pragma once

#include "files/output_file.h"

#include <cstdio>
#include <memory>
#include <string>

namespace devs {

/// Text that waits in a temporary file, because what must come before it is not known yet. Throws BadInput rather than
/// lose any.
class Spool {
public:
  Spool();

  /// Append to this, then call `appended`.
  std::string& buffer() { return buffer_; }
  void appended();
  void copy_to(OutputFile& output);

private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::string buffer_;
};

} // namespace devs
