#pragma once

#include "base/descriptor.h"

#include <string>
#include <string_view>

namespace devs {

/// The next contents of a file, which take its place in one step once they are on the disk. Until then they are in
/// `FILE.part`, which only a process that is killed leaves behind. Throws BadInput.
class Replacement {
public:
  /// A link is written through.
  explicit Replacement(const std::string& path);
  ~Replacement();

  void write(std::string_view bytes);
  void commit();

private:
  std::string name_, target_, draft_;
  Descriptor descriptor_;
};

} // namespace devs
