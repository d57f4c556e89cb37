#include "verify/budget.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <unistd.h>

namespace devsc::verify {
namespace {

constexpr std::uint64_t kilobyte = 1024;
constexpr const char* erase_line = "\r\x1b[K";

/// The number after `key` in a file of Linux's, or the first word if there is no key. UINT64_MAX if there is none, as
/// for a limit that is not set.
std::uint64_t number_in(const std::filesystem::path& path, std::string_view key = "") {
  std::ifstream file(path);
  for (std::string word; !key.empty() && file >> word && word != key;) {
  }
  std::uint64_t number = 0;
  return file >> number ? number : UINT64_MAX;
}

std::uint64_t resident_bytes() { return number_in("/proc/self/status", "VmRSS:") * kilobyte; }

/// The least of the machine's free memory and the limits of the control groups around this process.
std::uint64_t available_bytes() {
  std::uint64_t bytes = number_in("/proc/meminfo", "MemAvailable:") * kilobyte;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_version_1 = line.find(":memory:") != std::string::npos;
    std::filesystem::path folder = is_version_1 ? "/sys/fs/cgroup/memory" : "/sys/fs/cgroup";
    for (const auto& part : std::filesystem::path("." + line.substr(line.rfind(':') + 1)))
      bytes = std::min(bytes, number_in((folder /= part) / (is_version_1 ? "memory.limit_in_bytes" : "memory.max")));
  }
  return bytes;
}

} // namespace

// A table that grows is held twice for a moment, so only half of the memory is planned with.
Budget::Budget(std::uint64_t max_vertices, const devs::Interrupt& interrupt)
    : interrupt_(interrupt), max_vertices_(max_vertices), max_bytes_(available_bytes() / 2) {}

Budget::~Budget() {
  if (shows_progress_)
    std::fputs(erase_line, stderr);
}

void Budget::count_vertices(std::uint64_t vertices, std::uint64_t unexplored) {
  vertices_ = vertices;
  unexplored_ = unexplored;
  if (vertices > max_vertices_)
    throw Outgrown(fmt::format("the graph has more than {} vertices (--max-vertices)", max_vertices_));
}

void Budget::look_around() {
  using namespace std::chrono_literals;
  if (interrupt_.requested())
    throw Undecided(fmt::format("interrupted after {} vertices", vertices_));
  const Clock::time_point now = Clock::now();
  if (now < next_look_)
    return;
  next_look_ = now + 50ms;
  const std::uint64_t bytes = resident_bytes(), megabytes = bytes / kilobyte / kilobyte;
  if (bytes > max_bytes_)
    throw Outgrown(fmt::format("{} vertices take {} MB, half of the memory that was free", vertices_, megabytes));
  if (now - began_ < 1s || isatty(STDERR_FILENO) == 0)
    return;
  shows_progress_ = true;
  fmt::print(stderr, "{}{} vertices, {} to explore, {} MB, {} s", erase_line, vertices_, unexplored_, megabytes,
             (now - began_) / 1s);
}

} // namespace devsc::verify
