#include "check/structs.h"

#include "check/arguments.h"
#include "check/constants.h"
#include "check/convert.h"
#include "check/enums.h"
#include "check/expressions.h"
#include "check/limits.h"
#include "check/optionals.h"
#include "check/type_rules.h"
#include "check/types.h"
#include "devs/distribution_kind.h"

#include <algorithm>

namespace devsc::check {
namespace {

/// A struct that is still being defined has no fields yet, so the last of a cycle to be completed finds it.
bool holds_directly(const ir::Types& types, TypeId outer, TypeId wanted) {
  std::set<TypeId> seen;
  std::vector<TypeId> waiting{outer};
  while (!waiting.empty() && waiting.back() != wanted) {
    const TypeId type = waiting.back();
    waiting.pop_back();
    if (seen.insert(type).second)
      for (const ir::Field& field : types[type].fields)
        waiting.push_back(field.type);
  }
  return !waiting.empty();
}

/// The type of the field, unless the struct could not be laid out with it.
TypeId admit_field(Body& body, TypeId structure, StructInfo& info, const syntax::Field& field) {
  const TypeId type = resolve_type(body, *field.type);
  if (holds_directly(body.types, type, structure)) {
    body.error(codes::circular_definition, field.type->span,
               fmt::format("`{}` holds itself, so it would have no end", info.symbol.name.text))
        .with_help(fmt::format("hold it in a collection, which may be empty: `list<{}>`", body.text(field.type->span)));
    return ir::error_type;
  }
  const auto inner = body.context.structs.find(held_type(body.types, type));
  const std::size_t size = 1 + (inner == body.context.structs.end() ? 0 : inner->second.size);
  if (info.size + size <= limits::struct_fields) {
    info.size += size;
    return type;
  }
  body.error(codes::too_complex, info.symbol.name.span,
             fmt::format("`{}` has more than {} fields, with those of the structs that it holds", info.symbol.name.text,
                         limits::struct_fields))
      .with_help("hold many values of one type in a `list`");
  return ir::error_type;
}

FunctionId define_field_start(const Body& outer, TypeId structure, const syntax::Field& field, TypeId type) {
  const TypeId result = without_parameter_bounds(outer, type, field.span);
  return define_function(outer.environment, outer.types.name(structure) + "." + field.name.text, field.span, result,
                         Site::Default, [&field, result](Body& body) {
                           const std::string destination = fmt::format("field `{}`", field.name.text);
                           const ExprId value = field.value ? check_as(body, *field.value, result, destination)
                                                            : start_value(body, result, field.span, destination);
                           body.function.body = {body.statement(StmtKind::Return, field.span, {value})};
                         });
}

void define_fields(const Environment& environment, TypeId structure, StructInfo& info) {
  ir::Function scratch;
  Body body(environment, scratch, Site::Constant);
  std::vector<ir::Field> fields;
  const auto add = [&](const std::vector<syntax::Field>& written, std::uint32_t variant) {
    UniqueNames names(environment);
    for (const syntax::Field& field : written) {
      if (!names.add(field.name))
        continue;
      const TypeId type = admit_field(body, structure, info, field);
      const std::optional start = define_field_start(body, structure, field, type);
      fields.push_back({field.name.text, type, has_parameter_bounds(body.types, type) ? std::nullopt : start, variant});
      info.fields.push_back({field.name, type, field.value ? start : std::nullopt, field.doc});
      body.context.record(field.name.span, field.name.span, NameKind::Field, type, field.doc);
    }
  };
  if (const auto* declared = info.symbol.as<syntax::Enum>()) {
    fields.push_back({"variant", tag_type(info.symbol)});
    info.fields.push_back({.type = fields.front().type});
    body.types.define_fields(structure, fields); // its variants are known while its fields are worked out
    for (std::uint32_t variant = 0; variant < declared->variants.size(); ++variant)
      add(declared->variants[variant].fields, variant);
  } else {
    add(info.symbol.as<syntax::Struct>()->fields, ir::every_variant);
  }
  body.types.define_fields(structure, std::move(fields));
  info.complete = true;
}

ExprId bound_value(const Body& body, ir::Bound bound, Span span) {
  if (bound.kind == ir::Bound::Kind::Constant)
    return body.integer(bound.value, ir::int_type, span);
  return body.make(Op::Member, body.environment.atomic->parts().members[bound.value].type, span, {}, bound.value);
}

/// 0 if that is inside the range, else its low end.
ExprId range_start(Body& body, const ir::Type& range, Span span) {
  const auto zero = [&] { return body.integer(0, ir::int_type, span); };
  if (range.low.kind == ir::Bound::Kind::None)
    return zero();
  if (range.low.kind == ir::Bound::Kind::Constant && range.low.value >= 0)
    return bound_value(body, range.low, span);
  ExprId inside = operation(body, Op::LessEqual, ir::bool_type, span, {bound_value(body, range.low, span), zero()});
  if (range.high.kind != ir::Bound::Kind::None) {
    const ExprId below =
        operation(body, Op::LessEqual, ir::bool_type, span, {zero(), bound_value(body, range.high, span)});
    inside = operation(body, Op::And, ir::bool_type, span, {inside, below});
  }
  return operation(body, Op::Conditional, ir::int_type, span, {inside, zero(), bound_value(body, range.low, span)});
}

ExprId struct_start(Body& body, TypeId type, Span span) {
  if (body.types.is_optional(type))
    return make_none(body, type, span);
  const Nested nested(body.context);
  const StructInfo* info = struct_info(body, type, span);
  if (!info || nested.refuses(body.environment, span))
    return body.invalid(span);
  std::vector<ExprId> values;
  const bool is_plain = body.types.is(type, ir::StructForm::Plain);
  for (const Slot& field : fields_of(body.types, type, *info, is_plain ? ir::every_variant : 0))
    values.push_back(omitted_field(body, field, span));
  return body.make(is_plain ? Op::MakeStruct : Op::MakeVariant, type, span, std::move(values));
}

} // namespace

bool is_struct(const Symbol& symbol) {
  const auto* declared = symbol.as<syntax::Enum>();
  if (!declared)
    return symbol.as<syntax::Struct>() != nullptr;
  return !declared->type_parameters.empty() ||
         std::ranges::any_of(declared->variants, [](const syntax::Variant& each) { return !each.fields.empty(); });
}

std::span<const syntax::Name> type_parameters_of(const Symbol& type) {
  if (const auto* declared = type.as<syntax::Enum>())
    return declared->type_parameters;
  const auto* structure = type.as<syntax::Struct>();
  return structure ? structure->type_parameters : std::span<const syntax::Name>();
}

std::vector<Slot> fields_of(const ir::Types& types, TypeId type, const StructInfo& info, std::uint32_t variant) {
  std::vector<Slot> fields;
  for (std::size_t i = 0; i < info.fields.size(); ++i)
    if (types[type].fields[i].variant == variant)
      fields.push_back(info.fields[i]);
  return fields;
}

TypeId struct_type(const Environment& user, const Symbol& symbol, const std::vector<TypeId>& arguments, Span use) {
  Context& context = user.context;
  const bool is_enum = symbol.as<syntax::Enum>() != nullptr;
  ir::Type identity{.kind = TypeKind::Struct,
                    .form = is_enum ? ir::StructForm::Variants : ir::StructForm::Plain,
                    .name = symbol.name.text,
                    .origin = symbol.name.span,
                    .arguments = arguments};
  if ((is_enum && tag_type(symbol) == ir::error_type) || !within_limit(user, identity, use))
    return ir::error_type;
  const TypeId type = context.program.types.intern(std::move(identity));
  if (context.structs.contains(type))
    return type;
  const Nested nested(context);
  if (nested.refuses(user, use))
    return ir::error_type;
  const Environment* environment =
      instantiate(symbol.environment, symbol.name, type_parameters_of(symbol), arguments, user, use);
  if (!environment)
    return ir::error_type;
  define_fields(*environment, type, context.structs.emplace(type, StructInfo{symbol}).first->second);
  return type;
}

const StructInfo* struct_info(const Body& body, TypeId type, Span use) {
  const StructInfo& info = body.context.structs.at(type);
  if (!info.complete)
    report_cycle(body.environment, info.symbol.name, use);
  return info.complete ? &info : nullptr;
}

ExprId start_value(Body& body, TypeId type, Span span, const std::string& destination) {
  const ir::Type& shape = body.types[type];
  switch (shape.kind) {
  case TypeKind::Int:
    return convert(body, range_start(body, shape, span), type, destination);
  case TypeKind::Real:
    return body.make(Op::Real, type, span);
  case TypeKind::String:
    return body.make(Op::String, type, span);
  case TypeKind::Struct:
    return struct_start(body, type, span);
  case TypeKind::Dist:
    return body.make(Op::MakeDist, type, span, {start_value(body, shape.element, span, destination)},
                     static_cast<std::int64_t>(devs::DistKind::Constant));
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
    return body.make(Op::MakeList, type, span);
  case TypeKind::Error:
  case TypeKind::Signal:
  case TypeKind::Bool:
  case TypeKind::Time:
  case TypeKind::Enum:
    break;
  }
  return body.integer(0, type, span);
}

} // namespace devsc::check
