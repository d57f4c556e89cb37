#pragma once

#include "devs/arithmetic.h"

#include <cstdint>
#include <vector>

namespace devs {

struct Letter;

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

  // For snapshots.

  /// In no order, and with those whose coupling has been deleted.
  virtual std::vector<const Letter*> letters() const = 0;
  /// Takes over the lineage. Gives where the contents go, which are zero bytes.
  virtual void* post_again(const Letter& letter) = 0;
  /// How many have been posted in the present instant.
  virtual std::uint32_t& posted_now() = 0;
};

} // namespace devs
