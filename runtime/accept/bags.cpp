// Under a parallel top there is one run, and the outputs of each of its instants are compared as a bag.

#include "accept/expectation.h"
#include "accept/verdict.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace devs {
namespace {

class BagJudge : public Listener {
public:
  BagJudge(const Plan& plan, Host host) : plan_(plan), host_(host), expected_(plan), run_(plan, 0, host, {this}) {}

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
    Run::Status status = run_.advance(plan_.is_prefix ? plan_.until - 1 : plan_.until, &inputs);
    if (plan_.is_prefix && status == Run::Status::Finished)
      status = run_part_of_last_instant(inputs);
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

  /// Takes its steps only until they have taken its inputs and given its outputs, and then drops the other outputs.
  Run::Status run_part_of_last_instant(SegmentInputs& inputs) {
    const Time last = plan_.until;
    close_instant();
    if (first_unmatched_time() < last)
      return Run::Status::Finished;
    instant_ = last;
    std::unordered_multiset<std::string> awaited;
    for (std::size_t row = unmatched_; row < expected_.end(); row = expected_.next_output(row + 1))
      awaited.insert(expected_.text_of(row));
    std::vector<Message> arriving;
    while (inputs.next_time() == last)
      arriving.push_back(inputs.take());

    Simulation& simulation = run_.simulation();
    const auto is_due = [&] { return simulation.next_time() == last; };
    while (!simulation.stopped() && (!arriving.empty() || (!awaited.empty() && is_due()))) {
      if (host_.interrupt.requested())
        return Run::Status::Paused;
      const std::size_t before = produced_.size();
      if (!simulation.step(last, std::exchange(arriving, {})) || (!is_due() && !simulation.end_instant()))
        return Run::Status::Faulted;
      for (const std::string& text : std::span(produced_).subspan(before))
        if (const auto found = awaited.find(text); found != awaited.end())
          awaited.erase(found);
    }
    if (awaited.empty()) {
      produced_.clear();
      unmatched_ = expected_.end();
    }
    return simulation.stopped() ? Run::Status::Stopped : Run::Status::Finished;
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
  Host host_;
  Expectation expected_;
  Run run_;
  Time instant_ = 0;
  std::vector<std::string> produced_; ///< in that instant
  std::size_t unmatched_ = 0;
};

} // namespace

Verdict judge_as_bags(const Plan& plan, Host host) { return BagJudge(plan, host).judge(); }

} // namespace devs
