#include "check/inference.h"

#include "check/expressions.h"
#include "check/peers.h"
#include "check/structs.h"
#include "check/type_rules.h"
#include "check/types.h"

#include <algorithm>

namespace devsc::check {
namespace {

class Inference {
public:
  Inference(Body& body, const CallSite& call, const Generic& generic)
      : body_(body), call_(call), generic_(generic), found_(generic.type_parameters.size()), wished_(found_.size()) {}

  /// The hint for the result only breaks ties: the arguments decide.
  void wish(TypeId hint) {
    const ir::Type& type = body_.types[held_type(body_.types, hint)];
    if (hint == ir::error_type)
      wished_.assign(wished_.size(), hint);
    else if (call_.takes_fields && type.origin == generic_.name.span)
      wished_.assign(type.arguments.begin(), type.arguments.end());
    else if (generic_.result)
      unify(*generic_.result, without_ranges(body_, hint, call_.span), wished_);
  }

  void check_argument(Passed& passed) {
    const syntax::Type& pattern = *generic_.parameters[passed.slot].type;
    passed.value = check_value(body_, *passed.written->value, hint_from(pattern));
    failed_ |= body_.failed(*passed.value);
    unify(pattern, without_ranges(body_, body_.type_of(*passed.value), call_.span), found_);
  }

  std::optional<std::vector<TypeId>> conclude() const {
    std::vector<TypeId> arguments;
    for (std::size_t i = 0; i < found_.size(); ++i) {
      const Hint type = choose(i);
      if (failed_ || type == ir::error_type)
        return std::nullopt;
      if (!type) {
        report_unknown(generic_.type_parameters[i]);
        return std::nullopt;
      }
      arguments.push_back(*type);
    }
    return arguments;
  }

private:
  std::optional<std::size_t> type_parameter(const syntax::Type& pattern) const {
    const auto* named = std::get_if<syntax::NamedType>(&pattern.node);
    if (!named || named->qualifier)
      return std::nullopt;
    const std::span<const syntax::Name> names = generic_.type_parameters;
    const auto found = std::ranges::find(names, named->name.text, &syntax::Name::text);
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
  }

  /// Goes by position alone: an argument of the wrong kind is reported when it is converted.
  void unify(const syntax::Type& pattern, TypeId type, std::vector<Hint>& bound) const {
    if (const std::optional<std::size_t> index = type_parameter(pattern)) {
      Hint& known = bound[*index];
      known = known ? common_type(body_, *known, type, call_.span).value_or(*known) : type;
      return;
    }
    type = held_type(body_.types, type);
    if (const auto* optional = std::get_if<syntax::OptionalType>(&pattern.node))
      return unify(*optional->inner, type, bound);
    const auto* named = std::get_if<syntax::NamedType>(&pattern.node);
    if (!named)
      return;
    const bool is_constant_dist = named->name.text == "dist" && can_be_drawn(type);
    const std::vector<TypeId> parts = is_constant_dist ? std::vector{type} : parts_of(body_.types[type]);
    for (std::size_t i = 0; i < parts.size() && parts.size() == named->arguments.size(); ++i)
      unify(*named->arguments[i], parts[i], bound);
  }

  /// A result that is more than a bare type parameter cannot be converted afterwards, so ints widen to the wish now.
  Hint choose(std::size_t index) const {
    const Hint found = found_[index];
    const Hint wished = wished_[index];
    if (!found || !wished || wished == ir::error_type)
      return found ? found : wished;
    const bool converts_later = generic_.result && type_parameter(*generic_.result);
    const bool widens = common_type(body_, *found, *wished, call_.span) == without_ranges(body_, *wished, call_.span);
    return widens && !converts_later ? wished : found;
  }

  bool is_known(const syntax::Type& pattern) const {
    if (const std::optional<std::size_t> index = type_parameter(pattern))
      return choose(*index).has_value();
    if (const auto* optional = std::get_if<syntax::OptionalType>(&pattern.node))
      return is_known(*optional->inner);
    const auto* named = std::get_if<syntax::NamedType>(&pattern.node);
    return !named ||
           std::ranges::all_of(named->arguments, [&](const syntax::TypePtr& part) { return is_known(*part); });
  }

  Hint hint_from(const syntax::Type& pattern) const {
    if (!is_known(pattern))
      return failed_ ? Hint(ir::error_type) : Hint();
    if (const std::optional<std::size_t> index = type_parameter(pattern))
      return choose(*index);
    const Nested nested(body_.context);
    if (nested.refuses(body_.environment, call_.span))
      return ir::error_type;
    Environment& tentative = body_.context.environments.emplace_back(generic_.environment);
    for (std::size_t i = 0; i < found_.size(); ++i)
      tentative.type_arguments.push_back(
          {&generic_.type_parameters[i], ParameterKind::Type, choose(i).value_or(ir::error_type)});
    tentative.instance = generic_.name.text;
    tentative.user = &body_.environment;
    tentative.use = call_.span;
    ir::Function scratch;
    Body signature(tentative, scratch, Site::Constant);
    return resolve_type(signature, pattern);
  }

  void report_unknown(const syntax::Name& parameter) const {
    body_
        .error(codes::cannot_infer, call_.span,
               fmt::format("nothing here says what `{}` of `{}` is", parameter.text, call_.callee))
        .with_secondary(parameter.span, "this type parameter")
        .with_help("pass an argument of a type that holds it, or give the result a type, as in `let x: T = …;`");
  }

  Body& body_;
  const CallSite& call_;
  const Generic& generic_;
  std::vector<Hint> found_, wished_;
  bool failed_ = false;
};

} // namespace

std::optional<std::vector<TypeId>> infer_type_arguments(Body& body, const CallSite& call, const Generic& generic,
                                                        std::vector<Passed>& passed, Hint hint) {
  if (generic.type_parameters.empty())
    return std::vector<TypeId>();
  Inference inference(body, call, generic);
  if (hint)
    inference.wish(*hint);
  std::multimap<Pliancy, Passed*> order;
  for (Passed& each : passed)
    order.emplace(pliancy(body, *each.written->value), &each);
  for (const auto& [precedence, each] : order)
    inference.check_argument(*each);
  return inference.conclude();
}

TypeId infer_struct(Body& body, const Symbol& symbol, const CallSite& call, const Generic& generic,
                    std::vector<Passed>& passed, Hint hint) {
  const auto type_arguments = infer_type_arguments(body, call, generic, passed, hint);
  return type_arguments ? struct_type(body.environment, symbol, *type_arguments, call.span) : ir::error_type;
}

} // namespace devsc::check
