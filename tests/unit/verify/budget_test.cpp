#include "system/memory_cap.h"
#include "verify/budget.h"

#include <catch2/catch.hpp>

namespace {

void work_with(std::uint64_t free_bytes) {
  const devs::Interrupt interrupt;
  devsc::verify::Budget budget(UINT64_MAX, free_bytes, interrupt);
  for (int piece = 0; piece < 1000; ++piece)
    budget.spend();
}

} // namespace

TEST_CASE("a search ends when it holds half of the memory that was free") {
  const std::uint64_t held = devs::resident_memory();
  CHECK_NOTHROW(work_with(held * 4));
  CHECK_THROWS_WITH(work_with(held * 3 / 2), Catch::Contains("half of the memory"));
}
