#include "tasks/tasks.h"

#include <catch2/catch.hpp>

#include <stdexcept>
#include <string>
#include <vector>

TEST_CASE("every task runs once") {
  const std::size_t count = GENERATE(0, 1, 2, 1000);
  std::vector<int> runs(count);
  devsc::tasks::run_each(count, [&](std::size_t i) { ++runs[i]; });
  CHECK(runs == std::vector<int>(count, 1));
}

TEST_CASE("the failure of the first task that fails is the one thrown") {
  const auto fail_from_seven = [](std::size_t i) {
    if (i >= 7)
      throw std::runtime_error(std::to_string(i));
  };
  CHECK_THROWS_WITH(devsc::tasks::run_each(100, fail_from_seven), "7");
}
