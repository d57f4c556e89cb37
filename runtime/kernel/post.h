#pragma once

#include "devs/arithmetic.h"

namespace devs {

/// The *letters*, which are the messages on their way through couplings with `after`, as the kernel sees them.
/// runtime/delays has the code, which only a program with such a coupling links.
class Post {
public:
  Post() = default;
  Post(const Post&) = delete;
  Post& operator=(const Post&) = delete;
  virtual ~Post() = default;

  /// When the next letter arrives, if that is no later than `horizon`; else some time after that, or `infinity`.
  virtual Time next_arrival(Time horizon) = 0;
  /// After `next_arrival` has given the present time: routes those letters on, in their order.
  virtual void deliver() = 0;
};

} // namespace devs
