#include "text/json.h"

#include "text/bounded_writer.h"
#include "text/format.h"
#include "text/tagged.h"

namespace devs {
namespace {

class JsonWriter : public BoundedWriter {
public:
  using BoundedWriter::BoundedWriter;

  void fields(Slice<FieldInfo> fields, const void* record) {
    out_ += '{';
    for (const FieldInfo& field : fields) {
      out_.append(&field == fields.begin() ? "\"" : ",\"").append(field.name).append("\":");
      write(*field.type, field_of(record, field.offset));
    }
    out_ += '}';
  }

  void write(const TypeInfo& type, const void* value) {
    if (type.kind == TypeKind::Signal || (is_optional(type) && tag_of(type, value) == 0)) {
      out_ += "null";
    } else if (is_optional(type)) {
      write(without_optional(type), field_of(value, held_field(type).offset));
    } else if (has_payloads(type)) {
      write_variant(type, value);
    } else if (type.kind == TypeKind::Struct) {
      fields(type.fields, value);
    } else if (type.kind == TypeKind::List || type.kind == TypeKind::Heap || type.kind == TypeKind::Map) {
      entries(type, block_of(value), ",", [&](const void* entry) { write_entry(type, entry); });
    } else {
      const std::size_t start = out_.size();
      append_value(out_, type, value, ticks_per_second_);
      const bool is_word = (type.kind == TypeKind::Real || type.kind == TypeKind::Time) && out_.back() > '9';
      if (is_word || type.kind == TypeKind::Enum || type.kind == TypeKind::Dist)
        out_.insert(start, 1, '"') += '"';
    }
  }

private:
  void write_variant(const TypeInfo& type, const void* value) {
    const Slice<FieldInfo> payload = payload_of(type, tag_of(type, value));
    if (payload.size == 0) {
      write(tag_type(type), value);
      return;
    }
    out_ += '{';
    write(tag_type(type), value);
    out_ += ':';
    fields(payload, value);
    out_ += '}';
  }

  void write_entry(const TypeInfo& type, const void* entry) {
    const bool has_key = type.kind != TypeKind::List;
    if (has_key) {
      out_ += '[';
      write(*type.key, entry);
      out_ += ',';
    }
    write(*type.element, field_of(entry, type.element_offset));
    if (has_key)
      out_ += ']';
  }
};

} // namespace

void append_json_fields(std::string& out, Slice<FieldInfo> fields, const void* record, std::int64_t ticks_per_second) {
  JsonWriter(out, ticks_per_second).fields(fields, record);
}

void append_json(std::string& out, const TypeInfo& type, const void* value, std::int64_t ticks_per_second) {
  JsonWriter(out, ticks_per_second).write(type, value);
}

} // namespace devs
