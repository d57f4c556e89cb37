#include "text/format.h"

#include "collections/value.h"
#include "random/distribution.h"
#include "text/distribution_forms.h"

#include <bit>
#include <cstring>
#include <utility>

namespace devs {
namespace {

/// For a bool, int, real or time that is held as a distribution holds it.
void append_word(std::string& out, TypeKind kind, std::uint64_t word, std::int64_t ticks_per_second) {
  if (kind == TypeKind::Bool)
    out += word != 0 ? "true" : "false";
  else if (kind == TypeKind::Real)
    append_real(out, std::bit_cast<double>(word));
  else if (kind == TypeKind::Time)
    append_time(out, static_cast<Time>(word), ticks_per_second);
  else
    append_int(out, static_cast<std::int64_t>(word));
}

void append_distribution(std::string& out, const TypeInfo& type, const Block* block, std::int64_t ticks_per_second) {
  const auto* distribution = block ? reinterpret_cast<const Distribution*>(block->entries()) : nullptr;
  if (!distribution || distribution->kind == DistKind::Constant) {
    append_word(out, type.element->kind, distribution ? distribution->a : 0, ticks_per_second);
    return;
  }
  const DistributionForm& form = distribution_forms[static_cast<std::size_t>(distribution->kind)];
  out += form.name;
  const char* separator = "";
  if (distribution->kind == DistKind::Discrete) {
    out += "([";
    for (const double weight : discrete_weights(*distribution)) {
      out += std::exchange(separator, ", ");
      append_real(out, weight);
    }
    out += "])";
    return;
  }
  out += '(';
  const std::array words{distribution->a, distribution->b, distribution->c};
  for (std::size_t i = 0; i < words.size() && !form.parameters[i].name.empty(); ++i) {
    out += std::exchange(separator, ", ");
    const TypeKind kind = form.parameters[i].type;
    append_word(out, kind == TypeKind::Dist ? distribution->result : kind, words[i], ticks_per_second);
  }
  out += ')';
}

void append_entries(std::string& out, const TypeInfo& type, const Block* block, std::int64_t ticks_per_second) {
  out += '[';
  const char* separator = "";
  for (const void* entry : ordered_entries(type, block)) {
    out += std::exchange(separator, ", ");
    if (type.kind != TypeKind::List) {
      append_value(out, *type.key, entry, ticks_per_second);
      out += ": ";
    }
    append_value(out, *type.element, field_of(entry, type.element_offset), ticks_per_second);
  }
  out += ']';
}

} // namespace

void append_fields(std::string& out, Slice<FieldInfo> fields, const void* record, std::int64_t ticks_per_second) {
  out += '{';
  const char* separator = "";
  for (const FieldInfo& field : fields) {
    out.append(std::exchange(separator, ", ")).append(field.name).append(": ");
    append_value(out, *field.type, field_of(record, field.offset), ticks_per_second);
  }
  out += '}';
}

void append_value(std::string& out, const TypeInfo& type, const void* value, std::int64_t ticks_per_second) {
  switch (type.kind) {
  case TypeKind::Signal:
    break;
  case TypeKind::Bool:
  case TypeKind::Int:
  case TypeKind::Time:
    append_word(out, type.kind, load_integer(type, value), ticks_per_second);
    break;
  case TypeKind::Real: {
    double real = 0;
    std::memcpy(&real, value, sizeof real);
    append_real(out, real);
    break;
  }
  case TypeKind::String:
    append_quoted(out, bytes_of(block_of(value)));
    break;
  case TypeKind::Enum:
    out += type.variants[load_integer(type, value)];
    break;
  case TypeKind::Struct:
    append_fields(out, type.fields, value, ticks_per_second);
    break;
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
    append_entries(out, type, block_of(value), ticks_per_second);
    break;
  case TypeKind::Dist:
    append_distribution(out, type, block_of(value), ticks_per_second);
    break;
  }
}

} // namespace devs
