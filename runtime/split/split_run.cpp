#include "split/split_run.h"

#include "base/plain_bytes.h"
#include "kernel/network.h"
#include "split/outcome.h"
#include "split/stamps.h"

#include <algorithm>
#include <utility>

namespace devs {
namespace {

/// Parts pause at each beat of the pulse, so only one that is deep in a step takes longer over a round.
constexpr std::chrono::milliseconds longest_round{100};

Time saturated_sum(Time a, Time b) { return a < infinity - b ? a + b : infinity; }

void put_piece(std::string& out, const std::vector<std::string>& frames) {
  put(out, frames.size());
  for (const std::string& frame : frames)
    put(out, frame);
}

void write_pieces(std::string_view pieces, const ByteSink& frames) {
  while (!pieces.empty()) {
    auto left = take<std::size_t>(pieces);
    if (left == 0)
      throw BadInput("a part of the run has no room to put its state in a snapshot");
    for (; left > 0; --left)
      frames(take<std::string>(pieces));
  }
}

} // namespace

SplitRun::SplitRun(const Splitter::Request& request, Partition partition, Clock::time_point created)
    : request_(request), partition_(std::make_shared<Partition>(std::move(partition))), seats_(make_seats()),
      scribe_(request.host.console, request.output), parcels_(request.ranks.size()), created_(created),
      workers_(seats_.size()) {}

std::vector<SplitRun::Seat> SplitRun::make_seats() const {
  std::vector<Seat> seats;
  for (std::uint32_t part = 0; part < partition_->parts; ++part)
    if (rank_of(part) == request_.ranks.rank())
      seats.push_back(
          {.part = std::make_shared<PartRun>(request_.plan, request_.host, partition_, part, request_.format)});
  return seats;
}

/// The other ranks must learn of a failure in the next trade, or they would wait for ever.
template <class Work>
void SplitRun::guard(Work work) {
  try {
    work();
  } catch (...) {
    failure_ = failure_ ? failure_ : std::current_exception();
  }
}

bool SplitRun::start() {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat)
    workers_.give(seat, [part = seats_[seat].part] { part->start(); });
  while (!workers_.wait(longest_round)) {
  }
  trade();
  started_ = Clock::now();
  if (whole_.has_failed)
    return false;
  if (request_.output)
    append_header(request_.output->buffer(), *request_.format);
  has_started_ = whole_.fault == infinity;
  for (const Seat& seat : std::span(seats_).first(has_started_ ? seats_.size() : 0)) {
    Simulation& simulation = seat.part->run().simulation();
    simulation.limit_steps(simulation.network().fixed_count + whole_.members);
  }
  return has_started_;
}

bool SplitRun::advance(Time until) {
  bool has_news = false; // since the last snapshot
  for (Time window_end = -1;; trade()) {
    const Time safe = saturated_sum(whole_.floor, partition_->window);
    const Time settled = std::min(whole_.settled, safe);
    guard([&] { scribe_.show_up_to(stamp_before(std::min(settled, whole_.fault))); });
    // A part that is busy may yet go further, and then this does too.
    const Time last =
        whole_.is_interrupted || (whole_.is_save_due && has_news) ? std::min(until, whole_.latest) : until;
    if (whole_.has_failed || settled > whole_.fault)
      return false;
    const bool is_done = whole_.floor > until || whole_.floor == infinity;
    if (is_done || whole_.floor > last) {
      reached_ = !is_done ? last : until == infinity ? whole_.latest : until;
      if (request_.plan.save_path)
        save(std::max(reached_, request_.plan.resumed_time().value_or(0)));
      if (is_done || whole_.is_interrupted)
        return true;
      has_news = false;
      continue;
    }
    has_news = true;
    windows_ += whole_.floor > window_end ? 1 : 0;
    window_end = whole_.floor > window_end ? safe - 1 : window_end;
    guard([&] { run_round(std::min({safe - 1, last, whole_.fault})); });
  }
}

/// Rank 0 writes the file, and fetches the pieces of one other rank at a time.
void SplitRun::save(Time time) {
  std::string own;
  guard([&] {
    for (std::size_t seat = 0; seat < seats_.size(); ++seat)
      workers_.give(seat, [part = seats_[seat].part, time, mail = std::exchange(seats_[seat].mail, {})] {
        part->capture(time, mail);
      });
    while (!workers_.wait(longest_round)) {
    }
    for (const Seat& seat : seats_)
      put_piece(own, seat.part->take_piece());
  });
  if (failure_)
    put_piece(own = {}, {});

  Ranks& ranks = request_.ranks;
  unsigned next = 1;
  const auto fetch = [&] {
    std::vector<std::string> parcels(ranks.size());
    if (ranks.rank() == next)
      parcels[0] = std::move(own);
    ranks.exchange(parcels);
    return std::move(parcels[next++]);
  };
  if (request_.saver) {
    guard([&] {
      request_.saver->save_run(time, [&](const ByteSink& frames) {
        write_pieces(own, frames);
        while (next < ranks.size())
          write_pieces(fetch(), frames);
      });
    });
  }
  while (next < ranks.size())
    fetch();
}

void SplitRun::run_round(Time last) {
  const Clock::time_point began = Clock::now();
  for (std::size_t number = 0; uses_workers_ && number < seats_.size(); ++number) {
    Seat& seat = seats_[number];
    if (seat.is_busy || seat.floor > last || (seat.waits_for > whole_.floor && seat.floor > whole_.floor))
      continue;
    workers_.give(number, [part = seat.part, last, mail = std::exchange(seat.mail, {})] { part->advance(last, mail); });
  }
  if (!uses_workers_)
    take_turns(last);
  const bool are_done = !uses_workers_ || workers_.wait(longest_round);
  for (std::size_t number = 0; number < seats_.size(); ++number)
    seats_[number].is_busy = !are_done && workers_.is_busy(number);
  const Clock::time_point ended = Clock::now();
  if (are_done)
    judge_rounds(ended - began);

  if (request_.ranks.rank() != 0 || ended < next_flush_)
    return;
  next_flush_ = ended + (longest_round / 5);
  if (request_.output)
    request_.output->flush();
  if (const Time until = request_.plan.until; until != infinity && until > 0) {
    const double done = static_cast<double>(whole_.floor) / static_cast<double>(until);
    request_.host.console.advance(done - std::exchange(shown_progress_, done));
  }
}

/// This thread cannot be left behind, so no part runs past an instant in which another may yet fail.
void SplitRun::take_turns(Time last) {
  const Pulse& pulse = request_.host.interrupt.pulse();
  for (const std::uint32_t beat = pulse.load(); !seats_.empty() && pulse.load() == beat;) {
    Seat& first = *std::ranges::min_element(seats_, {}, &Seat::floor);
    if (first.floor > last)
      return;
    Time end = last;
    for (const Seat& other : seats_)
      end = &other == &first ? end : std::min(end, other.floor);
    first.part->advance(end, std::exchange(first.mail, {}));
    if (first.part->failure())
      return;
    if (const std::optional<Fault>& fault = first.part->fault())
      last = fault->time;
    first.floor = first.part->next_time();
  }
}

void SplitRun::judge_rounds(Clock::duration spent) {
  constexpr std::uint32_t enough_rounds = 64;
  // A lone part gains nothing from its thread, but can then be left behind.
  constexpr std::chrono::microseconds light_round{60}, heavy_round{120};
  judged_time_ += spent;
  if (++judged_rounds_ < enough_rounds && judged_time_ < enough_rounds * heavy_round)
    return;
  uses_workers_ = std::exchange(judged_time_, {}) > enough_rounds * (uses_workers_ ? light_round : heavy_round);
  judged_rounds_ = 0;
}

void SplitRun::deliver(std::uint32_t part, Mail mail) {
  Seat& seat = seats_[part - seats_.front().part->number];
  if (!seat.is_busy && seat.part->fault())
    return;
  seat.floor = std::min(seat.floor, mail.earliest);
  seat.mail.push_back(std::move(mail));
}

/// Takes its lines, and its mail unless it is busy.
Progress SplitRun::collect(Seat& seat, std::vector<Line>& lines) {
  PartRun& part = *seat.part;
  const Time now = part.now();
  const std::size_t before = lines.size();
  part.hand_over(lines);
  constexpr std::size_t many_lines = 100'000;
  seat.recent_lines += lines.size() - before;
  if (seat.recent_lines > many_lines) {
    seat.recent_lines = 0;
    seat.waits_for = now;
  }
  if (seat.is_busy)
    return {.floor = seat.floor, .settled = std::max(now, seat.floor), .latest = std::max(now, seat.floor)};

  if (part.failure() && !failure_)
    failure_ = part.failure();
  if (part.fault())
    seat.mail.clear();
  seat.floor = part.next_time();
  for (const Mail& mail : seat.mail)
    seat.floor = std::min(seat.floor, mail.earliest);
  const Network& network = part.run().simulation().network();
  return {.floor = seat.floor,
          .settled = seat.floor,
          .latest = part.run().latest(),
          .fault = part.fault() ? part.fault()->time : infinity,
          .members = network.component_count - network.fixed_count};
}

void SplitRun::trade() {
  const unsigned own_rank = request_.ranks.rank();
  Progress own{.is_interrupted = request_.host.interrupt.requested(),
               .is_save_due = request_.saver && request_.saver->is_due()};
  std::vector<Line> lines;
  for (Seat& seat : seats_)
    own.include(collect(seat, lines));
  if (own_rank == 0)
    scribe_.add(std::exchange(lines, {}));

  // A parcel is mail for the rank's parts, `none`, the lines if it is for rank 0, and the progress.
  for (const Seat& seat : seats_) {
    const std::span<Mail> outgoing = seat.is_busy ? std::span<Mail>() : seat.part->outgoing();
    for (std::uint32_t part = 0; part < outgoing.size(); ++part) {
      Mail& mail = outgoing[part];
      if (mail.bytes.empty())
        continue;
      own.include({.floor = mail.earliest, .settled = mail.earliest});
      if (rank_of(part) == own_rank) {
        const std::size_t size = mail.bytes.size();
        deliver(part, std::exchange(mail, {}));
        mail.bytes.reserve(size + (size / 4));
        continue;
      }
      std::string& parcel = parcels_[rank_of(part)];
      put(parcel, part);
      put(parcel, mail.bytes);
      put(parcel, std::exchange(mail.earliest, infinity));
      mail.bytes.clear();
    }
  }
  own.has_failed = failure_ != nullptr;
  whole_ = own;
  if (parcels_.size() == 1)
    return;

  for (unsigned rank = 0; rank < parcels_.size(); ++rank) {
    put(parcels_[rank], none);
    if (rank == 0)
      put_lines(parcels_[rank], lines);
    put(parcels_[rank], rank == own_rank ? Progress{} : own);
  }
  request_.ranks.exchange(parcels_);
  for (std::string& parcel : parcels_) {
    std::string_view rest = parcel;
    for (auto part = take<std::uint32_t>(rest); part != none; part = take<std::uint32_t>(rest))
      deliver(part, {.bytes = take<std::string>(rest), .earliest = take<Time>(rest)});
    if (own_rank == 0)
      scribe_.add(take_lines(rest));
    whole_.include(take<Progress>(rest));
    parcel.clear();
  }
}

/// For `merge_reports`.
std::string SplitRun::report() {
  std::string bytes;
  guard([&] {
    const bool is_cut_short = whole_.is_interrupted && whole_.floor != infinity && reached_ < request_.plan.until;
    for (const Seat& seat : std::span(seats_).first(whole_.has_failed ? 0 : seats_.size())) {
      if (seat.is_busy)
        continue;
      Run& run = seat.part->run();
      // After a fault in any part, only the counts are wanted.
      RunResult result =
          whole_.fault != infinity
              ? run.abandon()
              : run.finish(is_cut_short ? Run::Status::Paused : Run::Status::Finished,
                           is_cut_short || request_.plan.until == infinity ? reached_ : request_.plan.until,
                           whole_.floor == infinity);
      if (seat.part->number != 0 && has_started_)
        result.totals.atomics -= run.simulation().network().fixed_count;
      put_part_report(bytes, result, seat.part->fault(), seat.part->letters_sent_away());
    }
  });
  return failure_ ? report_of_failure(failure_, request_.ranks.rank()) : bytes;
}

Splitter::Outcome SplitRun::finish() {
  using Seconds = std::chrono::duration<double>;
  parcels_[0] = report();
  request_.ranks.exchange(parcels_);
  if (request_.ranks.rank() != 0)
    return {};
  if (failure_)
    std::rethrow_exception(failure_);

  Merged merged = merge_reports(parcels_, request_.plan.program.ticks_per_second);
  scribe_.show_up_to(merged.fault_stamp.value_or(stamp_before(infinity)));
  merged.result.totals.setup_seconds = Seconds(started_ - created_).count();
  merged.result.totals.run_seconds = Seconds(Clock::now() - started_).count();
  std::string summary = summary_of_split(*partition_, windows_, merged, request_.plan.program.ticks_per_second);
  return {.result = std::move(merged.result), .summary = std::move(summary)};
}

} // namespace devs
