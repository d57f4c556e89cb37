#include "io/memory_cap.h"

#include "io/deep_thread.h"
#include "io/descriptor.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <fcntl.h>
#include <sys/resource.h>

namespace devs {
namespace {

constexpr std::uint64_t kilobyte = 1024;

/// Empty if there is no such file.
std::string system_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 4096> bytes{};
  return {bytes.data(),
          static_cast<std::size_t>(std::max<ssize_t>(read(file.number(), bytes.data(), bytes.size()), 0))};
}

/// The rest of the line that has the label.
std::optional<std::string> text_after(std::string_view label, const std::string& text) {
  const std::size_t at = text.find(label);
  if (at == std::string::npos)
    return std::nullopt;
  const std::size_t start = std::min(text.find_first_not_of(" \t", at + label.size()), text.size());
  return text.substr(start, text.find('\n', start) - start);
}

std::optional<std::uint64_t> number_after(std::string_view label, const std::string& text) {
  const std::string digits = text_after(label, text).value_or("");
  std::uint64_t number = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc())
    return std::nullopt;
  return number;
}

/// The least limit of a control group and of those above it.
std::uint64_t group_limit(const std::string& mount, std::string group, const char* file) {
  std::uint64_t least = UINT64_MAX;
  for (group += '/'; group.starts_with('/');) {
    group.resize(group.rfind('/'));
    least = std::min(least, number_after("", system_file(mount + group + file)).value_or(least));
  }
  return least;
}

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

  const std::string groups = system_file(root + "/proc/self/cgroup"), mount = root + "/sys/fs/cgroup";
  if (const auto first_version = text_after(":memory:", groups))
    bytes = std::min(bytes, group_limit(mount + "/memory", *first_version, "/memory.limit_in_bytes"));
  if (const auto second_version = text_after("0::", groups))
    bytes = std::min(bytes, group_limit(mount, *second_version, "/memory.max"));
  return bytes;
}

void cap_memory(unsigned threads) {
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  const std::optional<std::uint64_t> available = available_memory(Swap::Counts);
  if (limit.rlim_cur != RLIM_INFINITY || !available)
    return;
  const std::uint64_t mapped = own_bytes("VmData:");
  const std::uint64_t for_linux = *available / 16; // page tables, and the program's own code
  limit.rlim_cur = mapped + (*available - for_linux) + (threads * DeepThread::stack_bytes);
  setrlimit(RLIMIT_DATA, &limit);
}

} // namespace devs
