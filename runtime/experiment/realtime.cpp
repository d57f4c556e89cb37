#include "experiment/realtime.h"

#include "base/bad_input.h"

#include <algorithm>
#include <deque>

namespace devs {
namespace {

/// The plan's inputs, and after those of the same instant the ones that came on standard input.
class LiveInputs : public InputSource {
public:
  explicit LiveInputs(const Segment& segment) : planned_(segment) {}

  void add(const Row& row, Value value) { arrived_.push_back({row, std::move(value)}); }

  Time next_time() override {
    return std::min(planned_.next_time(), arrived_.empty() ? infinity : arrived_.front().row.time);
  }

  Message take() override {
    if (planned_.next_time() == next_time())
      return planned_.take();
    taken_ = std::move(arrived_.front());
    arrived_.pop_front();
    return {.port = taken_->row.port, .index = taken_->row.index, .value = taken_->value.data()};
  }

private:
  struct Arrival {
    Row row;
    Value value;
  };

  SegmentInputs planned_;
  std::deque<Arrival> arrived_;
  std::optional<Arrival> taken_;
};

class Pacer {
public:
  Pacer(Run& run, const Plan& plan, Host host, double factor)
      : run_(run), plan_(plan), host_(host), lines_("-", &host.interrupt), conventions_(*plan.sources),
        reader_(plan.program, pool_, lines_, Ports::Inputs, conventions_), inputs_(plan.segment),
        ticks_per_wall_second_(factor * static_cast<double>(plan.program.ticks_per_second)), first_(run.reached()) {}

  Run::Status advance(OutputFile* output) {
    while (true) {
      const Run::Status status = run_.advance(reached_, &inputs_);
      if (output)
        output->flush();
      if (status != Run::Status::Finished || reached_ == plan_.until || !wait_for_next_instant())
        return run_.simulation().fault() ? Run::Status::Faulted : status;
    }
  }

private:
  using Clock = LineReader::Clock;
  using Seconds = std::chrono::duration<double>;

  /// False if there will be none.
  bool wait_for_next_instant() {
    while (true) {
      const Time event = std::min(run_.simulation().next_time(), inputs_.next_time());
      const Time next = std::min(event, plan_.until);
      if (!is_listening_ && (event == infinity || is_at_rest()))
        return false;
      const Clock::time_point deadline = wall_time_of(next);
      if (!is_listening_) {
        wait_until_readable(-1, deadline, &host_.interrupt);
      } else if (lines_.wait_for_line(deadline)) {
        take_line();
        // A flood of lines must not keep the model from running.
        if (Clock::now() < deadline || inputs_.next_time() < next)
          continue;
      }
      reached_ = next;
      return true;
    }
  }

  bool is_at_rest() {
    return plan_.until == infinity && inputs_.next_time() == infinity && run_.simulation().is_at_rest();
  }

  void take_line() {
    try {
      // After any instant that has run, so that the same inputs in a file would give the same outputs.
      const double ticks = ticks_as_real(first_) + (Seconds(Clock::now() - began_).count() * ticks_per_wall_second_);
      is_listening_ = reader_.next_arriving_at(std::max(round_to_tick(ticks).value, reached_ + 1));
      if (!reader_.value())
        return;
      check_row(run_.simulation(), reader_.row(), reader_.value()->data(), lines_.name());
      inputs_.add(reader_.row(), std::move(*reader_.value()));
    } catch (const BadInput& error) {
      if (isatty(STDIN_FILENO) == 0)
        throw;
      host_.console.warn(error.what()); // a slip of the fingers need not end the run
    }
  }

  Clock::time_point wall_time_of(Time time) const {
    constexpr double century = 3e9;
    const Seconds after(std::min((ticks_as_real(time) - ticks_as_real(first_)) / ticks_per_wall_second_, century));
    return began_ + std::chrono::ceil<Clock::duration>(after);
  }

  Run& run_;
  const Plan& plan_;
  Host host_;
  Pool pool_;
  LineReader lines_;
  Conventions conventions_;
  SegmentReader reader_;
  LiveInputs inputs_;
  double ticks_per_wall_second_;
  Clock::time_point began_ = Clock::now();
  Time first_, reached_ = first_;
  bool is_listening_ = true;
};

} // namespace

Run::Status advance_in_real_time(Run& run, const Plan& plan, Host host, double factor, OutputFile* output) {
  try {
    return Pacer(run, plan, host, factor).advance(output);
  } catch (const Interrupt::Raised&) {
    return Run::Status::Paused;
  }
}

} // namespace devs
