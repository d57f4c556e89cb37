#pragma once

#include "experiment/dispatcher.h"
#include "main/options.h"
#include "system/cores.h"

#include <functional>
#include <span>

namespace devs {

/// The symbol that generated code defines.
extern "C" const ProgramInfo devs_program;

/// Where the runs of an experiment are done.
struct Venue {
  /// Has the dispatcher work. By default, on threads of this process.
  std::function<void(Dispatcher&, const Options&)> work = [](Dispatcher& dispatcher, const Options& options) {
    dispatcher.work(options.threads.value_or(available_cores()));
  };
  /// False if standard output may be a terminal only in name, which something else forwards.
  bool trusts_terminal = true;
};

/// Does what a command line asks, and gives the exit status. The arguments start with the program's name.
int run_simulator(const ProgramInfo& program, std::span<const char* const> arguments, Host host,
                  const Venue& venue = {});

/// Gives `work` a process fit for a simulator: a deep stack, a cap on memory, signals as interrupts, and failed writes
/// as errors.
int run_as_process(const std::function<int(Host)>& work);

} // namespace devs
