#pragma once

// A state as the separate values that a waveform or a plot can show.

#include "devs/type_info.h"

#include <cstdint>
#include <string>
#include <vector>

namespace devs {

/// A field that is not a struct, at any depth (`job.id`), or the length of one that is a collection (`len(queue)`).
/// An enum with payloads has its variant (`last`) and the fields of each (`last.ask.term`). An optional has whether it
/// holds a value (`has(due)`), and that value (`due`).
struct Quantity {
  /// A tag that must have a certain value for the quantity to be in use.
  struct Guard {
    const TypeInfo* tag;
    std::uint32_t offset, variant;
  };

  std::string name;
  const TypeInfo* type;
  std::uint32_t offset; ///< in the component's record
  bool is_length = false;
  std::vector<Guard> guards;

  TypeKind kind() const { return is_length ? TypeKind::Int : type->kind; }
  bool is_in_use(const void* record) const;
};

std::vector<Quantity> quantities_of(Slice<FieldInfo> fields);

/// For a bool, int, time, enum or length.
std::int64_t load_integer(const Quantity& quantity, const void* record);

/// As in an event segment, and `none` while it is not in use.
void append_quantity(std::string& out, const Quantity& quantity, const void* record, std::int64_t ticks_per_second);

} // namespace devs
