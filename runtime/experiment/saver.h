#pragma once

#include "experiment/plan.h"
#include "files/console.h"
#include "files/output_file.h"

#include <chrono>
#include <functional>

namespace devs {

/// Writes the snapshots of a plan that has `--save`. If one cannot be written it says so, and the work goes on.
class Saver {
public:
  /// Gives the frames of any number of pieces, one piece after another.
  using Pieces = std::function<void(const ByteSink& frames)>;

  /// Throws BadInput if the file could not be written, so that no work is done in vain.
  Saver(const Plan& plan, Console& console);

  /// So that no snapshot is ahead of the rows in the output, which may be null.
  void flush_first(OutputFile* output) { output_ = output; }
  /// By `--save-every`.
  bool is_due() const { return plan_.save_every && Clock::now() - latest_ >= *plan_.save_every; }
  /// The latest time that it tried.
  bool has_failed() const { return has_failed_; }

  /// Every step up to the time has been taken.
  void save_run(Time time, const Pieces& pieces);
  void save_experiment(const Pieces& results);

private:
  using Clock = std::chrono::steady_clock;

  SnapshotHeader header() const;
  void save(const SnapshotHeader& header, Time inputs_after, const Pieces& pieces);
  void tell_failure(const std::string& cause);

  const Plan& plan_;
  std::string path_;
  Console& console_;
  OutputFile* output_ = nullptr;
  Clock::time_point latest_ = Clock::now();
  bool has_failed_ = false;
};

} // namespace devs
