#include "segment/value_reader.h"

#include "base/bad_input.h"
#include "base/unicode.h"
#include "collections/descent.h"
#include "collections/value.h"
#include "kernel/simulation.h"
#include "segment/distribution_reader.h"
#include "segment/scalar_reader.h"
#include "segment/text_cursor.h"
#include "text/tagged.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

namespace devs {
namespace {

std::vector<std::string_view> variants_in_any_case(const TypeInfo& type, std::string_view text) {
  std::vector<std::string_view> matches;
  for (const std::string_view variant : variants_of(type))
    if (variant.size() == text.size() && lower_case(variant) == lower_case(text))
      matches.push_back(variant);
  return matches;
}

/// `None` and `NONE` count too, unless they could be a value of the type that is held.
bool means_none(const TypeInfo& held, std::string_view text) {
  constexpr std::string_view none = "none";
  return text == none || (text.size() == none.size() && lower_case(text) == none && held.kind != TypeKind::String &&
                          variants_in_any_case(held, text).empty());
}

class ValueParser : private TextCursor {
public:
  ValueParser(const ProgramInfo& program, Pool& pool, std::string_view text, Time now, Dating dating)
      : TextCursor{text}, program_(program), pool_(pool), now_(now), dating_(dating) {}

  void parse_whole(const TypeInfo& type, void* value) {
    parse(type, value, "");
    if (!trim(rest).empty())
      throw BadInput("unexpected " + cited(trim(rest)) + " after the value");
  }

private:
  void parse(const TypeInfo& type, void* value, std::string_view ends) {
    if (++depth_ > deepest_value)
      throw BadInput("a value is limited to " + std::to_string(deepest_value) + " levels of nesting");
    switch (type.kind) {
    case TypeKind::Signal:
      if (const std::string_view text = token(ends); !text.empty())
        throw BadInput("a signal has no value, but this is " + cited(text));
      break;
    case TypeKind::Real: {
      const std::uint64_t bits = word(type.kind, ends);
      std::memcpy(value, &bits, sizeof bits);
      break;
    }
    case TypeKind::Bool:
    case TypeKind::Time:
      store_integer(type, value, static_cast<std::int64_t>(word(type.kind, ends)));
      break;
    case TypeKind::Int:
      store_integer(type, value, int_in_range(type, token(ends)));
      break;
    case TypeKind::Enum:
      store_integer(type, value, variant(type, token(ends)));
      break;
    case TypeKind::String:
      block_of(value) = make_bytes(pool_, accept('"') ? rest_of_string() : std::string(token(ends)));
      break;
    case TypeKind::Struct:
      parse_struct(type, value, ends);
      break;
    case TypeKind::List:
    case TypeKind::Heap:
    case TypeKind::Map:
      sequence('[', ']', type.name, [&] { parse_entry(type, block_of(value)); });
      break;
    case TypeKind::Dist:
      block_of(value) =
          make_bytes(pool_, read_distribution(*this, type.element->kind, ends, program_.ticks_per_second));
      break;
    }
    --depth_;
  }

  std::uint64_t word(TypeKind kind, std::string_view ends) {
    if (kind == TypeKind::Time && dating_.calendar)
      return dating_.calendar->read(token(ends), program_.ticks_per_second, *dating_.column);
    return read_word(token(ends), kind, program_.ticks_per_second);
  }

  static std::int64_t int_in_range(const TypeInfo& type, std::string_view text) {
    const std::int64_t value = read_int(text);
    if (value < type.low || value > type.high)
      throw BadInput(cited(text) + " is outside the range " + std::to_string(type.low) + ".." +
                     (type.high == INT64_MAX ? "" : std::to_string(type.high)));
    return value;
  }

  static std::int64_t variant(const TypeInfo& type, std::string_view text) {
    const Slice<const char*> variants = variants_of(type);
    if (const auto* exact = std::ranges::find(variants, text); exact != variants.end())
      return exact - variants.begin();
    const std::vector<std::string_view> matches = variants_in_any_case(type, text);
    if (matches.size() > 1)
      throw BadInput(cited(text) + " could be " + cited(matches[0]) + " or " + cited(matches[1]) +
                     "; write it in the letter case of the one that is meant");
    if (matches.empty())
      throw BadInput(cited(text) + " is not a variant of " + type.name +
                     name_hint(text, std::vector<std::string>(variants.begin(), variants.end())));
    return std::ranges::find(variants, matches[0]) - variants.begin();
  }

  std::string rest_of_string() {
    constexpr std::string_view letters = "\"\\/bfnrt", meanings = "\"\\/\b\f\n\r\t";
    std::string text;
    while (true) {
      const std::size_t stop = rest.find_first_of("\"\\");
      if (stop == std::string_view::npos)
        throw BadInput("a string has no closing quote");
      text += rest.substr(0, stop);
      rest.remove_prefix(stop);
      if (accept('"'))
        return text;
      if (const std::size_t escape = rest.size() > 1 ? letters.find(rest[1]) : letters.size();
          escape < letters.size()) {
        text += meanings[escape];
        rest.remove_prefix(2);
      } else {
        append_utf8(text, escaped_code_point());
      }
    }
  }

  char32_t escaped_code_point() {
    const char32_t first = escaped_unit();
    if (first < 0xD800 || first > 0xDFFF)
      return first;
    const char32_t second = first < 0xDC00 && rest.starts_with("\\u") ? escaped_unit() : 0;
    if (second < 0xDC00 || second > 0xDFFF)
      throw BadInput("a string has half of a surrogate pair");
    return 0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00);
  }

  char32_t escaped_unit() {
    const std::string_view escape = rest.substr(0, 6);
    std::uint16_t unit = 0;
    if (escape.size() != 6 || escape[1] != 'u' ||
        std::from_chars(escape.begin() + 2, escape.end(), unit, 16).ptr != escape.end())
      throw BadInput("a string has a bad escape at " + cited(escape) + "; write a backslash as \\\\");
    rest.remove_prefix(escape.size());
    return unit;
  }

  void parse_struct(const TypeInfo& type, void* value, std::string_view ends) {
    switch (type.form) {
    case StructForm::Plain:
      parse_fields(type.fields, type.name, value);
      break;
    case StructForm::Variants:
      parse_variant(type, value, ends);
      break;
    case StructForm::Optional:
      if (means_none(without_optional(type), TextCursor{rest}.token(ends)))
        token(ends);
      else
        parse(without_optional(type), hold(type, value), ends);
      break;
    }
  }

  void parse_variant(const TypeInfo& type, void* value, std::string_view ends) {
    const std::int64_t tag = variant(type, token(std::string(ends) + "{("));
    store_integer(tag_type(type), value, tag);
    const std::string name = variants_of(type)[tag];
    const Slice<FieldInfo> payload = payload_of(type, tag);
    if (payload.size == 0 && rest.starts_with('{'))
      throw BadInput("variant " + cited(name) + " has no payload");
    if (payload.size == 0)
      return;
    if (!rest.starts_with('{')) {
      std::string usage = name + "{";
      for (const FieldInfo& field : payload)
        usage.append(field.name).append(&field + 1 == payload.end() ? ": ...}" : ": ..., ");
      throw BadInput("variant " + cited(name) + " has a payload; write " + usage);
    }
    parse_fields(payload, name, value);
  }

  void parse_fields(Slice<FieldInfo> fields, std::string_view owner, void* value) {
    std::vector<bool> given(fields.size);
    sequence('{', '}', owner, [&] {
      const std::string name = accept('"') ? rest_of_string() : std::string(token(ends_of_key));
      const FieldInfo* field = std::ranges::find(fields, name, &FieldInfo::name);
      if (field == fields.end())
        throw BadInput(std::string(owner) + " has no field " + cited(name) + name_hint(name, names_of(fields)));
      if (given[field - fields.begin()])
        throw BadInput("field " + cited(name) + " is given twice");
      given[field - fields.begin()] = true;
      expect(':', owner);
      parse(*field->type, field_of(value, field->offset), ends_of_item);
    });
    for (std::size_t i = 0; i < given.size(); ++i)
      if (!given[i])
        fill_left_out(program_, pool_, fields[i], now_, dating_.calendar, value);
  }

  void parse_entry(const TypeInfo& type, Block*& block) {
    const Descent::Level level(descent_);
    Value element(pool_, *type.element);
    if (type.kind == TypeKind::List) {
      parse(*type.element, element.data(), ends_of_item);
      add_entry(pool_, type, block, nullptr, element.data());
      return;
    }
    Value key(pool_, *type.key);
    const std::string_view from_key = rest;
    parse(*type.key, key.data(), ends_of_key);
    const std::string_view key_text = since(from_key);
    if (!std::is_eq(compare(*type.key, key.data(), key.data())))
      throw BadInput("nan cannot be a key");
    expect(':', type.name);
    parse(*type.element, element.data(), ends_of_item);
    const std::uint32_t length = length_of(block);
    add_entry(pool_, type, block, key.data(), element.data());
    if (length_of(block) == length)
      throw BadInput("key " + cited(key_text) + " is given twice");
  }

  const ProgramInfo& program_;
  Pool& pool_;
  Time now_;
  Dating dating_;
  int depth_ = 0;
  Descent descent_; ///< for a caller with a small stack
};

} // namespace

void read_value(const ProgramInfo& program, Pool& pool, const TypeInfo& type, std::string_view text, void* value,
                Time now, Dating dating) {
  if (!is_utf8(text))
    throw BadInput("the value is not UTF-8");
  const TypeInfo& held = without_optional(type);
  if (is_optional(type) && (trim(text).empty() || means_none(held, trim(text))))
    return;
  if (held.kind == TypeKind::String && !trim(text).starts_with('"'))
    block_of(is_optional(type) ? hold(type, value) : value) = make_bytes(pool, text);
  else
    ValueParser(program, pool, text, now, dating).parse_whole(type, value);
}

void fill_left_out(const ProgramInfo& program, Pool& pool, const FieldInfo& field, Time now, const Calendar* calendar,
                   void* record) {
  try {
    write_field_start(program, pool, field, now, calendar ? epoch_seconds(calendar->epoch()) : std::nullopt,
                      field_of(record, field.offset));
  } catch (const std::runtime_error& fault) {
    throw BadInput("field " + cited(field.name) + " is left out, and its default fails: " + fault.what());
  }
}

std::vector<std::string_view> split_values(std::string_view text) {
  std::vector<std::string_view> values;
  std::size_t start = 0;
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"')
      in_string = !in_string;
    else if (in_string)
      i += c == '\\' ? 1 : 0;
    else if (c == '(' || c == '[' || c == '{')
      ++depth;
    else if (c == ')' || c == ']' || c == '}')
      --depth;
    if (c == ',' && !in_string && depth <= 0) {
      values.push_back(trim(text.substr(start, i - start)));
      start = i + 1;
    }
  }
  values.push_back(trim(text.substr(start)));
  return values;
}

} // namespace devs
