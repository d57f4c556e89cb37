#pragma once

#include "experiment/ledger.h"
#include "experiment/report.h"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <stop_token>

namespace devs {

/// Hands out the runs of an experiment to any threads, and reports their results in order however they come back, so
/// that the tables have the same bytes. Runs that were begun past the end of a point are dropped, for the same reason.
class Dispatcher {
public:
  Dispatcher(const Plan& plan, Report& report, Ledger& ledger, Host host)
      : plan_(plan), report_(report), ledger_(ledger), host_(host) {}

  /// Does runs on `threads` new threads until there are none left. If there is `meanwhile`, it runs on this thread, and
  /// may hand runs to as many as `helpers` others.
  void work(unsigned threads, unsigned helpers = 0, const std::function<void()>& meanwhile = {});

  /// Nothing if none is left, or too many results are waiting for an earlier one.
  std::optional<std::uint64_t> try_take();
  void deliver(std::uint64_t run, RunResult result);
  /// Ends the experiment; `work` throws the first such failure.
  void abandon(std::exception_ptr failure);

  bool has_runs_left();
  /// Runs that are under way should then be cut short.
  bool is_called_off() const { return is_called_off_ || host_.interrupt.requested(); }
  const Host& host() const { return host_; }

private:
  std::optional<std::uint64_t> take(bool may_wait);
  void accept(std::uint64_t run, RunResult result);
  void do_runs();
  void keep_rows(const std::stop_token& stop);

  const Plan& plan_;
  Report& report_;
  Ledger& ledger_;
  Host host_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t handed_out_ = 0;
  std::atomic<std::uint64_t> awaited_ = 0; ///< the run to report next; no earlier one is wanted any more
  std::map<std::uint64_t, RunResult> waiting_;
  std::size_t most_waiting_ = 0;
  std::atomic<bool> is_called_off_ = false;
  std::exception_ptr failure_;
};

} // namespace devs
