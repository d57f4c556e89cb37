#include "embed/typed_input.h"

#include "base/bad_input.h"
#include "base/unicode.h"
#include "collections/descent.h"
#include "segment/scalar_reader.h"
#include "segment/value_reader.h"
#include "text/format.h"
#include "text/tagged.h"

#include <array>
#include <cmath>
#include <cstring>
#include <span>

namespace devs {
namespace {

[[noreturn]] void refuse_kind(const devs_value& given, std::string_view wanted) {
  constexpr std::array kinds{"none", "a bool", "an int", "a real", "a time", "text", "a list", "a map"};
  if (given.kind < 0 || given.kind > DEVS_MAP)
    throw BadInput("a value has the unknown kind " + std::to_string(given.kind));
  throw BadInput("expected " + std::string(wanted) + ", but this is " + kinds[given.kind]);
}

std::string_view text_in(const devs_value& given) {
  if (given.kind != DEVS_TEXT)
    refuse_kind(given, "a name");
  if (given.length != 0 && given.as.text == nullptr)
    throw BadInput("the text of a value is null");
  return {given.as.text, given.length};
}

/// Of a list or map.
std::span<const devs_value> items_in(const devs_value& given) {
  if (given.length != 0 && given.as.items == nullptr)
    throw BadInput("the items of a value are null");
  return {given.as.items, given.length * (given.kind == DEVS_MAP ? 2 : 1)};
}

class TypedReader {
public:
  TypedReader(const ProgramInfo& program, Pool& pool, Time now) : program_(program), pool_(pool), now_(now) {}

  void read(const TypeInfo& type, const devs_value& given, void* value) {
    if (is_optional(type)) {
      if (given.kind != DEVS_NONE)
        read(without_optional(type), given, hold(type, value));
    } else if (given.kind == DEVS_LIST || given.kind == DEVS_MAP) {
      const Descent::Level level(descent_);
      read_parts(type, given, value);
    } else if (given.kind == DEVS_TEXT) {
      read_text(type, text_in(given), value);
    } else if (!store_directly(type, given, value)) {
      read_text(type, number_text(type, given), value);
    }
  }

private:
  void read_text(const TypeInfo& type, std::string_view text, void* value) {
    if (type.kind == TypeKind::String && is_utf8(text))
      block_of(value) = make_bytes(pool_, text);
    else
      read_value(program_, pool_, type, text, value, now_);
  }

  bool store_directly(const TypeInfo& type, const devs_value& given, void* value) const {
    if (type.kind == TypeKind::Time)
      store_integer(type, value, read_typed_time(given, program_.ticks_per_second));
    else if (type.kind == TypeKind::Bool && given.kind == DEVS_BOOL)
      store_integer(type, value, given.as.integer != 0 ? 1 : 0);
    else if (type.kind == TypeKind::Real && given.kind == DEVS_REAL)
      std::memcpy(value, &given.as.real, sizeof(double));
    else if (type.kind == TypeKind::Int && given.kind == DEVS_INT && given.as.integer >= type.low &&
             given.as.integer <= type.high)
      store_integer(type, value, given.as.integer);
    else
      return type.kind == TypeKind::Signal && given.kind == DEVS_NONE;
    return true;
  }

  /// The reader of text converts a number to another type, or says why it cannot.
  std::string number_text(const TypeInfo& type, const devs_value& given) const {
    const bool is_dist = type.kind == TypeKind::Dist;
    const bool takes_number = is_dist || type.kind == TypeKind::Int || type.kind == TypeKind::Real;
    std::string text;
    if (is_dist && type.element->kind == TypeKind::Time)
      append_time(text, read_typed_time(given, program_.ticks_per_second), program_.ticks_per_second);
    else if (is_dist && given.kind == DEVS_BOOL)
      text = given.as.integer != 0 ? "true" : "false";
    else if (takes_number && given.kind == DEVS_INT)
      append_int(text, given.as.integer);
    else if (takes_number && given.kind == DEVS_REAL)
      append_real(text, given.as.real);
    else
      refuse_kind(given, type.name);
    return text;
  }

  void read_parts(const TypeInfo& type, const devs_value& given, void* value) {
    const std::span<const devs_value> items = items_in(given);
    const bool is_keyed = type.kind == TypeKind::Map || type.kind == TypeKind::Heap;
    if (is_plain_struct(type)) {
      read_fields(type.fields, type.name, given, value);
    } else if (has_payloads(type) && given.kind == DEVS_MAP && given.length == 1) {
      read_value(program_, pool_, tag_type(type), text_in(items[0]), value);
      const std::int64_t tag = tag_of(type, value);
      read_fields(payload_of(type, tag), variants_of(type)[tag], items[1], value);
    } else if (is_keyed && given.kind == DEVS_MAP) {
      for (std::size_t i = 0; i < items.size(); i += 2)
        add_pair(type, items.subspan(i, 2), block_of(value));
    } else if (is_keyed) {
      for (const devs_value& pair : items) {
        if (pair.kind != DEVS_LIST || pair.length != 2)
          refuse_kind(pair, "a key and a value");
        add_pair(type, items_in(pair), block_of(value));
      }
    } else if (type.kind == TypeKind::List && given.kind == DEVS_LIST) {
      for (const devs_value& item : items)
        add_entry(pool_, type, block_of(value), nullptr, made(*type.element, item).data());
    } else {
      refuse_kind(given, type.name);
    }
  }

  Value made(const TypeInfo& type, const devs_value& given) {
    Value value(pool_, type);
    read(type, given, value.data());
    return value;
  }

  void add_pair(const TypeInfo& type, std::span<const devs_value> pair, Block*& block) {
    const Value key = made(*type.key, pair[0]);
    if (!std::is_eq(compare(*type.key, key.data(), key.data())))
      throw BadInput("nan cannot be a key");
    const std::uint32_t length = length_of(block);
    add_entry(pool_, type, block, key.data(), made(*type.element, pair[1]).data());
    if (length_of(block) == length)
      throw BadInput(std::string("a key of ") + type.name + " is given twice");
  }

  void read_fields(Slice<FieldInfo> fields, const char* owner, const devs_value& given, void* record) {
    if (given.kind != DEVS_MAP)
      refuse_kind(given, std::string("the fields of ") + owner);
    const std::span<const devs_value> items = items_in(given);
    const auto is_among_first = [&](std::size_t count, std::string_view name) {
      for (std::size_t i = 0; i < count; i += 2)
        if (text_in(items[i]) == name)
          return true;
      return false;
    };
    for (std::size_t i = 0; i < items.size(); i += 2) {
      const std::string_view name = text_in(items[i]);
      const FieldInfo* field = std::ranges::find(fields, name, &FieldInfo::name);
      if (field == fields.end())
        throw BadInput(owner + (" has no field " + cited(name)) + name_hint(name, names_of(fields)));
      if (is_among_first(i, name))
        throw BadInput("field " + cited(name) + " is given twice");
      try {
        read(*field->type, items[i + 1], field_of(record, field->offset));
      } catch (const BadInput& error) {
        throw BadInput("field " + cited(name) + ": " + error.what());
      }
    }
    if (given.length == fields.size)
      return;
    for (const FieldInfo& field : fields)
      if (!is_among_first(items.size(), field.name))
        fill_left_out(program_, pool_, field, now_, nullptr, record);
  }

  const ProgramInfo& program_;
  Pool& pool_;
  Time now_;
  Descent descent_;
};

} // namespace

void read_typed(const ProgramInfo& program, Pool& pool, const TypeInfo& type, const devs_value& given, void* value,
                Time now) {
  TypedReader(program, pool, now).read(type, given, value);
}

Time read_typed_time(const devs_value& given, std::int64_t ticks_per_second) {
  if (given.kind == DEVS_TIME)
    return given.as.integer;
  if (given.kind == DEVS_TEXT)
    return read_time(trim(text_in(given)), ticks_per_second);
  if (given.kind != DEVS_INT && given.kind != DEVS_REAL)
    refuse_kind(given, "time");
  // A long double holds every int exactly.
  const long double seconds = given.kind == DEVS_INT ? static_cast<long double>(given.as.integer) : given.as.real;
  if (std::isinf(seconds) && seconds > 0)
    return infinity;
  const long double ticks = seconds * ticks_per_second;
  if (!(std::abs(ticks) < infinity - 1)) {
    std::string text;
    append_real(text, static_cast<double>(seconds));
    throw BadInput(cited(text) + " seconds is not a time that the model's resolution can hold");
  }
  return std::llrint(ticks);
}

} // namespace devs
