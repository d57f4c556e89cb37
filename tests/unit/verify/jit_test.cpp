#include "codegen/jit.h"
#include "host/files.h"

#include <catch2/catch.hpp>
#include <stdexcept>

TEST_CASE("a fault passes through code in the JIT, though an unused function was dropped") {
  const devsc::codegen::Jit jit(devsc::host::read_file(UNUSED_FUNCTION_OBJECT));
  void (*const fail)() = [] { throw std::range_error("the fault"); };
  CHECK_THROWS_AS(jit.program().build(nullptr, static_cast<const void*>(&fail)), std::range_error);
}
