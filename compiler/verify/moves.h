#pragma once

#include "verify/system.h"

#include <array>
#include <cstdint>
#include <deque>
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
  std::uint32_t bag, choices;      ///< the first that have this effect
  std::uint32_t timing = no_id;    ///< for `Moves::timing`
  std::array<Hearing, 2> hearings; ///< by whether a wait is on before
};

/// Finds the steps from a place. It remembers those that do not depend on the moment, since many zones share them.
class Moves {
public:
  /// Of a move that depends on the moment; see `Machine::zone` and `Course`.
  struct Timing {
    Zone zone;
    std::vector<Time> shifts;
  };

  struct Situation {
    PlaceId place;
    std::span<const std::uint32_t> expired; ///< the clocks that have just run out
    const Zone& moment;
    bool any_due, takes_inputs;
  };

  /// The question may be null.
  Moves(System& system, const Question* question) : system_(system), question_(question) {}

  /// The steps with different effects, up to the first that is illegal. Inputs that change nothing are left out. The
  /// result is good until the next call.
  std::span<const Move> from(const Situation& situation);

  /// See `Course::origins`.
  std::span<const std::uint32_t> origins(const Move& move) const { return origins_[move.origins]; }
  /// Null if the move does not depend on the moment.
  const Timing* timing(const Move& move) const { return move.timing == no_id ? nullptr : &timings_[move.timing]; }

  /// Has the machine take the step again.
  void repeat(PlaceId place, std::span<const std::uint32_t> expired, const Zone& moment, const Move& move,
              const Machine::OutputHandler& on_output);

private:
  struct Remembered {
    std::size_t first = 0;
    std::uint32_t count = no_id;
  };

  bool find_moves(const Situation& situation, const Symmetry::Arrangement* arrangement);
  Move take_step(const Situation& situation, std::uint32_t bag);
  void add(Move move, const Symmetry::Arrangement* arrangement);
  void hear(bool is_output, const devs::Message& message, Move& move) const;
  bool changes_nothing(PlaceId place, const Move& move) const;

  System& system_;
  const Question* question_;
  Interner<std::uint32_t> situations_, origins_, choices_, effects_;
  std::vector<Remembered> remembered_; ///< by situation
  std::vector<Move> moves_, found_;
  std::deque<Timing> timings_; ///< they keep their storage
  std::uint32_t timing_count_ = 0;
  bool is_timed_ = false;
  std::vector<std::uint32_t> key_;
  std::vector<devs::Message> inputs_;
};

} // namespace devsc::verify
