#include "evaluate/text.h"

#include "devs/arithmetic.h"
#include "evaluate/distribution.h"
#include "text/distribution_forms.h"
#include "text/format.h"

#include <utility>

namespace devsc::evaluate {
namespace {

void append_text(std::string& out, const ir::Program& program, const Value& value, ir::TypeId type_id);

void append_distribution_text(std::string& out, const ir::Program& program, const Value::Items& items,
                              ir::TypeId sample) {
  const std::string_view name = devs::distribution_forms.at(items[0].integer()).name;
  if (name.empty()) {
    append_text(out, program, items[1], sample);
    return;
  }
  out.append(name).append("(");
  if (items[1].has_items()) {
    const char* separator = "[";
    for (const Value& weight : items[1].items()) {
      out += std::exchange(separator, ", ");
      devs::append_real(out, weight.is_real() ? weight.real() : static_cast<double>(weight.integer()));
    }
    out += "])";
    return;
  }
  for (std::size_t i = 1; i < items.size(); ++i) {
    append_text(out, program, items[i], distribution_parameter_type(sample, items, i));
    out += i + 1 < items.size() ? ", " : ")";
  }
}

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

void append_text(std::string& out, const ir::Program& program, const Value& value, ir::TypeId type_id) {
  const ir::Type& type = program.types[type_id];
  if (!value.is_known())
    out += '?';
  else if (value.is_real())
    devs::append_real(out, value.real());
  else if (value.is_text())
    devs::append_quoted(out, value.text());
  else if (type.kind == ir::TypeKind::Dist)
    append_distribution_text(out, program, value.items(), type.element);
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
