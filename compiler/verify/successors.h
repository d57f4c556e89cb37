#pragma once

#include "verify/moves.h"
#include "verify/zone.h"

#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <vector>

namespace devsc::verify {

/// The situations in which a network can be just after a step. If nothing is due, the zone also holds every later
/// moment up to the next time-out.
struct Vertex {
  PlaceId place = 0;
  std::uint32_t inputs_taken = 0; ///< in this instant, under a classic top
  bool waits = false;             ///< for an answer; the zone then ends with a clock for the time since the request
  bool is_start = false;          ///< no step has been taken, so that one with inputs can come at once
  Zone zone;
};

/// One step of the simulator.
struct Edge {
  enum class Delay : std::uint8_t { None, Any, Positive };

  Delay delay;                            ///< since the step before
  std::span<const std::uint32_t> expired; ///< the clocks that have just run out
  const Zone& moment;                     ///< the clocks as the step begins
  const Zone& allowed;                    ///< the part of that in which it can be taken, with its new variables
  const Move& move;
  const Vertex& target; ///< unless the move is illegal
};

/// Which bound on the time to an answer is sought. A zone forgets the other, so that more zones include each other.
enum class Sought : std::uint8_t { Least, Most };

/// The edges of the zone graph.
class Successors {
public:
  using Visit = std::function<void(const Edge&)>;

  Successors(System& system, Moves& moves, Sought sought = Sought::Most)
      : system_(system), moves_(moves), sought_(sought) {}

  std::vector<Vertex> starts();
  /// `visit` may not call this again.
  void for_each(const Vertex& source, const Visit& visit);

private:
  void split(std::uint32_t clock, std::size_t depth);
  void take_moves(const Zone& moment, Edge::Delay delay, bool takes_inputs, std::uint32_t inputs_taken);
  void arrive(const Zone& moment, const Move& move, std::uint32_t inputs_taken);

  System& system_;
  Moves& moves_;
  Sought sought_;

  const Vertex* source_ = nullptr;
  const Visit* visit_ = nullptr;
  Timers timers_, target_timers_;
  std::deque<Zone> parts_{1}; ///< a stack, whose zones keep their storage
  std::vector<std::uint32_t> expired_, origins_;
  Vertex target_;
};

} // namespace devsc::verify
