#pragma once

#include "kernel/kept_sums.h"
#include "kernel/network.h"
#include "kernel/readers.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace devs {

/// Evaluates the *observers*, which are the invariants and watches of coupled models. What one gives can change only
/// when a component or family that it has ever read changes, so only then is it evaluated again.
class Observers {
public:
  static constexpr std::size_t most_first_read = 8;

  Observers() = default;
  Observers(const Observers&) = delete;
  Observers& operator=(const Observers&) = delete;

  /// Gives a number for `remove`. It is in doubt at once.
  std::uint32_t add(const Observer& observer);
  void remove(std::uint32_t number);
  /// For the ids and the numbers of families below these.
  void make_room(std::uint32_t ids, std::size_t families);

  void doubt_all();
  void doubt_readers_of(const Component& changed) { readers_.doubt_readers_of(by_component_[changed.id]); }
  void doubt_readers_of_family(std::uint32_t family) { readers_.doubt_readers_of(by_family_[family]); }
  /// For those that are deleted.
  void forget(const Component& component) { forget(by_component_[component.id]); }
  void forget_family(std::uint32_t family) { forget(by_family_[family]); }
  bool any_in_doubt() const { return !all_.in_doubt.empty(); }

  /// Those in doubt: the fixed ones as they were added, and then each member's, in component order.
  void evaluate(Context& context);
  /// The one that is being evaluated.
  const Observer& current() const { return *current_; }

  void note_read(const Component& component) {
    if (first_read_count_ < first_read_.size())
      first_read_[first_read_count_++] = &component;
    readers_.note_read(sums_.reader(), by_component_[component.id]);
  }
  void note_read_of_family(std::uint32_t family) { readers_.note_read(sums_.reader(), by_family_[family]); }
  /// Runs code of an observer that keeps no sum, and puts nothing in doubt for what it reads.
  void ignore_reads(const auto& code) {
    if (ignored_reader_ == none)
      ignored_reader_ = readers_.add(ignored_, 0);
    sums_.begin(ignored_reader_, 0);
    code();
    first_read_count_ = 0;
  }
  KeptSums& sums() { return sums_; }
  /// After a fault in an observer, the first few components that it read. Otherwise none.
  std::span<const Component* const> take_first_read();

private:
  struct Entry {
    Observer observer; ///< with nothing to evaluate, once it is removed
    std::uint32_t reader;
    std::uint64_t serial; ///< how many were added before it
  };

  void forget(Readers::Reads& reads);
  void evaluate(Context& context, const Entry& entry);

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> free_entries_;
  std::uint64_t added_ = 0;
  const Observer* current_ = nullptr;
  Readers readers_; ///< the place of an observer is its number
  std::vector<Readers::Reads> by_component_, by_family_;
  Readers::Set all_{.user = none};
  Readers::Set ignored_{.user = none};
  std::uint32_t ignored_reader_ = none;
  KeptSums sums_{readers_};
  std::array<const Component*, most_first_read> first_read_{};
  std::size_t first_read_count_ = 0;
};

} // namespace devs
