#pragma once

#include "golden/suite.h"

#include <cstdint>
#include <string>

namespace devsc::golden {

struct Verdict {
  enum class Kind : std::uint8_t { NoTest, Passed, Failed };
  Kind kind = Kind::NoTest;
  std::string report; ///< whole lines, or nothing
};

/// Compiles and runs one file as its directives say.
Verdict judge(const host::Path& file, const Settings& settings);

} // namespace devsc::golden
