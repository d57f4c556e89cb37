#include "split/part_run.h"

#include "delays/post_office.h"
#include "split/stamps.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace devs {
namespace {

PostOffice* post_office_of(const Context& context) { return static_cast<PostOffice*>(context.post); }

} // namespace

PartRun::PartRun(const Plan& plan, Host host, std::shared_ptr<const Partition> partition, std::uint16_t number,
                 std::optional<Format> format)
    : Part(partition.get(), number), plan_(plan.shared_from_this()), partition_(std::move(partition)), format_(format),
      run_(plan, 0, host, {this}, this), inputs_(plan.segment) {}

void PartRun::start() {
  try {
    next_time_ = run_.start() ? 0 : infinity;
  } catch (...) {
    failure_ = std::current_exception();
  }
}

void PartRun::advance(Time last, std::span<const Mail> mail) {
  try {
    for (const Mail& some : mail)
      post_office_of(*context)->take_in(some);
    const bool is_legal = run_.advance(last, &inputs_, [] { return false; }) != Run::Status::Faulted;
    next_time_ = is_legal ? std::min(run_.simulation().next_time(), inputs_.next_time()) : infinity;
  } catch (...) {
    failure_ = std::current_exception();
  }
}

void PartRun::capture(Time time, std::span<const Mail> mail) {
  advance(time, mail);
  try {
    if (!failure_ && run_.advance(time, &inputs_) == Run::Status::Finished) // its statistics may be behind
      run_.write_piece(time, [&](std::string_view frame) { piece_.emplace_back(frame); });
  } catch (const std::exception&) {
    piece_.clear();
  }
}

std::span<Mail> PartRun::outgoing() { return context->post ? post_office_of(*context)->outgoing() : std::span<Mail>(); }

std::uint64_t PartRun::letters_sent_away() { return context->post ? post_office_of(*context)->sent_away() : 0; }

// A step stores the time as a plain word, since an atomic store would keep generated code from holding it in a
// register. Either value that this can read is right.
[[gnu::no_sanitize("thread")]] Time PartRun::now() const { return *static_cast<const volatile Time*>(&context->now); }

void PartRun::hand_over(std::vector<Line>& lines) {
  const std::scoped_lock lock(lines_mutex_);
  std::ranges::move(lines_, std::back_inserter(lines));
  lines_.clear();
}

void PartRun::add(Line line) {
  const std::scoped_lock lock(lines_mutex_);
  lines_.push_back(std::move(line));
}

std::string PartRun::stamp() const { return stamp_of(*this, context->phase); }

std::string PartRun::position_of(const Component& component) const {
  std::string position;
  append_position(*context, component, position);
  return position;
}

void PartRun::output(const Message& message) {
  if (!format_)
    return;
  Line line{.stamp = stamp_of(*this, Phase::Rows), .is_row = true};
  append_row(line.text, plan_->program, *format_, context->now, message);
  add(std::move(line));
}

void PartRun::printed(std::string_view line) {
  // Where a component runs in shared code, it only works out its ports, and does so again in the part that starts it.
  if (!is_in_shared_code() || (number == 0 && !context->current))
    add({.stamp = stamp(), .text = std::string(line) + "\n", .is_row = false});
}

} // namespace devs
