#pragma once

#include <string>

namespace devs {

/// The number of cores that this process may use: those that it may run on, or the CPU quota of its control groups,
/// rounded up, if that is less. `root` holds `proc` and `sys`.
unsigned available_cores(const std::string& root = "");

} // namespace devs
