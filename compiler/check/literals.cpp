#include "check/literals.h"

#include "check/expressions.h"
#include "check/peers.h"
#include "check/statements.h"
#include "check/type_rules.h"
#include "check/types.h"
#include "devs/arithmetic.h"

#include <array>
#include <charconv>
#include <limits>
#include <ranges>

namespace devsc::check {
namespace {

/// `digits` times ten to the `exponent`.
struct Decimal {
  std::string digits;
  std::int64_t exponent = 0;

  void multiply(std::int64_t factor) {
    std::int64_t carry = 0;
    for (char& digit : std::views::reverse(digits)) {
      carry += (digit - '0') * factor;
      digit = static_cast<char>('0' + (carry % 10));
      carry /= 10;
    }
    digits.insert(0, std::to_string(carry));
  }

  /// Leaves no zero at either end, and so no digits at all for 0.
  void trim() {
    digits.erase(0, digits.find_first_not_of('0'));
    for (; digits.ends_with('0'); ++exponent)
      digits.pop_back();
  }
};

template <class Number>
std::optional<Number> read_number(std::string_view text) {
  Number value{};
  const bool read = std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc();
  return read ? std::optional(value) : std::nullopt;
}

Decimal read_decimal(std::string_view text) {
  Decimal decimal;
  if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    const std::string_view exponent = text.substr(mark + (text[mark + 1] == '+' ? 2 : 1));
    decimal.exponent = read_number<std::int32_t>(exponent).value_or(exponent.starts_with('-') ? INT32_MIN : INT32_MAX);
    text = text.substr(0, mark);
  }
  decimal.digits = text;
  if (const std::size_t point = text.find('.'); point != std::string_view::npos) {
    decimal.digits.erase(point, 1);
    decimal.exponent -= static_cast<std::int64_t>(decimal.digits.size() - point);
  }
  return decimal;
}

std::string tick_text(std::int64_t ticks_per_second) {
  constexpr std::array units{"s", "ms", "us", "ns", "ps"};
  std::int64_t units_per_second = 1;
  std::size_t unit = 0;
  for (; units_per_second < ticks_per_second; ++unit)
    units_per_second *= 1000;
  return fmt::format("{}{}", units_per_second / ticks_per_second, units[unit]);
}

ExprId check_time(const Body& body, const syntax::NumberLiteral& literal, Span span, bool negated) {
  const ExactTime time = exact_time(literal, body.program.ticks_per_second);
  if (time.fit == ExactTime::Fit::Whole)
    return body.integer(negated ? -time.ticks : time.ticks, ir::time_type, span);
  const std::string tick = tick_text(body.program.ticks_per_second);
  if (time.fit == ExactTime::Fit::PartOfATick)
    body.error(codes::bad_number, span, fmt::format("`{}` is not a whole number of ticks of {}", body.text(span), tick))
        .with_help("a time is never rounded silently: round it yourself, or set a finer `resolution` in the main file");
  else
    body.error(codes::bad_number, span, fmt::format("`{}` lies past the last tick of {}", body.text(span), tick))
        .with_help("write `inf` for never, or set a coarser `resolution` in the main file");
  return body.invalid(span);
}

} // namespace

ExactTime exact_time(const syntax::NumberLiteral& literal, std::int64_t ticks_per_second) {
  // Seconds in each syntax::TimeUnit, as a factor and a power of ten.
  constexpr std::array<std::pair<int, int>, 8> units{
      {{1, -12}, {1, -9}, {1, -6}, {1, -3}, {1, 0}, {60, 0}, {3600, 0}, {86400, 0}}};
  const auto [factor, power] = units[static_cast<std::size_t>(literal.unit.value_or(syntax::TimeUnit::Second))];
  Decimal ticks = read_decimal(literal.digits);
  ticks.exponent += power;
  ticks.multiply(factor * ticks_per_second);
  ticks.trim();
  if (ticks.digits.empty())
    return {};
  if (ticks.exponent < 0)
    return {ExactTime::Fit::PartOfATick};
  if (ticks.exponent > std::numeric_limits<std::int64_t>::digits10)
    return {ExactTime::Fit::TooLong};
  const std::int64_t count =
      read_number<std::int64_t>(ticks.digits + std::string(ticks.exponent, '0')).value_or(devs::infinity);
  return {count == devs::infinity ? ExactTime::Fit::TooLong : ExactTime::Fit::Whole, count};
}

ExprId check_number(const Body& body, const syntax::NumberLiteral& literal, Span span, Hint hint, bool negated) {
  hint = plain_hint(body.types, hint);
  if (literal.unit || hint == ir::time_type)
    return check_time(body, literal, span, negated);
  const std::string text = (negated ? "-" : "") + literal.digits;
  if (const auto value = read_number<std::int64_t>(text); value && !literal.is_real)
    return body.integer(*value, ir::int_type, span);
  const bool is_real = literal.is_real || hint == ir::real_type;
  if (const auto value = read_number<double>(text); value && is_real)
    return real_literal(body, *value, span);
  if (is_real)
    body.error(codes::bad_number, span, "this number is outside the range of a real")
        .with_note("a real is 0, or between about 5e-324 and 1.8e308 in size");
  else
    body.error(codes::bad_number, span, "this number does not fit in an int")
        .with_note("an int is from -9223372036854775808 to 9223372036854775807")
        .with_fix("for a real, add `.0`", span, text + ".0");
  return body.invalid(span);
}

ExprId check_infinity(const Body& body, Span span, Hint hint) {
  if (plain_hint(body.types, hint) == ir::real_type)
    return real_literal(body, std::numeric_limits<double>::infinity(), span);
  return hint == ir::error_type ? body.invalid(span) : body.integer(devs::infinity, ir::time_type, span);
}

ExprId real_literal(const Body& body, double value, Span span) {
  return body.program.exprs.add({.op = Op::Real, .type = ir::real_type, .span = span, .real = value});
}

ExprId string_literal(const Body& body, std::string text, Span span) {
  return body.program.exprs.add({.op = Op::String, .type = ir::string_type, .span = span, .text = std::move(text)});
}

Hint element_hint(const ir::Types& types, Hint hint) {
  hint = held_hint(types, hint);
  return hint && (hint == ir::error_type || is_collection(types.kind(*hint))) ? Hint(types[*hint].element) : Hint();
}

ExprId check_list(Body& body, const syntax::ListExpr& list, Span span, Hint hint) {
  if (list.elements.empty()) {
    if (element_hint(body.types, hint))
      return body.make(Op::MakeList, *hint, span);
    if (hint)
      body.error(codes::type_mismatch, span,
                 fmt::format("a value of type `{}` is needed here, but `[]` is a collection", body.types.name(*hint)));
    else
      body.error(codes::cannot_infer, span, "nothing says what this empty collection holds")
          .with_help("give it a type, as in `var items: list<int> = [];`");
    return body.invalid(span);
  }
  std::vector<const syntax::Expr*> written;
  written.reserve(list.elements.size());
  for (const syntax::ExprPtr& element : list.elements)
    written.push_back(element.get());
  Peers elements = check_alike(body, written, element_hint(body.types, hint), "the elements of a list");
  const TypeId type = compose(body, TypeKind::List, computed_type(body.types, *elements.type), span);
  return body.make(Op::MakeList, type, span, std::move(elements.values));
}

ExprId check_comprehension(Body& body, const syntax::Comprehension& list, Span span, Hint hint) {
  std::vector<ExprId> operands;
  const StmtId loop = check_for(body, list.head, span, [&] {
    operands.push_back(check_value(body, *list.element, element_hint(body.types, hint)));
    if (list.filter)
      operands.push_back(check_condition(body, *list.filter));
    return ir::Block();
  });
  const TypeId type = compose(body, TypeKind::List, computed_type(body.types, body.type_of(operands[0])), span);
  const ExprId result = body.make(Op::Comprehension, type, span, std::move(operands));
  body[result].body = {loop};
  return result;
}

ExprId check_map(Body& body, const syntax::MapExpr& map, Span span, Hint hint) {
  std::vector<const syntax::Expr*> written_keys;
  std::vector<const syntax::Expr*> written_values;
  for (const syntax::MapEntry& entry : map.entries) {
    written_keys.push_back(entry.key.get());
    written_values.push_back(entry.value.get());
  }
  const TypeKind wanted = hint ? body.types.kind(*hint) : TypeKind::List;
  const bool is_keyed = wanted == TypeKind::Map || wanted == TypeKind::Heap || wanted == TypeKind::Error;
  const Peers keys = check_alike(body, written_keys, is_keyed ? Hint(body.types[*hint].key) : Hint(), "the keys");
  const Peers values = check_alike(body, written_values, element_hint(body.types, hint), "the values");
  std::vector<ExprId> operands;
  for (std::size_t i = 0; i < map.entries.size(); ++i)
    operands.insert(operands.end(), {keys.values[i], values.values[i]});
  const TypeId type = compose(body, wanted == TypeKind::Heap ? wanted : TypeKind::Map,
                              computed_type(body.types, *values.type), span, computed_type(body.types, *keys.type));
  return body.make(Op::MakeMap, type, span, std::move(operands));
}

} // namespace devsc::check
