// Under a parallel top there is one run, and the outputs of each of its instants are compared as a bag.

#include "accept/expectation.h"
#include "accept/verdict.h"

#include <algorithm>
#include <unordered_map>

namespace devs {
namespace {

class BagJudge : public Listener {
public:
  BagJudge(const Plan& plan, Host host) : plan_(plan), expected_(plan), run_(plan, 0, host, {this}) {}

  Verdict judge() {
    if (!run_.start())
      return {.kind = Verdict::Kind::FailedToStart, .reason = run_.finish(Run::Status::Faulted).fault};
    Verdict verdict;
    try {
      run_to_end();
    } catch (const Departure& departure) {
      verdict = {.kind = Verdict::Kind::Rejected, .reason = departure.reason};
    }
    verdict.totals = run_.finish(Run::Status::Finished).totals;
    return verdict;
  }

  void output(const Message& message) override {
    std::string text = expected_.text_of(message);
    if (const Time now = run_.simulation().now(); now != instant_) {
      close_instant();
      if (first_unmatched_time() < now)
        throw Departure{expected_.missing(unmatched_, "next produced " + expected_.timed(text, now))};
      instant_ = now;
    }
    produced_.push_back(std::move(text));
  }

private:
  struct Departure {
    std::string reason;
  };

  void run_to_end() {
    Simulation& simulation = run_.simulation();
    SegmentInputs inputs(plan_.segment);
    const Run::Status status = run_.advance(plan_.until, &inputs);
    if (status == Run::Status::Paused)
      throw Interrupt::Raised();
    if (status == Run::Status::Faulted)
      reject_fault(*simulation.fault());
    close_instant();
    if (first_unmatched_time() == infinity)
      return;
    if (status == Run::Status::Stopped)
      throw Departure{expected_.missing(unmatched_, "stopped without it")};
    // The row may only be early, so look a little further for what the model does produce.
    constexpr std::uint64_t steps_further = 1000;
    run_.mute();
    simulation.run(infinity, &inputs, steps_further);
    throw Departure{expected_.missing(unmatched_, "did not produce it")};
  }

  [[noreturn]] void reject_fault(const Fault& fault) {
    if (instant_ < fault.time)
      close_instant();
    if (first_unmatched_time() < fault.time)
      throw Departure{expected_.missing(unmatched_, "did not produce it")};
    std::size_t row = 0;
    while (expected_.time_of(row + 1) <= fault.time)
      ++row;
    throw Departure{expected_.faulted(row, fault)};
  }

  Time first_unmatched_time() {
    unmatched_ = expected_.next_output(unmatched_);
    return expected_.time_of(unmatched_);
  }

  /// Matches what was produced with the rows of its instant. A row left over with nothing in its place stays unmatched.
  void close_instant() {
    std::size_t in_order = 0;
    for (; in_order < produced_.size() && first_unmatched_time() == instant_; ++in_order, ++unmatched_)
      if (produced_[in_order] != expected_.text_of(unmatched_))
        break;
    if (in_order < produced_.size())
      match_in_any_order(std::span(produced_).subspan(in_order));
    produced_.clear();
  }

  void match_in_any_order(std::span<const std::string> texts) {
    std::unordered_map<std::string, std::int64_t> surplus;
    for (const std::string& text : texts)
      ++surplus[text];
    std::optional<std::size_t> lacking;
    for (; first_unmatched_time() == instant_; ++unmatched_)
      if (--surplus[expected_.text_of(unmatched_)] < 0 && !lacking)
        lacking = unmatched_;
    const auto extra = std::ranges::find_if(texts, [&](const std::string& text) { return surplus[text] > 0; });
    if (lacking)
      throw Departure{
          expected_.missing(*lacking, extra == texts.end() ? "did not produce it" : "produced `" + *extra + "`")};
    if (extra != texts.end())
      throw Departure{expected_.unexpected(unmatched_, *extra, instant_)};
  }

  const Plan& plan_;
  Expectation expected_;
  Run run_;
  Time instant_ = 0;
  std::vector<std::string> produced_; ///< in that instant
  std::size_t unmatched_ = 0;
};

} // namespace

Verdict judge_as_bags(const Plan& plan, Host host) { return BagJudge(plan, host).judge(); }

} // namespace devs
