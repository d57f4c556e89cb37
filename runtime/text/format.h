#pragma once

// Values as text, in the form of event segments.

#include "devs/arithmetic.h"
#include "devs/type_info.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace devs {

void append_int(std::string& out, std::int64_t value);

/// The shortest form that reads back the same, as Python's `repr` writes it.
void append_real(std::string& out, double value);

/// Exact decimal seconds with no trailing zeros, or `inf`.
void append_time(std::string& out, Time time, std::int64_t ticks_per_second);

/// A bool, int, real or time that is held as a distribution holds it.
void append_word(std::string& out, TypeKind kind, std::uint64_t word, std::int64_t ticks_per_second);

/// From the bytes of its block.
void append_distribution(std::string& out, TypeKind gives, std::string_view bytes, std::int64_t ticks_per_second);

/// In quotes, with JSON's escapes for `"`, `\` and control characters.
void append_quoted(std::string& out, std::string_view text);

/// Nothing for a signal.
void append_value(std::string& out, const TypeInfo& type, const void* value, std::int64_t ticks_per_second);

/// `{name: value, ...}`, for a struct or for the state in a component's record.
void append_fields(std::string& out, Slice<FieldInfo> fields, const void* record, std::int64_t ticks_per_second);

/// The text of values, cut between two words if it has more than `longest` bytes.
std::string cut_after(std::string text, std::size_t longest);

} // namespace devs
