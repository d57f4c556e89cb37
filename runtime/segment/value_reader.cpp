#include "segment/value_reader.h"

#include "base/bad_input.h"
#include "base/unicode.h"
#include "collections/descent.h"
#include "collections/value.h"
#include "kernel/simulation.h"
#include "random/distribution.h"
#include "segment/scalar_reader.h"
#include "text/distribution_forms.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <utility>

namespace devs {
namespace {

/// What ends a value that has no brackets or quotes of its own.
constexpr std::string_view ends_of_item = ",]})", ends_of_key = ",]}):";

class ValueParser {
public:
  ValueParser(const ProgramInfo& program, Pool& pool, std::string_view text, Time now)
      : program_(program), pool_(pool), rest_(text), now_(now) {}

  void parse_whole(const TypeInfo& type, void* value) {
    parse(type, value, "");
    if (!trim(rest_).empty())
      throw BadInput("unexpected " + cited(trim(rest_)) + " after the value");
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
      parse_struct(type, value);
      break;
    case TypeKind::List:
    case TypeKind::Heap:
    case TypeKind::Map:
      sequence('[', ']', type.name, [&] { parse_entry(type, block_of(value)); });
      break;
    case TypeKind::Dist:
      block_of(value) = make_bytes(pool_, distribution(type, ends));
      break;
    }
    --depth_;
  }

  bool accept(char mark) {
    rest_ = trim(rest_);
    const bool found = rest_.starts_with(mark);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  void expect(char mark, std::string_view what) {
    if (!accept(mark))
      throw BadInput(std::string("expected `") + mark + "` in " + std::string(what) + ", but found " +
                     (rest_.empty() ? "nothing" : cited(rest_)));
  }

  std::string_view token(std::string_view ends) {
    const std::string_view text = rest_.substr(0, rest_.find_first_of(ends));
    rest_.remove_prefix(text.size());
    return trim(text);
  }

  template <class ParseItem>
  void sequence(char open, char close, std::string_view what, ParseItem parse_item) {
    expect(open, what);
    while (!accept(close)) {
      if (rest_.empty() || rest_.starts_with(','))
        expect(close, what);
      parse_item();
      if (!accept(',')) {
        expect(close, what);
        return;
      }
    }
  }

  /// A bool, int, real or time, held as a distribution holds it.
  std::uint64_t word(TypeKind kind, std::string_view ends) {
    const std::string_view text = token(ends);
    if (kind == TypeKind::Real)
      return std::bit_cast<std::uint64_t>(read_real(text));
    if (kind == TypeKind::Bool)
      return read_bool(text) ? 1 : 0;
    return kind == TypeKind::Time ? read_time(text, program_.ticks_per_second) : read_int(text);
  }

  static std::int64_t int_in_range(const TypeInfo& type, std::string_view text) {
    const std::int64_t value = read_int(text);
    if (value < type.low || value > type.high)
      throw BadInput(cited(text) + " is outside the range " + std::to_string(type.low) + ".." +
                     (type.high == INT64_MAX ? "" : std::to_string(type.high)));
    return value;
  }

  static std::int64_t variant(const TypeInfo& type, std::string_view text) {
    const auto* found = std::find(type.variants.begin(), type.variants.end(), text);
    if (found == type.variants.end())
      throw BadInput(cited(text) + " is not a variant of " + type.name +
                     name_hint(text, std::vector<std::string>(type.variants.begin(), type.variants.end())));
    return found - type.variants.begin();
  }

  std::string rest_of_string() {
    constexpr std::string_view letters = "\"\\/bfnrt", meanings = "\"\\/\b\f\n\r\t";
    std::string text;
    while (true) {
      const std::size_t stop = rest_.find_first_of("\"\\");
      if (stop == std::string_view::npos)
        throw BadInput("a string has no closing quote");
      text += rest_.substr(0, stop);
      rest_.remove_prefix(stop);
      if (accept('"'))
        return text;
      if (const std::size_t escape = rest_.size() > 1 ? letters.find(rest_[1]) : letters.size();
          escape < letters.size()) {
        text += meanings[escape];
        rest_.remove_prefix(2);
      } else {
        append_utf8(text, escaped_code_point());
      }
    }
  }

  char32_t escaped_code_point() {
    const char32_t first = escaped_unit();
    if (first < 0xD800 || first > 0xDFFF)
      return first;
    const char32_t second = first < 0xDC00 && rest_.starts_with("\\u") ? escaped_unit() : 0;
    if (second < 0xDC00 || second > 0xDFFF)
      throw BadInput("a string has half of a surrogate pair");
    return 0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00);
  }

  char32_t escaped_unit() {
    const std::string_view escape = rest_.substr(0, 6);
    std::uint16_t unit = 0;
    if (escape.size() != 6 || escape[1] != 'u' ||
        std::from_chars(escape.begin() + 2, escape.end(), unit, 16).ptr != escape.end())
      throw BadInput("a string has a bad escape at " + cited(escape) + "; write a backslash as \\\\");
    rest_.remove_prefix(escape.size());
    return unit;
  }

  void parse_struct(const TypeInfo& type, void* value) {
    std::vector<bool> given(type.fields.size);
    sequence('{', '}', type.name, [&] {
      const std::string name = accept('"') ? rest_of_string() : std::string(token(ends_of_key));
      const FieldInfo* field = std::ranges::find(type.fields, name, &FieldInfo::name);
      if (field == type.fields.end())
        throw BadInput(type.name + (" has no field " + cited(name)) + name_hint(name, names_of(type.fields)));
      if (given[field - type.fields.begin()])
        throw BadInput("field " + cited(name) + " is given twice");
      given[field - type.fields.begin()] = true;
      expect(':', type.name);
      parse(*field->type, field_of(value, field->offset), ends_of_item);
    });
    for (std::size_t i = 0; i < given.size(); ++i)
      if (!given[i])
        fill_left_out(program_, pool_, type.fields[i], now_, value);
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
    const std::string_view from_key = rest_;
    parse(*type.key, key.data(), ends_of_key);
    const std::string_view key_text = trim(from_key.substr(0, from_key.size() - rest_.size()));
    if (!std::is_eq(compare(*type.key, key.data(), key.data())))
      throw BadInput("nan cannot be a key");
    expect(':', type.name);
    parse(*type.element, element.data(), ends_of_item);
    const std::uint32_t length = length_of(block);
    add_entry(pool_, type, block, key.data(), element.data());
    if (length_of(block) == length)
      throw BadInput("key " + cited(key_text) + " is given twice");
  }

  /// The bytes of its block.
  std::string distribution(const TypeInfo& type, std::string_view ends) {
    Distribution made{.result = type.element->kind};
    const std::size_t stop = rest_.find_first_of("(,]})");
    if (stop == std::string_view::npos || rest_[stop] != '(') {
      made.a = word(made.result, ends);
      if (made.a == 0)
        return "";
    } else {
      made.kind = distribution_kind(type, token("("));
      if (made.kind == DistKind::Discrete)
        return discrete();
      parse_parameters(made);
    }
    return {reinterpret_cast<const char*>(&made), sizeof made};
  }

  static DistKind distribution_kind(const TypeInfo& type, std::string_view name) {
    const TypeKind result = type.element->kind;
    const TypeKind gives = result == TypeKind::Real || result == TypeKind::Time ? TypeKind::Dist : result;
    std::vector<std::string> names;
    for (const DistributionForm& form : distribution_forms) {
      if (form.gives != gives || form.name.empty())
        continue;
      if (form.name == name)
        return static_cast<DistKind>(&form - distribution_forms.data());
      names.emplace_back(form.name);
    }
    throw BadInput(cited(name) + " is not a " + type.name + name_hint(name, names));
  }

  /// Takes `name:` if that comes next.
  bool accept_label(std::string_view name) {
    const std::string_view before = rest_;
    if (token(ends_of_key) == name && accept(':'))
      return true;
    rest_ = before;
    return false;
  }

  void parse_parameters(Distribution& made) {
    const DistributionForm& form = distribution_forms[static_cast<std::size_t>(made.kind)];
    const auto parameters =
        std::span(form.parameters.begin(), std::ranges::find(form.parameters, "", &DistributionForm::Parameter::name));
    std::string usage = "write " + std::string(form.name) + "(";
    for (const auto& parameter : parameters)
      usage.append(parameter.name).append(&parameter == &parameters.back() ? ")" : ", ");

    const std::array words{&made.a, &made.b, &made.c};
    std::array<bool, words.size()> given{};
    std::size_t count = 0;
    sequence('(', ')', form.name, [&] {
      const auto named = std::ranges::find_if(parameters, [&](const auto& one) { return accept_label(one.name); });
      const std::size_t index = named == parameters.end() ? count : named - parameters.begin();
      if (++count > parameters.size() || std::exchange(given[index], true))
        throw BadInput("too many parameters; " + usage);
      const TypeKind kind = parameters[index].type;
      *words[index] = word(kind == TypeKind::Dist ? made.result : kind, ends_of_item);
    });
    if (count < parameters.size())
      throw BadInput("too few parameters; " + usage);
    if (const char* problem = parameter_problem(made))
      throw BadInput(problem);
  }

  std::string discrete() {
    constexpr std::string_view what = "discrete([weight, ...])";
    std::vector<double> weights;
    expect('(', what);
    accept_label("weights");
    sequence('[', ']', what, [&] { weights.push_back(read_real(token(ends_of_item))); });
    expect(')', what);
    if (const char* problem = weights_problem(weights))
      throw BadInput(problem);
    return discrete_bytes(weights);
  }

  const ProgramInfo& program_;
  Pool& pool_;
  std::string_view rest_;
  Time now_;
  int depth_ = 0;
  Descent descent_; ///< for a caller with a small stack
};

} // namespace

void read_value(const ProgramInfo& program, Pool& pool, const TypeInfo& type, std::string_view text, void* value,
                Time now) {
  if (!is_utf8(text))
    throw BadInput("the value is not UTF-8");
  if (type.kind == TypeKind::String && !trim(text).starts_with('"'))
    block_of(value) = make_bytes(pool, text);
  else
    ValueParser(program, pool, text, now).parse_whole(type, value);
}

void fill_left_out(const ProgramInfo& program, Pool& pool, const FieldInfo& field, Time now, void* record) {
  try {
    write_field_start(program, pool, field, now, field_of(record, field.offset));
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
