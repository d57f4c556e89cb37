#pragma once

// The shape of a distribution's text, before its numbers have types.

#include "segment/text_cursor.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace devs {

struct DistributionTerm {
  enum class Shape : std::uint8_t { Scalar, List, Call };

  Shape shape = Shape::Scalar;
  std::string_view text;  ///< all of it, without a label
  std::string_view name;  ///< of a call, which `a + b` is too
  std::string_view label; ///< of a named argument
  std::vector<DistributionTerm> parts;
};

/// Takes a sum of products of scalars, calls and bracketed sums. Throws BadInput.
DistributionTerm parse_distribution(TextCursor& cursor);

} // namespace devs
