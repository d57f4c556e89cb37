#include "collections/value.h"
#include "devs/calls.h"
#include "kernel/context.h"
#include "kernel/violation.h"

#include <string>

namespace devs {

void devs_trace_process(Context* /*context*/, std::int64_t /*process*/, bool /*has_begun*/) {}

void devs_fail_in_a_loop(Context* context) {
  throw ZeroTimeLoop("a zero-time loop: processes go on more than " + std::to_string(context->most_turns) +
                     " times in one transition (if it really needs so many, raise --max-steps)");
}

void devs_fail_with_too_many(std::int64_t most) {
  throw LimitReached("more than " + std::to_string(most) + " processes are under way at once");
}

} // namespace devs
