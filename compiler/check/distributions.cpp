#include "check/distributions.h"

#include "check/constants.h"
#include "check/convert.h"
#include "check/expressions.h"
#include "check/lookup.h"
#include "check/peers.h"
#include "check/type_rules.h"
#include "check/types.h"
#include "check/vocabulary.h"
#include "check/wording.h"
#include "random/distribution_table.h"

namespace devsc::check {
namespace {

using devs::DistributionForm;
using devs::DistSort;

/// Checks the arguments that decide between a real and a time.
TypeId amount_type(Body& body, const DistributionForm& form, std::vector<Passed>& passed, Hint hint) {
  std::vector<Passed*> deciding;
  std::vector<const syntax::Expr*> written;
  for (Passed& each : passed) {
    if (form.slots[each.slot].sort == DistSort::Amount) {
      deciding.push_back(&each);
      written.push_back(each.written->value.get());
    }
  }
  bool is_time = plain_hint(body.types, hint) == ir::time_type;
  const Peers peers = check_peers(body, written, is_time ? ir::time_type : ir::real_type);
  for (std::size_t i = 0; i < deciding.size(); ++i) {
    deciding[i]->value = peers.values[i];
    is_time |= body.type_of(peers.values[i]) == ir::time_type;
  }
  if (peers.type == ir::error_type)
    return ir::error_type;
  return is_time ? ir::time_type : ir::real_type;
}

TypeId weights_type(Body& body, Passed& weights) {
  const Span span = weights.written->value->span;
  const TypeId reals = compose(body, TypeKind::List, ir::real_type, span);
  const TypeId ints = compose(body, TypeKind::List, ir::int_type, span);
  weights.value = check_value(body, *weights.written->value, reals);
  return body.types.same_shape(body.type_of(*weights.value), ints) ? ints : reals;
}

/// Checks the list whose items the distribution gives.
TypeId sample_type(Body& body, Passed& samples, Hint hint) {
  const Span span = samples.written->value->span;
  const Hint item = plain_hint(body.types, hint);
  samples.value = check_value(body, *samples.written->value,
                              item && can_be_drawn(*item) ? Hint(compose(body, TypeKind::List, *item, span)) : Hint());
  if (body.kind_of(*samples.value) == TypeKind::List)
    return computed_type(body.types, body.types[body.type_of(*samples.value)].element);
  if (!body.failed(*samples.value))
    body.error(codes::type_mismatch, span,
               fmt::format("the values to draw from must be a list, but this is of type `{}`",
                           body.types.name(computed_type(body.types, body.type_of(*samples.value)))));
  return ir::error_type;
}

Passed& passed_for(std::vector<Passed>& passed, std::size_t slot) {
  return *std::ranges::find(passed, slot, &Passed::slot);
}

/// For a sort that is one type.
TypeId fixed_type(DistSort sort) {
  return sort == DistSort::Bool ? ir::bool_type : sort == DistSort::Int ? ir::int_type : ir::real_type;
}

/// The type of the operation on a draw and an operand, if there is such an operation.
std::optional<TypeId> derived_type(const ir::Types& types, Op op, TypeId drawn, TypeId operand) {
  const bool draws_number = is_number(types.kind(drawn)), takes_number = is_number(types.kind(operand));
  if (draws_number && takes_number)
    return drawn == operand ? drawn : ir::real_type;
  const bool draws_time = drawn == ir::time_type, takes_time = operand == ir::time_type;
  if (op == Op::Multiply ? (draws_time && takes_number) || (draws_number && takes_time) : draws_time && takes_time)
    return ir::time_type;
  return std::nullopt;
}

std::string_view operation_name(Op op) {
  if (op == Op::Min || op == Op::Max)
    return op == Op::Min ? "min" : "max";
  return op == Op::Add ? "+" : op == Op::Subtract ? "-" : "*";
}

} // namespace

std::optional<ExprId> make_distribution(Body& body, const CallSite& call, Hint hint) {
  const std::optional<devs::DistKind> kind = devs::find_distribution(call.callee, call.arguments.size());
  if (!kind || !devs::form_of(*kind).is_named())
    return std::nullopt;
  const DistributionForm& form = devs::form_of(*kind);
  std::vector<Wanted> wanted;
  for (const DistributionForm::Parameter& parameter : form.parameters())
    wanted.push_back({std::string(parameter.name)});
  auto passed = match_arguments(body, call, wanted);
  if (!passed)
    return body.invalid(call.span);
  const TypeId gives = form.gives == DistSort::Amount   ? amount_type(body, form, *passed, hint)
                       : form.gives == DistSort::Scalar ? sample_type(body, passed_for(*passed, 0), hint)
                                                        : fixed_type(form.gives);
  std::vector<Slot> slots;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const DistSort sort = form.slots[i].sort;
    const TypeId type = sort == DistSort::Weights   ? weights_type(body, passed_for(*passed, i))
                        : sort == DistSort::Samples ? compose(body, TypeKind::List, gives, call.span)
                        : sort == DistSort::Amount  ? gives
                                                    : fixed_type(sort);
    slots.push_back({{wanted[i].name}, type});
  }
  return apply(body, Op::MakeDist, compose(body, TypeKind::Dist, gives, call.span), call.span,
               complete_arguments(body, call, slots, *passed), static_cast<std::int64_t>(*kind));
}

std::optional<ExprId> derive_distribution(Body& body, Op op, ExprId left, ExprId right, Span span) {
  const bool operand_is_first = body.kind_of(left) != TypeKind::Dist;
  const ExprId source = operand_is_first ? right : left;
  ExprId operand = operand_is_first ? left : right;
  if (body.kind_of(source) != TypeKind::Dist || (operand_is_first && op == Op::Subtract))
    return std::nullopt;
  const std::optional<TypeId> gives = derived_type(body.types, op, body.types[body.type_of(source)].element,
                                                   computed_type(body.types, body.type_of(operand)));
  if (!gives)
    return std::nullopt;
  if (gives == ir::real_type)
    operand = convert(body, operand, ir::real_type, "the operand");
  Arguments arguments{.values = {source, operand}};
  if (operand_is_first && !is_constant(body.program, operand)) { // either side may have effects
    const std::uint32_t local = body.temporary(body.type_of(operand), span);
    arguments.bindings.emplace_back(local, operand);
    arguments.values[1] = body.read_local(local, span);
  }
  return apply(body, Op::MakeDist, compose(body, TypeKind::Dist, *gives, span), span, std::move(arguments),
               static_cast<std::int64_t>(*devs::find_distribution(operation_name(op))));
}

std::vector<std::string> distribution_names() { return names_of(distribution_words()); }

std::vector<Word> distribution_words() {
  std::vector<Word> words;
  for (const DistributionForm& form : devs::distribution_forms()) {
    if (!form.is_named())
      continue;
    const std::string detail = fmt::format("fn({}) -> dist", with_commas(names_of(form.parameters())));
    if (!words.empty() && words.back().name == form.name)
      words.back().type += ", or " + detail;
    else
      words.push_back({std::string(form.name), detail});
  }
  return words;
}

} // namespace devsc::check
