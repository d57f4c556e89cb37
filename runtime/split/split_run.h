#pragma once

#include "experiment/splitter.h"
#include "split/lines.h"
#include "split/part_run.h"
#include "split/progress.h"
#include "split/workers.h"

#include <chrono>
#include <cstdint>
#include <exception>
#include <memory>
#include <vector>

namespace devs {

/// The parts of a split run that one rank has. Every rank makes the same calls.
///
/// The run goes in *rounds*. Let the floor be the earliest time at which any part has something to do. No letter that
/// is yet to be sent can reach another part before the floor and one window, so in a round every part runs up to that
/// time, side by side with the others. Then they trade their mail, and rank 0 shows the lines that are settled.
class SplitRun {
public:
  using Clock = std::chrono::steady_clock;

  SplitRun(const Splitter::Request& request, Partition partition, Clock::time_point created);

  /// False after a fault or a failure, as for the next.
  bool start();
  /// Runs every instant up to `until`; after an interrupt, up to the latest that any part had begun. If the plan
  /// saves, it does so on the way and at the end.
  bool advance(Time until);
  /// Throws what has failed in any rank, if this is rank 0.
  Splitter::Outcome finish();

private:
  struct Seat {
    std::shared_ptr<PartRun> part;
    std::vector<Mail> mail; ///< that it has not yet taken in
    Time floor = 0;         ///< counting that
    bool is_busy = false;
    Time waits_for = 0;           ///< it has made so many lines that it rests until the floor has come to this
    std::size_t recent_lines = 0; ///< since that was last set
  };

  unsigned rank_of(std::uint32_t part) const { return part * request_.ranks.size() / partition_->parts; }
  void save(Time time);
  std::vector<Seat> make_seats() const;
  void run_round(Time last);
  void take_turns(Time last);
  void judge_rounds(Clock::duration spent);
  /// Leaves `whole_` as all ranks see it.
  void trade();
  Progress collect(Seat& seat, std::vector<Line>& lines);
  void deliver(std::uint32_t part, Mail mail);
  template <class Work>
  void guard(Work work);
  std::string report();

  const Splitter::Request& request_;
  std::shared_ptr<const Partition> partition_;
  std::vector<Seat> seats_; ///< for consecutive parts
  Scribe scribe_;
  std::vector<std::string> parcels_; ///< for and from each rank
  Progress whole_;
  std::exception_ptr failure_;
  bool has_started_ = false;
  Time reached_ = 0; ///< as the last `advance` ended
  std::uint64_t windows_ = 0;
  double shown_progress_ = 0;
  Clock::time_point created_, started_, next_flush_;

  // Waking a thread costs more than a light round does, so those are taken on this one.
  bool uses_workers_ = true;
  std::uint32_t judged_rounds_ = 0;
  Clock::duration judged_time_{};
  Workers workers_;
};

} // namespace devs
