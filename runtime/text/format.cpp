#include "text/format.h"

#include "collections/in_use.h"
#include "collections/value.h"
#include "random/distribution.h"
#include "text/bounded_writer.h"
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

class TextWriter : public BoundedWriter {
public:
  using BoundedWriter::BoundedWriter;

  void fields(Slice<FieldInfo> fields, const void* record) {
    out_ += '{';
    const char* separator = "";
    for (const FieldInfo& field : fields) {
      out_.append(std::exchange(separator, ", ")).append(field.name).append(": ");
      write(*field.type, field_of(record, field.offset));
    }
    out_ += '}';
  }

  void write(const TypeInfo& type, const void* value) {
    if (type.managed && type.kind != TypeKind::Struct && block_of(value) == &block_in_use) {
      out_ += "(being changed)";
      return;
    }
    switch (type.kind) {
    case TypeKind::Signal:
      break;
    case TypeKind::Bool:
    case TypeKind::Int:
    case TypeKind::Time:
      append_word(out_, type.kind, load_integer(type, value), ticks_per_second_);
      break;
    case TypeKind::Real: {
      double real = 0;
      std::memcpy(&real, value, sizeof real);
      append_real(out_, real);
      break;
    }
    case TypeKind::String:
      append_quoted(out_, bytes_of(block_of(value)));
      break;
    case TypeKind::Enum:
      out_ += type.variants[load_integer(type, value)];
      break;
    case TypeKind::Struct:
      fields(type.fields, value);
      break;
    case TypeKind::List:
    case TypeKind::Heap:
    case TypeKind::Map:
      entries(type, block_of(value), ", ", [&](const void* entry) {
        if (type.kind != TypeKind::List) {
          write(*type.key, entry);
          out_ += ": ";
        }
        write(*type.element, field_of(entry, type.element_offset));
      });
      break;
    case TypeKind::Dist:
      append_distribution(out_, type, block_of(value), ticks_per_second_);
      break;
    }
  }
};

} // namespace

void append_fields(std::string& out, Slice<FieldInfo> fields, const void* record, std::int64_t ticks_per_second) {
  TextWriter(out, ticks_per_second).fields(fields, record);
}

void append_value(std::string& out, const TypeInfo& type, const void* value, std::int64_t ticks_per_second) {
  TextWriter(out, ticks_per_second).write(type, value);
}

} // namespace devs
