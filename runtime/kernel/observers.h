#pragma once

#include "kernel/kept_sums.h"
#include "kernel/network.h"
#include "kernel/readers.h"

#include <array>
#include <cstdint>
#include <span>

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

  void note_read(const Component& component) {
    if (first_read_count_ < first_read_.size())
      first_read_[first_read_count_++] = &component;
    readers_.note_read(sums_.reader(), component.id);
  }
  /// Runs code of an observer that keeps no sum, and puts nothing in doubt for what it reads.
  void ignore_reads(const auto& code) {
    if (ignored_reader_ == none)
      ignored_reader_ = readers_.add(ignored_, 0);
    sums_.begin(ignored_reader_);
    code();
    first_read_count_ = 0;
  }
  KeptSums& sums() { return sums_; }
  /// After a fault in an observer, the first few components that it read. Otherwise none.
  std::span<const Component* const> take_first_read();

private:
  void evaluate(Context& context, std::uint32_t number);

  const Network& network_;
  Readers readers_; ///< the observers come first
  Readers::Set all_{.user = none};
  Readers::Set ignored_{.user = none};
  std::uint32_t ignored_reader_ = none;
  KeptSums sums_{readers_};
  std::array<const Component*, 8> first_read_{};
  std::size_t first_read_count_ = 0;
};

} // namespace devs
