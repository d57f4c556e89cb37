#include "experiment/dispatcher.h"

#include "system/deep_thread.h"

#include <chrono>
#include <list>
#include <thread>

namespace devs {

void Dispatcher::work(unsigned threads, unsigned helpers, const std::function<void()>& meanwhile) {
  constexpr std::size_t waiting_for_each = 64;
  most_waiting_ = waiting_for_each * (threads + helpers);
  {
    std::jthread keeper;
    std::list<DeepThread> workers;
    try {
      if (report_.lists_runs() || plan_.save_every)
        keeper = std::jthread([this](const std::stop_token& stop) { keep_rows(stop); });
      while (workers.size() < std::min<std::uint64_t>(threads, plan_.run_count()))
        workers.emplace_back([this] { do_runs(); });
      if (meanwhile)
        meanwhile();
    } catch (...) {
      abandon(std::current_exception());
    }
  }
  if (failure_)
    std::rethrow_exception(failure_);
  for (const auto& [run, result] : waiting_) // those behind a run that was cut short
    if (run >= report_.next_run())
      report_.add(run, result);
}

void Dispatcher::do_runs() {
  try {
    while (const std::optional<std::uint64_t> run = take(true))
      deliver(*run, complete_run(plan_, *run, host_, [&] { return !is_called_off() && *run >= awaited_; }));
  } catch (...) {
    abandon(std::current_exception());
  }
}

/// Gets the rows of each finished run into their file within two periods, whatever the other threads are waiting for.
/// It also saves the ledger.
void Dispatcher::keep_rows(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds period(250);
  try {
    std::condition_variable_any alarm;
    std::unique_lock lock(mutex_);
    while (!failure_) {
      const std::uint64_t begun = handed_out_; // later runs may yet get their turn in time
      if (alarm.wait_for(lock, stop, period, [&] { return stop.stop_requested(); }))
        return;
      for (auto early = waiting_.begin(); early != waiting_.end() && early->first < begun; ++early)
        report_.add_early(early->first, early->second);
      report_.flush_runs();
      ledger_.save_if_due();
    }
  } catch (...) {
    abandon(std::current_exception());
  }
}

std::optional<std::uint64_t> Dispatcher::try_take() { return take(false); }

std::optional<std::uint64_t> Dispatcher::take(bool may_wait) {
  std::unique_lock lock(mutex_);
  const auto has_room = [&] { return waiting_.size() < most_waiting_; };
  while (true) {
    if (may_wait)
      changed_.wait(lock, [&] { return has_room() || is_called_off(); });
    if (!has_room() || is_called_off() || handed_out_ == plan_.run_count())
      return std::nullopt;
    const std::uint64_t run = handed_out_++;
    std::optional<RunResult> known = ledger_.find(run);
    if (!known)
      return run;
    host_.console.advance(1 / static_cast<double>(plan_.run_count()));
    accept(run, *std::move(known));
  }
}

bool Dispatcher::has_runs_left() {
  const std::scoped_lock lock(mutex_);
  return !is_called_off() && handed_out_ < plan_.run_count();
}

void Dispatcher::deliver(std::uint64_t run, RunResult result) {
  const std::scoped_lock lock(mutex_);
  if (result.ending != RunResult::Ending::Interrupted)
    ledger_.keep(run, result);
  accept(run, std::move(result));
}

/// With the lock held.
void Dispatcher::accept(std::uint64_t run, RunResult result) {
  changed_.notify_all();
  if (failure_ || run < awaited_)
    return;
  if (result.ending == RunResult::Ending::Interrupted) {
    is_called_off_ = true;
    return;
  }
  waiting_.emplace(run, std::move(result));
  while (const auto next = waiting_.extract(awaited_)) {
    report_.add(next.key(), next.mapped());
    awaited_ = report_.next_run();
  }
  waiting_.erase(waiting_.begin(), waiting_.lower_bound(awaited_));
  handed_out_ = std::max(handed_out_, awaited_.load());
}

void Dispatcher::abandon(std::exception_ptr failure) {
  const std::scoped_lock lock(mutex_);
  if (!failure_)
    failure_ = std::move(failure);
  is_called_off_ = true;
  changed_.notify_all();
}

} // namespace devs
