#include "check/variants.h"

#include "check/constants.h"
#include "check/expressions.h"
#include "check/inference.h"
#include "check/structs.h"
#include "check/wording.h"
#include <algorithm>

namespace devsc::check {
namespace {

ExprId build_variant(Body& body, const Variant& variant, CallSite call, Hint hint) {
  const Symbol& symbol = *body.context.payload_enums.at(variant.tag);
  const std::vector<syntax::Field>& payload = *payload_of(body.context, variant);
  call.takes_fields = true;
  auto passed = match_arguments(body, call, wanted_by(payload, call));
  const Generic generic{symbol.environment, symbol.name, type_parameters_of(symbol), payload};
  const TypeId type = !passed        ? ir::error_type
                      : variant.type ? *variant.type
                                     : infer_struct(body, symbol, call, generic, *passed, hint);
  const StructInfo* info = type == ir::error_type ? nullptr : struct_info(body, type, call.span);
  const std::vector<Slot> fields = info ? fields_of(body.types, type, *info, variant.index) : std::vector<Slot>();
  if (!info || fields.size() != payload.size()) // one of its fields is declared twice
    return body.invalid(call.span);
  return apply(body, Op::MakeVariant, type, call.span, complete_arguments(body, call, fields, *passed), variant.index);
}

} // namespace

const std::vector<syntax::Field>* payload_of(const Context& context, const Variant& variant) {
  const auto found = context.payload_enums.find(variant.tag);
  return found == context.payload_enums.end() ? nullptr
                                              : &found->second->as<syntax::Enum>()->variants[variant.index].fields;
}

bool has_payload(const Body& body, TypeId type, const std::string& variant) {
  const std::optional<Variant> found = variant_of(body, type, {variant});
  const std::vector<syntax::Field>* payload = found ? payload_of(body.context, *found) : nullptr;
  return payload && !payload->empty();
}

bool names_a_payload(const Body& body, const std::string& variant) {
  return !body.context.payload_enums.empty() &&
         std::ranges::any_of(nearest_enums(body, variant), [&](TypeId tag) { return has_payload(body, tag, variant); });
}

ExprId make_variant(Body& body, const Variant& variant, Span span, Hint hint) {
  const std::vector<syntax::Field>* payload = payload_of(body.context, variant);
  if (!payload)
    return body.integer(variant.index, variant.tag, span);
  const std::string& name = body.types[variant.tag].variants[variant.index];
  if (payload->empty())
    return build_variant(body, variant, {name, span, {}}, hint);
  std::vector<std::string> fields;
  for (const syntax::Field& field : *payload)
    fields.push_back(field.name.text);
  body.error(codes::bad_arguments, span, fmt::format("`{}` has a payload, so it is no value by itself", name))
      .with_help(fmt::format("make one with `{0}({1})`, or test for it with `… is {0}`", name, with_commas(fields)));
  return body.invalid(span);
}

ExprId make_variant(Body& body, const Variant& variant, CallSite call, Hint hint) {
  if (const std::vector<syntax::Field>* payload = payload_of(body.context, variant); payload && !payload->empty())
    return build_variant(body, variant, std::move(call), hint);
  if (variant.tag != ir::error_type)
    body.error(codes::bad_arguments, call.span, fmt::format("the variant `{}` has no payload", call.callee))
        .with_help("write it without the parentheses");
  return abandon_call(body, call.arguments, call.span);
}

ExprId test_variant(const Body& body, ExprId subject, const Variant& variant, Span span) {
  if (variant.tag == ir::error_type)
    return body.make(Op::Error, ir::error_type, span, {subject});
  if (body.type_of(subject) != variant.tag)
    subject = operation(body, Op::Field, variant.tag, body[subject].span, {subject}, ir::tag_field);
  return operation(body, Op::Equal, ir::bool_type, span, {subject, body.integer(variant.index, variant.tag, span)});
}

ExprId check_is(Body& body, const syntax::IsExpr& is, Span span) {
  const ExprId subject = check_value(body, *is.subject);
  const TypeId type = body.type_of(subject);
  if (!body.types.variants(type).empty())
    return test_variant(body, subject, check_variant_name(body, type, *is.variant), span);
  if (type != ir::error_type)
    body.error(codes::bad_operands, is.subject->span,
               fmt::format("`is` tests the variant of an enum, but this is of type `{}`", body.types.name(type)))
        .with_help(body.types.is_optional(type) ? "compare an optional with `== none`, or take its value with `if let`"
                                                : "compare other values with `==`");
  return body.invalid(span);
}

} // namespace devsc::check
