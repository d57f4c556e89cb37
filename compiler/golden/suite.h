#pragma once

#include "host/files.h"

#include <chrono>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace devsc::golden {

struct Settings {
  host::Path compiler; ///< takes the command lines of devsc; a process of its own, so that a crash fails one test
  std::vector<std::string> compile_options;
  bool update = false;
  bool deny_warnings = false; ///< a warning that a test does not expect fails it
  unsigned jobs = 1;
  std::chrono::seconds time_limit{60}; ///< for each compile and each run
};

/// Runs the tests in these files and folders. Writes each failure, in order, and then the totals to `report`. True if
/// there was a test and none failed. Throws host::Failure if a path does not exist.
bool run_suite(std::span<const std::string> paths, const Settings& settings, void (*report)(std::string_view text));

} // namespace devsc::golden
