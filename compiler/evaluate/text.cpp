#include "evaluate/text.h"

#include "devs/arithmetic.h"
#include "evaluate/distribution.h"
#include "text/format.h"

#include <utility>

namespace devsc::evaluate {
namespace {

void append_text(std::string& out, const ir::Program& program, const Value& value, ir::TypeId type_id);

void append_items_text(std::string& out, const ir::Program& program, const Value::Items& items, const ir::Type& type) {
  const bool is_struct = type.kind == ir::TypeKind::Struct;
  out += is_struct ? '{' : '[';
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0)
      out += !is_struct && type.kind != ir::TypeKind::List && i % 2 == 1 ? ": " : ", ";
    if (is_struct)
      out += type.fields[i].name + ": ";
    append_text(out, program, items[i], item_type(type, i));
  }
  out += is_struct ? '}' : ']';
}

/// For an optional, or an enum with payloads.
void append_tagged_text(std::string& out, const ir::Program& program, const Value::Items& items, const ir::Type& type) {
  const Value& tag = items[ir::tag_field];
  if (type.form == ir::StructForm::Optional && tag.is_known()) {
    if (tag.integer() == 0)
      out += "none";
    else
      append_text(out, program, items[ir::held_field], type.fields[ir::held_field].type);
    return;
  }
  append_text(out, program, tag, type.fields[ir::tag_field].type);
  bool has_payload = false;
  for (std::size_t i = 0; i < items.size() && tag.is_known(); ++i)
    if (type.fields[i].variant == tag.integer()) {
      out += (std::exchange(has_payload, true) ? ", " : "{") + type.fields[i].name + ": ";
      append_text(out, program, items[i], type.fields[i].type);
    }
  out += has_payload ? "}" : "";
}

void append_text(std::string& out, const ir::Program& program, const Value& value, ir::TypeId type_id) {
  const ir::Type& type = program.types[type_id];
  if (!value.is_known())
    out += '?';
  else if (value.is_real())
    devs::append_real(out, value.real());
  else if (type.kind == ir::TypeKind::Dist)
    devs::append_distribution(out, scalar_kind(program.types, type.element), block_bytes(value),
                              program.ticks_per_second);
  else if (value.is_text())
    devs::append_quoted(out, value.text());
  else if (type.form != ir::StructForm::Plain)
    append_tagged_text(out, program, value.items(), type);
  else if (value.has_items())
    append_items_text(out, program, value.items(), type);
  else if (type.kind == ir::TypeKind::Bool)
    out += value.integer() != 0 ? "true" : "false";
  else if (type.kind == ir::TypeKind::Time)
    devs::append_time(out, value.integer(), program.ticks_per_second);
  else if (type.kind == ir::TypeKind::Enum)
    out += type.variants[value.integer()];
  else if (type.kind == ir::TypeKind::Int)
    devs::append_int(out, value.integer());
}

} // namespace

std::string to_text(const ir::Program& program, const Value& value, ir::TypeId type) {
  std::string out;
  append_text(out, program, value, type);
  return out;
}

std::string time_text(const ir::Program& program, std::int64_t ticks) {
  return to_text(program, Value::of_integer(ticks), ir::time_type) + (ticks == devs::infinity ? "" : "s");
}

} // namespace devsc::evaluate
