#pragma once

#include "experiment/plan.h"
#include "experiment/saver.h"
#include "files/console.h"
#include "kernel/process_inspector.h"
#include "stats/collector.h"
#include "system/interrupt.h"

#include <chrono>
#include <functional>

namespace devs {

/// The user who started the runs.
struct Host {
  Console& console;
  const Interrupt& interrupt;
};

/// What `--summary` shows.
struct Totals {
  std::uint64_t atomics = 0;
  Counts counts;
  bool has_delays = false;
  double setup_seconds = 0, run_seconds = 0;

  Totals& operator+=(const Totals& other);
};

std::string summary_of(const Totals& totals, bool shows_methods, bool shows_steps = true);

struct RunResult {
  enum class Ending : std::uint8_t { Finished, Faulted, Interrupted };

  Ending ending = Ending::Finished;
  bool passed_last_tick = false;
  Time end = 0;
  Totals totals;
  std::string fault; ///< as it is reported
  RequestWarnings warnings;
  std::vector<Series> series; ///< none after a fault
};

/// One run of a plan, which shows its prints and progress to the host and heeds an interrupt.
class Run : private Listener {
public:
  using Status = Simulation::Status;
  /// Is asked many times a second whether the run should go on.
  using Attendant = std::function<bool()>;

  /// A part of a split run shows nothing, and heeds no interrupt: its listeners and its attendant do.
  Run(const Plan& plan, std::uint64_t index, Host host, std::vector<Listener*> listeners = {}, Part* part = nullptr);

  /// False after a fault.
  bool start();
  /// As `Simulation::run`; `Paused` means that it was cut short.
  Status advance(Time until, InputSource* inputs, const Attendant& attendant = [] { return true; });
  RunResult finish(Status status);
  /// For a part, given how the whole ended. It `is_final` if nothing is scheduled, and no input is to come.
  RunResult finish(Status status, Time end, bool is_final);
  /// For a part, when the whole has ended in a fault. It has no statistics.
  RunResult abandon() { return finish(Status::Faulted, simulation_.now(), false); }

  /// From now on `advance` saves whenever that is due, and ends no sooner than its instant.
  void save_with(Saver& saver) { saver_ = &saver; }
  /// After `advance`, unless that has met a fault.
  void save();
  /// Once `advance` has finished at that time.
  void write_piece(Time time, const ByteSink& frames);
  /// No snapshot can be of an earlier time.
  Time latest() const { return std::max(simulation_.now(), collector_ ? collector_->latest_horizon() : 0); }
  /// Every step up to it has been taken, once `advance` has finished.
  Time reached() const { return reached_; }

  Simulation& simulation() { return simulation_; }
  void mute() { is_muted_ = true; }

private:
  using Clock = std::chrono::steady_clock;

  Settings settings_with(std::vector<Listener*> listeners);
  void printed(std::string_view line) override;
  /// As `Simulation::run`, but pauses at each horizon of the statistics too.
  Status run_to_horizon(Time until, InputSource* inputs);
  bool resume(const Snapshot& snapshot);
  Status complete_instant(InputSource* inputs);
  void report_progress(double done);
  RequestWarnings request_warnings(Time end, bool is_final);

  const Plan& plan_;
  std::uint64_t index_;
  Host host_;
  Part* part_;
  Clock::time_point created_ = Clock::now(), started_;
  ScriptedDraws draws_;
  Simulation simulation_;
  std::optional<Collector> collector_; ///< once the run has started
  Saver* saver_ = nullptr;
  Time reached_ = 0;
  bool is_within_step_ = false; ///< an interrupt has cut short a wait for input
  std::uint32_t atomics_ = 0;
  double done_ = 0;
  bool is_muted_ = false;
  bool has_inputs_left_ = false; ///< known only for a program with processes
};

Settings settings_of(const Plan& plan, std::uint64_t index);
/// For `Simulation::start`.
std::vector<const void*> arguments_of(const Plan& plan, std::uint64_t index);

/// A whole run, with the plan's inputs.
RunResult complete_run(const Plan& plan, std::uint64_t index, Host host, const Run::Attendant& attendant);

} // namespace devs
