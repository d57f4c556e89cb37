#pragma once

#include "host/files.h"

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace devsc::host {

struct Process {
  std::vector<std::string> arguments; ///< the first is the program's path, or a name to look for in PATH
  Path folder;                        ///< where it runs; empty for here
  std::chrono::seconds time_limit{60};
};

struct Outcome {
  enum class End : std::uint8_t { Exited, Signalled, OutOfTime, TooMuchOutput };
  End end = End::Exited;
  int code = 0; ///< the exit status, or the signal
  std::string output;
  std::string errors;
};

inline constexpr std::size_t max_captured_bytes = 256 * megabyte;

/// Runs a program with empty standard input and captures what it writes. Throws Failure if it cannot start.
Outcome run(const Process& process);

/// Turns this process into the executable `image`, which thereby gets its streams and signals, gives the exit status,
/// and leaves no file behind. Throws Failure.
[[noreturn]] void become(std::string_view image, const std::vector<std::string>& arguments);

} // namespace devsc::host
