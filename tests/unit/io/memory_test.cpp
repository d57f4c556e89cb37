#include "io/memory_cap.h"

#include <catch2/catch.hpp>
#include <filesystem>
#include <fstream>
#include <unistd.h>

namespace devs {
namespace {

TEST_CASE("the memory available is the least of the machine's and of every control group's above the process") {
  const auto root = std::filesystem::temp_directory_path() / ("devs-memory-" + std::to_string(getpid()));
  const auto write = [&](const char* name, const char* text) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  };
  CHECK(!available_memory(Swap::Counts, root));
  write("proc/meminfo", "MemTotal:  900 kB\nMemAvailable:   70 kB\nSwapFree:  30 kB\n");
  CHECK(available_memory(Swap::Counts, root) == 102'400U);
  CHECK(available_memory(Swap::DoesNotCount, root) == 71'680U);

  write("proc/self/cgroup", "0::/jobs/mine\n");
  write("sys/fs/cgroup/jobs/mine/memory.max", "max\n");
  CHECK(available_memory(Swap::Counts, root) == 102'400U);
  write("sys/fs/cgroup/jobs/memory.max", "5000\n");
  CHECK(available_memory(Swap::Counts, root) == 5000U);

  // A container sees its own group at the top, under whatever name.
  write("proc/self/cgroup", "4:memory:/docker/abc\n0::/\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n");
  CHECK(available_memory(Swap::Counts, root) == 3000U);
  std::filesystem::remove_all(root);
}

} // namespace
} // namespace devs
