#include "system/cores.h"
#include "system/memory_cap.h"

#include <catch2/catch.hpp>
#include <filesystem>
#include <fstream>
#include <unistd.h>

namespace devs {
namespace {

/// A folder that stands for the root of the file system.
class FakeSystem {
public:
  FakeSystem() = default;
  FakeSystem(const FakeSystem&) = delete;
  FakeSystem& operator=(const FakeSystem&) = delete;
  ~FakeSystem() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  std::string root() const { return root_; }
  void write(const char* name, const char* text) const {
    std::filesystem::create_directories((root_ / name).parent_path());
    std::ofstream(root_ / name) << text;
  }

private:
  std::filesystem::path root_ = std::filesystem::temp_directory_path() / ("devs-system-" + std::to_string(getpid()));
};

TEST_CASE("the memory available is the least of the machine's and of every control group's above the process") {
  const FakeSystem system;
  const std::string root = system.root();
  CHECK(!available_memory(Swap::Counts, root));
  system.write("proc/meminfo", "MemTotal:  900 kB\nMemAvailable:   70 kB\nSwapFree:  30 kB\n");
  CHECK(available_memory(Swap::Counts, root) == 102'400U);
  CHECK(available_memory(Swap::DoesNotCount, root) == 71'680U);

  system.write("proc/self/cgroup", "0::/jobs/mine\n");
  system.write("sys/fs/cgroup/jobs/mine/memory.max", "max\n");
  CHECK(available_memory(Swap::Counts, root) == 102'400U);
  system.write("sys/fs/cgroup/jobs/memory.max", "5000\n");
  CHECK(available_memory(Swap::Counts, root) == 5000U);

  // A container sees its own group at the top, under whatever name.
  system.write("proc/self/cgroup", "4:memory:/docker/abc\n0::/\n");
  system.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n");
  CHECK(available_memory(Swap::Counts, root) == 3000U);
}

TEST_CASE("the cores available are within the CPU quota of every control group above the process") {
  const FakeSystem system;
  const unsigned all = available_cores(system.root());
  const auto cores_with = [&](const char* name, const char* text) {
    system.write(name, text);
    return available_cores(system.root());
  };
  REQUIRE(all >= 1);

  SECTION("the second version") {
    system.write("proc/self/cgroup", "0::/jobs/mine\n");
    CHECK(cores_with("sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n") == all);
    CHECK(cores_with("sys/fs/cgroup/jobs/mine/cpu.max", "100000000 1000\n") == all);
    CHECK(cores_with("sys/fs/cgroup/jobs/mine/cpu.max", "110000 100000\n") == std::min(all, 2U));
    CHECK(cores_with("sys/fs/cgroup/jobs/cpu.max", "20000 100000\n") == 1);
  }
  SECTION("the first version, in a container") {
    system.write("proc/self/cgroup", "5:cpuset:/other\n3:cpuacct,cpu:/docker/abc\n0::/\n");
    system.write("sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "50000\n");
    CHECK(cores_with("sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "50000\n") == all);
    system.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
    CHECK(cores_with("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n") == all);
    CHECK(cores_with("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n") == 1);
  }
}

} // namespace
} // namespace devs
