#pragma once

#include "verify/peers.h"

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

namespace devsc::verify {

/// Lets one vertex stand for all that differ from it by a permutation of some peers. A simulator has peers send in the
/// order of their indices, which a permutation changes, so every order is tried. A search therefore covers every run,
/// and perhaps more: it can prove a network safe, but what it finds may be no violation.
class Symmetry {
public:
  /// Is thrown if the search had better do without.
  struct Useless {};

  /// A place that another becomes.
  struct Arrangement {
    PlaceId place = no_id;
    std::vector<std::uint32_t> clocks; ///< what each clock, from 0 on, was in the other
  };

  /// The machine must note senders.
  Symmetry(Machine& machine, Budget& budget, Peers peers)
      : machine_(machine), budget_(budget), peers_(std::move(peers)) {}

  /// The place in which the `expired` clocks' components are due, once for each order of its senders that can matter.
  std::vector<Arrangement> orders_of_senders(PlaceId place, std::span<const std::uint32_t> expired, const Zone& moment);
  /// With the peers in the order of their states.
  const Arrangement& sorted(PlaceId place);
  /// Puts the peers whose states are alike in the order of their clocks.
  void sort_clocks(PlaceId place, Zone& zone);
  /// For every permutation of the place.
  bool may_end_instant(PlaceId place);

private:
  using Slots = std::vector<Machine::Slot>;
  using Order = std::vector<std::uint32_t>; ///< which peer comes to each position

  /// A local state, as a shape and the values in its holes.
  struct Parts {
    std::uint32_t shape = no_id;
    Stencil stencil;
    std::uint32_t observed = 0; ///< stands for what invariants read of it
  };

  /// Clocks that may be permuted at will.
  struct Run {
    std::uint32_t first, count;
  };

  const Parts& parts_of(std::uint32_t local);
  std::uint32_t peer_named(std::int64_t name) const;
  Machine::Slot relabel(Machine::Slot slot, std::uint32_t component, const Order& positions);
  Slots permute(std::span<const Machine::Slot> slots, const Order& order);
  Arrangement arrange(std::span<const Machine::Slot> slots, const Order& order,
                      const std::vector<std::uint32_t>& clocks);
  std::vector<std::uint32_t> clocks_by_component(std::span<const Machine::Slot> slots) const;
  bool are_alike(std::span<const Machine::Slot> slots, std::uint32_t a, std::uint32_t b);
  Order identity() const;
  const std::vector<Run>& runs_of(PlaceId place);

  Machine& machine_;
  Budget& budget_;
  Peers peers_;
  std::deque<Parts> parts_; ///< by local state
  Interner<char> shapes_, observations_;
  Interner<std::int64_t> labellings_;
  std::vector<std::uint32_t> labelled_; ///< beside those: the local state
  Interner<std::uint32_t> tested_;      ///< what invariants can see of a place, sorted
  std::deque<Arrangement> sorted_;      ///< by place
  std::deque<std::optional<std::vector<Run>>> runs_;
  std::vector<std::int64_t> key_;
  std::vector<std::uint32_t> origins_;
  std::vector<double> leads_;
  Zone unsorted_;
};

} // namespace devsc::verify
