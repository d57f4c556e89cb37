#pragma once

#include "delays/mail.h"
#include "experiment/run.h"
#include "kernel/part.h"
#include "segment/segment_writer.h"
#include "split/lines.h"

#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace devs {

/// One part of a split run. One thread at a time may use it, except where a function says otherwise.
class PartRun final : private Part, private Listener {
public:
  /// Without a format it makes no rows.
  PartRun(const Plan& plan, Host host, std::shared_ptr<const Partition> partition, std::uint16_t number,
          std::optional<Format> format);

  using Part::number;

  // These two throw nothing, and leave a fault or a `failure` instead.
  void start();
  /// Takes in the mail, and runs the instants up to `last`. It may pause before that, so that others can catch up.
  void advance(Time last, std::span<const Mail> mail);
  /// The same, once no part has anything left to do up to that time. It leaves the frames of its piece of a snapshot,
  /// or none if they could not be made.
  void capture(Time time, std::span<const Mail> mail);
  std::vector<std::string> take_piece() { return std::exchange(piece_, {}); }

  /// When it next has anything to do, going by the mail that it has taken in; `infinity` after a fault.
  Time next_time() const { return next_time_; }
  /// By part. The caller empties them.
  std::span<Mail> outgoing();
  std::uint64_t letters_sent_away();
  const std::optional<Fault>& fault() { return run_.simulation().fault(); }
  std::exception_ptr failure() const { return failure_; }
  Run& run() { return run_; }

  // Any thread may call these two, even while it advances.
  /// The instant that it is at.
  Time now() const;
  /// Adds those that it has made since the last call.
  void hand_over(std::vector<Line>& lines);

private:
  std::string stamp() const override;
  std::string position_of(const Component& component) const override;
  void output(const Message& message) override;
  void printed(std::string_view line) override;
  void add(Line line);

  /// They outlive a run that does not wait for this part.
  std::shared_ptr<const Plan> plan_;
  std::shared_ptr<const Partition> partition_;
  std::optional<Format> format_;
  Run run_;
  SegmentInputs inputs_;
  Time next_time_ = 0;
  std::exception_ptr failure_;
  std::vector<std::string> piece_;
  std::mutex lines_mutex_;
  std::vector<Line> lines_;
};

} // namespace devs
