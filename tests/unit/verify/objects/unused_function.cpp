// A program for the JIT, in which a function that nothing calls comes before one that a fault must pass through.
#include "devs/abi.h"

namespace {

/// Its unwind record is of the least size, 20 bytes.
[[gnu::used]] void unused() {}

/// Calls the function that `arguments` points to.
void build(devs::Context* /*context*/, const void* arguments) {
  const auto callback = *static_cast<void (*const*)()>(arguments);
  callback();
  callback();
}

} // namespace

extern "C" const devs::ProgramInfo devs_program{.build = build};
