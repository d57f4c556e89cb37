#pragma once

#include "collections/pool.h"
#include "devs/abi.h"
#include "segment/calendar.h"

#include <string_view>
#include <vector>

namespace devs {

inline constexpr int deepest_value = 1000;

/// Reads the whole text, in the form of text/format.h, into `value`, which is zero bytes. Throws BadInput with the
/// cause; `value` then holds the part that was read, and can be released like a whole one. The defaults of fields that
/// it leaves out read `now`.
void read_value(const ProgramInfo& program, Pool& pool, const TypeInfo& type, std::string_view text, void* value,
                Time now = 0, Dating dating = {});

/// Gives a field of the struct at `record` its default. Throws BadInput if working that out fails.
void fill_left_out(const ProgramInfo& program, Pool& pool, const FieldInfo& field, Time now, const Calendar* calendar,
                   void* record);

/// Splits at the commas that are outside quotes and brackets.
std::vector<std::string_view> split_values(std::string_view text);

} // namespace devs
