#pragma once

#include "experiment/dispatcher.h"
#include "experiment/splitter.h"
#include "main/options.h"
#include "system/cores.h"

#include <functional>
#include <span>

namespace devs {

/// The symbol that generated code defines.
extern "C" const ProgramInfo devs_program;

/// Where the runs of an experiment, or the parts of a single run, are done.
struct Venue {
  /// Has the dispatcher work. By default, on threads of this process.
  std::function<void(Dispatcher&, const Options&)> work = [](Dispatcher& dispatcher, const Options& options) {
    dispatcher.work(options.threads.value_or(available_cores()));
  };
  /// Has the other ranks join a split run, and gives them all. Empty if there are no others.
  std::function<Ranks&()> summon_ranks;
  /// False if standard output may be a terminal only in name, which something else forwards.
  bool trusts_terminal = true;
};

/// Of the output segment of a single run, if it has one.
std::optional<Format> segment_format(const Options& options);
/// Whether loading the plan reads standard input.
bool reads_standard_input(const Options& options);

/// Does what a command line asks, and gives the exit status. The arguments start with the program's name.
int run_simulator(const ProgramInfo& program, std::span<const char* const> arguments, Host host,
                  const Venue& venue = {});

/// Gives `work` a process fit for a simulator: a deep stack, a cap on memory, signals as interrupts, and failed writes
/// as errors.
int run_as_process(const std::function<int(Host)>& work);

} // namespace devs
