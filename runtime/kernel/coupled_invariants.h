#pragma once

#include "kernel/network.h"

#include <cstdint>
#include <vector>

namespace devs {

/// Checks the invariants of coupled models. One can become false only when a component that it has read takes a
/// transition, so only then is it checked again.
class CoupledInvariants {
public:
  explicit CoupledInvariants(Network& network);

  void doubt_all();
  void doubt_readers_of(const Component& changed) {
    for (const std::uint32_t invariant : readers_[changed.id])
      doubt(invariant);
  }
  bool any_in_doubt() const { return !in_doubt_.empty(); }

  /// Those in doubt, in the order of their declaration.
  void check(Context& context);

private:
  void doubt(std::uint32_t invariant) {
    if (!is_in_doubt_[invariant]) {
      is_in_doubt_[invariant] = true;
      in_doubt_.push_back(invariant);
    }
  }

  Network& network_;
  std::vector<std::vector<std::uint32_t>> readers_; ///< by component: the invariants that have ever read it, in order
  std::vector<std::uint32_t> in_doubt_;
  std::vector<bool> is_in_doubt_;
};

} // namespace devs
