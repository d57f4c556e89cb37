#include "check/natives.h"

#include "check/constants.h"
#include "check/expressions.h"
#include "check/wording.h"
#include "ir/natives.h"

namespace devsc::check {
namespace {

using devs::natives::Signature;
using devs::natives::signatures;

bool is_offered(const Signature& native, std::optional<TypeId> object) {
  return native.form == devs::natives::Form::Method ? object == ir::type_of(native.parameters[0]) : !object;
}

/// The names of the parameters between the parentheses of a call.
std::vector<std::string> written_parameters(const Signature& native) {
  std::vector<std::string> names;
  for (std::size_t end = 0; (end = native.written.find_first_of(",)", end + 1)) != std::string_view::npos;) {
    const std::size_t start = native.written.rfind(' ', end) + 1;
    names.emplace_back(native.written.substr(start, end - start));
  }
  if (native.form == devs::natives::Form::Method)
    names.erase(names.begin());
  return names;
}

/// `operands` are those that have been checked.
std::optional<ExprId> find_and_call(Body& body, const CallSite& call, std::optional<TypeId> object,
                                    std::vector<ExprId> operands) {
  for (std::size_t number = 0; number < signatures.size(); ++number) {
    const Signature& native = signatures.at(number);
    if (native.name != call.callee || !is_offered(native, object))
      continue;
    const std::vector<std::string> names = written_parameters(native);
    if (!require_positional(body, call, names.size(), with_commas(names)))
      return body.invalid(call.span);
    for (std::size_t i = operands.size(); i < native.parameter_count; ++i) {
      const std::size_t place = object ? i - 1 : i;
      const std::string destination = names.size() == 1 ? fmt::format("the argument of `{}`", call.callee)
                                      : native.is_of_reals
                                          ? fmt::format("each argument of `{}`", call.callee)
                                          : fmt::format("argument `{}` of `{}`", names[place], call.callee);
      operands.push_back(
          check_as(body, *call.arguments[place].value, ir::type_of(native.parameters.at(i)), destination));
    }
    return operation(body, Op::Native, ir::type_of(native.result), call.span, std::move(operands),
                     static_cast<std::int64_t>(number));
  }
  return std::nullopt;
}

} // namespace

std::optional<ExprId> call_native(Body& body, const CallSite& call, std::optional<ExprId> first) {
  return find_and_call(body, call, std::nullopt, first ? std::vector{*first} : std::vector<ExprId>());
}

std::optional<ExprId> call_native_method(Body& body, ExprId object, const CallSite& call) {
  return find_and_call(body, call, body.type_of(object), {object});
}

std::vector<Word> native_words(std::optional<TypeId> object) {
  std::vector<Word> words;
  for (const Signature& native : signatures)
    if (is_offered(native, object))
      words.push_back({std::string(native.name), fmt::format("fn({})", with_commas(written_parameters(native)))});
  return words;
}

} // namespace devsc::check
