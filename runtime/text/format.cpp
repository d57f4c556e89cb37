#include "text/format.h"

#include "collections/in_use.h"
#include "collections/value.h"
#include "text/bounded_writer.h"
#include "text/tagged.h"

#include <cstring>
#include <utility>

namespace devs {
namespace {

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
      structure(type, value);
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
      append_distribution(out_, type.element->kind, bytes_of(block_of(value)), ticks_per_second_);
      break;
    }
  }

private:
  void structure(const TypeInfo& type, const void* value) {
    switch (type.form) {
    case StructForm::Plain:
      fields(type.fields, value);
      break;
    case StructForm::Variants:
      write(tag_type(type), value);
      if (const Slice<FieldInfo> payload = payload_of(type, tag_of(type, value)); payload.size != 0)
        fields(payload, value);
      break;
    case StructForm::Optional:
      if (tag_of(type, value) == 0)
        out_ += "none";
      else
        write(without_optional(type), field_of(value, held_field(type).offset));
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

std::string cut_after(std::string text, std::size_t longest) {
  if (text.size() <= longest)
    return text;
  text.resize(text.find_last_of(" ,{[\"", longest) + 1);
  return text + "... (cut)";
}

} // namespace devs
