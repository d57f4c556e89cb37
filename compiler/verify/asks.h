#pragma once

#include "source/span.h"

#include <cstdint>

namespace devsc::verify {

/// A place at which the program that is searched asks its oracle, with two operands a and b.
struct Ask {
  enum class Kind : std::uint8_t {
    Draw,     ///< from the distribution a
    IdleDraw, ///< the same, where nothing depends on the outcome
    Now,
    Add,
    Subtract,
    Min,
    Max,
    LessEqual,
    Equal,
    Number,   ///< the time a as a number of ticks
    Zeroed,   ///< 0 if the time a is that, and else a
    Key,      ///< the time a, in a form that orders itself among the component's other keys
    Lifespan, ///< a, as the result of `ta`
    Refuse,
  };

  Kind kind;
  source::Span span;
};

} // namespace devsc::verify
