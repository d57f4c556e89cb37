#include "check/builtins.h"

#include "check/constants.h"
#include "check/convert.h"
#include "check/distributions.h"
#include "check/enums.h"
#include "check/expressions.h"
#include "check/families.h"
#include "check/literals.h"
#include "check/lookup.h"
#include "check/natives.h"
#include "check/operators.h"
#include "check/optionals.h"
#include "check/peers.h"
#include "check/type_rules.h"
#include "check/types.h"
#include "check/vocabulary.h"
#include "check/wording.h"

#include <algorithm>
#include <array>

namespace devsc::check {
namespace {

/// A call that has the right number of arguments.
struct BuiltinCall {
  Body& body;
  const CallSite& site;
  Op op;
  Hint hint;

  const syntax::Expr& argument(std::size_t index) const { return *site.arguments[index].value; }
  std::string destination() const {
    return fmt::format("{} argument of `{}`", site.arguments.size() == 1 ? "the" : "each", site.callee);
  }
  ExprId reject(ExprId value, std::string_view wanted) const {
    if (!body.failed(value))
      body.error(codes::type_mismatch, body[value].span,
                 fmt::format("`{}` takes {}, but this is of type `{}`", site.callee, wanted,
                             body.types.name(body.type_of(value))));
    return body.invalid(site.span);
  }
};

ExprId uniform_call(const BuiltinCall& call, TypeId type) {
  std::vector<ExprId> operands;
  operands.reserve(call.site.arguments.size());
  for (const syntax::Argument& argument : call.site.arguments)
    operands.push_back(check_as(call.body, *argument.value, type, call.destination()));
  if (call.op == Op::FloorDivide)
    operands.back() = non_zero(call.body, operands.back());
  return operation(call.body, call.op, type, call.site.span, std::move(operands));
}

ExprId on_reals(const BuiltinCall& call) { return uniform_call(call, ir::real_type); }
ExprId on_ints(const BuiltinCall& call) { return uniform_call(call, ir::int_type); }

ExprId to_whole(const BuiltinCall& call) {
  Body& body = call.body;
  const ExprId value = check_value(body, call.argument(0), ir::real_type);
  if (body.kind_of(value) == TypeKind::Int) // whole already, and perhaps too large for a real to hold exactly
    return value;
  return operation(body, call.op, ir::int_type, call.site.span,
                   {convert(body, value, ir::real_type, call.destination())});
}

bool has_magnitude(TypeKind kind) { return is_number(kind) || kind == TypeKind::Time; }

ExprId extreme(const BuiltinCall& call) {
  Body& body = call.body;
  const Hint hint = plain_hint(body.types, call.hint);
  const Peers sides = check_peers(body, {&call.argument(0), &call.argument(1)}, hint);
  if (const auto derived = derive_distribution(body, call.op, sides.values[0], sides.values[1], call.site.span))
    return *derived;
  const Peers peers = make_alike(body, sides, hint, fmt::format("the arguments of `{}`", call.site.callee));
  if (!has_magnitude(body.types.kind(*peers.type)))
    return call.reject(peers.values.front(), "numbers or times");
  return operation(body, call.op, computed_type(body.types, *peers.type), call.site.span, peers.values);
}

ExprId magnitude(const BuiltinCall& call) {
  Body& body = call.body;
  const ExprId value = check_value(body, call.argument(0),
                                   plain_hint(body.types, call.hint) == ir::real_type ? Hint(ir::real_type) : Hint());
  if (!has_magnitude(body.kind_of(value)))
    return call.reject(value, "a number or a time");
  return operation(body, call.op, computed_type(body.types, body.type_of(value)), call.site.span, {value});
}

ExprId clamped(const BuiltinCall& call) {
  Body& body = call.body;
  const Peers peers = check_alike(body, {&call.argument(0), &call.argument(1), &call.argument(2)},
                                  plain_hint(body.types, call.hint), "the arguments of `clamp`");
  if (!has_magnitude(body.types.kind(*peers.type)))
    return call.reject(peers.values.front(), "numbers or times");
  return operation(body, call.op, computed_type(body.types, *peers.type), call.site.span, peers.values);
}

/// `sum`, and `min` and `max` of a list.
ExprId of_items(const BuiltinCall& call) {
  Body& body = call.body;
  const Hint item = plain_hint(body.types, call.hint);
  const bool has_wish = item && (has_magnitude(body.types.kind(*item)) || item == ir::error_type);
  const ExprId list = check_value(
      body, call.argument(0),
      has_wish ? Hint(compose(body, TypeKind::List, computed_type(body.types, *item), call.site.span)) : Hint());
  const TypeId element = body.kind_of(list) == TypeKind::List ? body.types[body.type_of(list)].element : ir::error_type;
  const bool counts = call.op == Op::Sum && element == ir::bool_type;
  if (!has_magnitude(body.types.kind(element)) && !counts)
    return call.reject(list, call.op == Op::Sum ? "a list of numbers, times or bools"
                                                : "two numbers or times, or a list of them");
  return operation(body, call.op, counts ? ir::int_type : computed_type(body.types, element), call.site.span, {list});
}

ExprId in_order(const BuiltinCall& call) {
  Body& body = call.body;
  const ExprId list = check_value(body, call.argument(0), call.hint);
  if (body.kind_of(list) != TypeKind::List)
    return call.reject(list, "a list");
  require_key(body.environment, body.types[body.type_of(list)].element, body[list].span);
  return body.make(call.op, body.type_of(list), call.site.span, {list});
}

ExprId sliced(const BuiltinCall& call) {
  Body& body = call.body;
  const ExprId whole = check_value(body, call.argument(0), call.hint);
  if (body.type_of(whole) == ir::string_type)
    return *call_native(body, call.site, whole);
  const ExprId from = check_index(body, call.argument(1));
  const ExprId to = check_index(body, call.argument(2));
  if (body.kind_of(whole) != TypeKind::List)
    return call.reject(whole, "a string or a list");
  return body.make(call.op, body.type_of(whole), call.site.span, {whole, from, to});
}

ExprId ordinal(const BuiltinCall& call) {
  const ExprId value = check_value(call.body, call.argument(0));
  if (call.body.kind_of(value) != TypeKind::Enum)
    return call.reject(value, "a variant of an enum without payloads");
  return operation(call.body, call.op, ir::int_type, call.site.span, {value});
}

ExprId parsed(const BuiltinCall& call) {
  Body& body = call.body;
  const Span span = call.site.span;
  const ExprId text = check_as(body, call.argument(0), ir::string_type, call.destination());
  if (!call.hint)
    body.error(codes::cannot_infer, span, "nothing says what type `parse` is to read")
        .with_help("give its result a type, as in `let n: int? = parse(s);`");
  const TypeId held = held_type(body.types, call.hint.value_or(ir::error_type));
  return body.make(call.op, optional_type(body, without_parameter_bounds(body, held, span), span), span, {text});
}

ExprId length(const BuiltinCall& call) {
  if (const std::optional<ExprId> size = check_family_size(call.body, call.argument(0), call.site.span))
    return *size;
  if (const std::optional<TypeId> type = named_enum(call.body, call.argument(0)))
    return call.body.integer(std::ssize(call.body.types[*type].variants), type == ir::error_type ? *type : ir::int_type,
                             call.site.span);
  const ExprId value = check_value(call.body, call.argument(0));
  if (!is_collection(call.body.kind_of(value)) && call.body.type_of(value) != ir::string_type)
    return call.reject(value, "a list, a heap, a map or a string");
  return operation(call.body, call.op, ir::int_type, call.site.span, {value});
}

ExprId text_of(const BuiltinCall& call) {
  return operation(call.body, call.op, ir::string_type, call.site.span, {check_value(call.body, call.argument(0))});
}

ExprId repeated(const BuiltinCall& call) {
  Body& body = call.body;
  const ExprId element = check_value(body, call.argument(0), element_hint(body.types, call.hint));
  const ExprId count = check_as(body, call.argument(1), ir::int_type, "the count of `repeat`");
  const TypeId type = compose(body, TypeKind::List, computed_type(body.types, body.type_of(element)), call.site.span);
  return body.make(call.op, type, call.site.span, {element, count});
}

ExprId sample(const BuiltinCall& call) {
  Body& body = call.body;
  const Span span = call.site.span;
  const Hint drawn = plain_hint(body.types, call.hint);
  ExprId source = check_value(body, call.argument(0),
                              drawn == ir::time_type ? Hint(compose(body, TypeKind::Dist, *drawn, span)) : Hint());
  if (const TypeId plain = computed_type(body.types, body.type_of(source)); can_be_drawn(plain))
    source = convert(body, source, compose(body, TypeKind::Dist, plain, span), call.destination());
  if (body.kind_of(source) != TypeKind::Dist)
    return call.reject(source, "a distribution");
  return body.make(call.op, body.types[body.type_of(source)].element, span, {source});
}

struct Builtin {
  std::string_view name;
  std::string_view usage;
  Op op;
  ExprId (*check)(const BuiltinCall&);

  std::size_t parameter_count() const { return std::ranges::count(usage, ',') + 1; }
};

/// Those whose types depend on their arguments, or that the prover must understand. The others are in devs/natives.h.
constexpr auto builtins = std::to_array<Builtin>({
    {"min", "a, b", Op::Min, extreme},
    {"max", "a, b", Op::Max, extreme},
    {"min", "list", Op::Least, of_items},
    {"max", "list", Op::Greatest, of_items},
    {"sum", "list", Op::Sum, of_items},
    {"clamp", "x, lo, hi", Op::Clamp, clamped},
    {"abs", "x", Op::Abs, magnitude},
    {"sqrt", "x", Op::Sqrt, on_reals},
    {"floor", "x", Op::Floor, to_whole},
    {"ceil", "x", Op::Ceil, to_whole},
    {"round", "x", Op::Round, to_whole},
    {"div", "a, b", Op::FloorDivide, on_ints},
    {"bit_and", "a, b", Op::BitAnd, on_ints},
    {"bit_or", "a, b", Op::BitOr, on_ints},
    {"bit_xor", "a, b", Op::BitXor, on_ints},
    {"shift_left", "a, bits", Op::ShiftLeft, on_ints},
    {"shift_right", "a, bits", Op::ShiftRight, on_ints},
    {"len", "collection", Op::Length, length},
    {"str", "value", Op::Text, text_of},
    {"repeat", "value, count", Op::Repeat, repeated},
    {"sorted", "list", Op::Sorted, in_order},
    {"slice", "whole, from, to", Op::Slice, sliced},
    {"ordinal", "variant", Op::Ordinal, ordinal},
    {"parse", "text", Op::Parse, parsed},
    {"draw", "distribution", Op::Draw, sample},
});

} // namespace

std::optional<ExprId> call_builtin(Body& body, const CallSite& call, Hint hint) {
  if (call.callee == "print" || call.callee == "stop") {
    body.error(codes::no_value, call.span, fmt::format("`{}` is a statement, and gives no value", call.callee));
    return abandon_call(body, call.arguments, call.span);
  }
  const std::optional<std::uint32_t> found = position_of(builtins, call.callee);
  if (!found)
    return call_native(body, call);
  const auto* exact = std::ranges::find_if(builtins, [&](const Builtin& each) {
    return each.name == call.callee && each.parameter_count() == call.arguments.size();
  });
  const Builtin& builtin = exact == builtins.end() ? builtins[*found] : *exact;
  if (!require_positional(body, call, builtin.parameter_count(), builtin.usage))
    return body.invalid(call.span);
  return builtin.check({body, call, builtin.op, hint});
}

std::vector<std::string> builtin_names() { return names_of(builtin_function_words()); }

std::vector<Word> builtin_function_words() {
  std::vector<Word> words;
  const auto add = [&](Word word) {
    if (!position_of(words, word.name))
      words.push_back(std::move(word));
  };
  for (const Builtin& builtin : builtins)
    add({std::string(builtin.name), fmt::format("fn({})", builtin.usage)});
  std::ranges::for_each(native_words(std::nullopt), add);
  words.insert(words.end(), {{"print", "fn(value, …)"}, {"stop", "fn()"}});
  return words;
}

} // namespace devsc::check
