#pragma once

#include "devs/arithmetic.h"

#include <string>

namespace devs {

/// Letters that go from one part of a split run to another.
struct Mail {
  std::string bytes; ///< any part of the same program can read them
  Time earliest = infinity;
};

} // namespace devs
