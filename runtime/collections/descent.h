#pragma once

#include <cstddef>
#include <cstdint>

namespace devs {

/// The lowest address of this thread's stack that recursion may reach, leaving room to report a fault. Null if the
/// caller runs on another stack, such as a coroutine's.
const std::byte* find_stack_floor();

/// Counts how deep a walk of a value has gone. A struct can hold a list of itself, so only the data bounds that.
class Descent {
public:
  /// One collection deeper. Throws LimitReached past limits::value_depth, or at the end of the stack.
  class Level {
  public:
    explicit Level(Descent& descent) : descent_(descent) {
      if (++descent.depth_ > shallow) [[unlikely]]
        descent.check();
    }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --descent_.depth_; }

  private:
    Descent& descent_;
  };

private:
  static constexpr std::uint32_t shallow = 32;

  void check();

  std::uint32_t depth_ = 0;
  const std::byte* stack_floor_ = nullptr;
};

} // namespace devs
