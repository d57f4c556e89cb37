#include "system/memory_cap.h"

#include "system/system_files.h"

#include <algorithm>
#include <sys/resource.h>

namespace devs {
namespace {

constexpr std::uint64_t kilobyte = 1024;

std::uint64_t own_bytes(std::string_view label) {
  return number_after(label, system_file("/proc/self/status")).value_or(0) * kilobyte;
}

} // namespace

std::uint64_t resident_memory() { return own_bytes("VmRSS:"); }

std::optional<std::uint64_t> available_memory(Swap swap, const std::string& root) {
  const std::string machine = system_file(root + "/proc/meminfo");
  const std::optional<std::uint64_t> unused = number_after("MemAvailable:", machine);
  if (!unused)
    return std::nullopt;
  const std::uint64_t on_disk = swap == Swap::Counts ? number_after("SwapFree:", machine).value_or(0) : 0;
  std::uint64_t bytes = (*unused + on_disk) * kilobyte;

  for (const std::string& group : control_groups("memory", root))
    for (const char* file : {"memory.max", "memory.limit_in_bytes"})
      bytes = std::min(bytes, number_after("", system_file(group + file)).value_or(bytes));
  return bytes;
}

void cap_memory() {
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  const std::optional<std::uint64_t> available = available_memory(Swap::Counts);
  if (limit.rlim_cur != RLIM_INFINITY || !available)
    return;
  const std::uint64_t mapped = own_bytes("VmData:");
  const std::uint64_t for_linux = *available / 16; // page tables, and the program's own code
  limit.rlim_cur = mapped + (*available - for_linux);
  setrlimit(RLIMIT_DATA, &limit);
}

} // namespace devs
