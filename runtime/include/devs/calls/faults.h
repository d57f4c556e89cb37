#pragma once

// Checks, and the faults that they raise.

#include "devs/abi.h"
#include "devs/rule.h"

#include <cstddef>
#include <cstdint>

namespace devs {
extern "C" {

[[noreturn, gnu::cold]] void devs_fail(Context* context, const Site* site, Rule rule, std::int64_t a, std::int64_t b,
                                       std::int64_t c);
[[noreturn, gnu::cold]] void devs_fail_arithmetic(Context* context, const Site* site, Trouble trouble);
[[noreturn, gnu::cold]] void devs_illegal(const Site* site, const Block* why);
/// For times that are negative or very late, and so may overflow.
Time devs_add_far_times(Context* context, const Site* site, Time a, Time b);
Time devs_subtract_far_times(Context* context, const Site* site, Time a, Time b);
[[gnu::cold]] void devs_check_deep_call(Context* context, const Site* site);
/// `bounds` is the record or the like with the bounds that depend on parameters.
void devs_check_ranges(const Site* site, const TypeInfo* type, const void* value, const void* bounds);
void devs_enter_call(Context* context, const Site* site);
void devs_leave_call(Context* context);

} // extern "C"
} // namespace devs
