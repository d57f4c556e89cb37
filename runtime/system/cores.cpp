#include "system/cores.h"

#include "system/system_files.h"

#include <algorithm>
#include <sched.h>
#include <thread>

namespace devs {
namespace {

unsigned allowed_cores() {
  cpu_set_t cores;
  // The call fails on a machine with more cores than the set holds.
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : std::thread::hardware_concurrency();
}

/// A quota is the CPU time that a group may take in each period. The first version has a file for each of the two.
std::optional<std::uint64_t> cores_in_quota(const std::string& group) {
  std::string both = system_file(group + "cpu.max");
  if (both.empty())
    both = system_file(group + "cpu.cfs_quota_us") + " " + system_file(group + "cpu.cfs_period_us");
  const std::uint64_t quota = number_after("", both).value_or(0), period = number_after(" ", both).value_or(0);
  if (quota == 0 || period == 0)
    return std::nullopt;
  return (quota + period - 1) / period;
}

} // namespace

unsigned available_cores(const std::string& root) {
  std::uint64_t cores = allowed_cores();
  for (const std::string& group : control_groups("cpu", root))
    cores = std::min(cores, cores_in_quota(group).value_or(cores));
  return cores;
}

} // namespace devs
