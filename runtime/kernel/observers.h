#pragma once

#include "kernel/kept_sums.h"
#include "kernel/network.h"
#include "kernel/readers.h"

#include <cstdint>
#include <vector>

namespace devs {

/// Evaluates the *observers*, which are the invariants and watches of coupled models. What one gives can change only
/// when a component that it has ever read takes a transition, so only then is it evaluated again.
class Observers {
public:
  explicit Observers(const Network& network);
  Observers(const Observers&) = delete;
  Observers& operator=(const Observers&) = delete;

  void doubt_all();
  void doubt_readers_of(const Component& changed) { readers_.doubt_readers_of(changed.id); }
  bool any_in_doubt() const { return !all_.in_doubt.empty(); }

  /// Those in doubt, in the network's order.
  void evaluate(Context& context);

  void note_read(const Component& component);
  KeptSums& sums() { return sums_; }
  /// After a fault in an observer, the first few components that it read. Otherwise none.
  std::vector<const Component*> take_first_read();

private:
  void evaluate(Context& context, std::uint32_t number);

  const Network& network_;
  Readers readers_; ///< the observers come first
  Readers::Set all_{.user = none};
  KeptSums sums_{readers_};
  std::vector<const Component*> first_read_;
};

} // namespace devs
