#include "collections/block.h"
#include "collections/value.h"
#include "devs/calls.h"
#include "devs/limits.h"
#include "kernel/context.h"
#include "kernel/ranges.h"
#include "kernel/violation.h"

#include <string>

namespace devs {
namespace {

Time value_or_fail(Context* context, const Site* site, Outcome outcome) {
  if (outcome.trouble != Trouble::None)
    devs_fail_arithmetic(context, site, outcome.trouble);
  return outcome.value;
}

} // namespace

void devs_fail(Context* context, const Site* site, Rule rule, std::int64_t a, std::int64_t b, std::int64_t c) {
  throw Violation(site, explain(rule, *site, a, b, c, context->program->ticks_per_second));
}

void devs_fail_arithmetic(Context* context, const Site* site, Trouble trouble) {
  const Rule rule = trouble == Trouble::IntOverflow    ? Rule::IntOverflow
                    : trouble == Trouble::TimeOverflow ? Rule::TimeOverflow
                                                       : Rule::UndefinedTime;
  devs_fail(context, site, rule, 0, 0, 0);
}

Time devs_add_far_times(Context* context, const Site* site, Time a, Time b) {
  return value_or_fail(context, site, time_add(a, b));
}

Time devs_subtract_far_times(Context* context, const Site* site, Time a, Time b) {
  return value_or_fail(context, site, time_subtract(a, b));
}

void devs_illegal(const Site* site, const Block* why) { throw Violation(site, std::string(bytes_of(why))); }

void devs_check_deep_call(Context* context, const Site* site) {
  if (context->call_depth > limits::call_depth)
    throw Violation(site, "calls are nested more than " + std::to_string(limits::call_depth) +
                              " deep: does the recursion end?");
  if (!context->stack_floor)
    context->stack_floor = find_stack_floor();
  if (static_cast<const std::byte*>(__builtin_frame_address(0)) < context->stack_floor)
    throw Violation(site, "the nesting is too deep for the stack of this thread");
}

void devs_check_ranges(const Site* site, const TypeInfo* type, const void* value, const void* bounds) {
  if (const std::optional<std::string> problem = range_problem(*type, value, bounds))
    throw Violation(site, *problem + of_subject(*site));
}

} // namespace devs
