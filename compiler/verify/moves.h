#pragma once

#include "verify/system.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace devsc::verify {

/// What the events of one step do to a wait for the answer.
struct Hearing {
  bool waits : 1 = false;    ///< after the step
  bool answered : 1 = false; ///< the wait that was on before the step
  bool instant : 1 = false;  ///< a wait began and ended within the step
};

/// One step of the simulator, apart from when it is taken.
struct Move {
  PlaceId target;                  ///< `no_id` for the illegal state
  std::uint32_t origins;           ///< for `Moves::origins`
  std::uint32_t bag;               ///< the first that has this effect
  std::array<Hearing, 2> hearings; ///< by whether a wait is on before
};

/// Remembers the steps from each place, since many zones share them.
class Moves {
public:
  /// The question may be null.
  Moves(System& system, const Question* question) : system_(system), question_(question) {}

  /// The steps with different effects, when the `expired` clocks have just run out, up to the first that is illegal.
  /// Inputs that change nothing are left out. The result is good until the next call.
  std::span<const Move> from(PlaceId place, std::span<const std::uint32_t> expired, bool any_due, bool takes_inputs);

  /// See `Machine::origins`.
  std::span<const std::uint32_t> origins(const Move& move) const { return origins_[move.origins]; }

private:
  void find_moves(PlaceId place, std::span<const std::uint32_t> expired, bool any_due, bool takes_inputs);
  Move take_step(PlaceId place, std::span<const std::uint32_t> expired, std::uint32_t bag);
  void hear(bool is_output, const devs::Message& message, Move& move) const;
  bool changes_nothing(PlaceId place, const Move& move) const;

  System& system_;
  const Question* question_;
  Interner<std::uint32_t> situations_, origins_, effects_;
  std::vector<std::size_t> starts_{0}; ///< of each situation's moves
  std::vector<Move> moves_;
  std::vector<std::uint32_t> key_;
  std::vector<devs::Message> inputs_;
};

} // namespace devsc::verify
