#pragma once

// Those who decide, in place of a model's own code, what it draws or how its times compare.

#include <cstdint>
#include <optional>

namespace devs {

struct Context;
struct Distribution;

/// Is asked about each draw but those of a constant and an exponential, on the thread that runs the component.
class DrawSource {
public:
  /// The word that takes the place of the random one, if any.
  virtual std::optional<std::uint64_t> outcome(const Context& context, const Distribution& distribution) = 0;

protected:
  ~DrawSource() = default;
};

/// Answers the questions that `devsc verify` has written into a program. No simulator asks any.
class Oracle {
public:
  virtual std::int64_t answer(const Context& context, std::int64_t question, std::int64_t a, std::int64_t b) = 0;

protected:
  ~Oracle() = default;
};

} // namespace devs
