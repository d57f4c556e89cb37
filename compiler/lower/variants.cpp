#include "lower/variants.h"

namespace devsc::lower {

ExprId make_variant(const Builder& builder, TypeId type, std::int64_t variant, const std::vector<ExprId>& payload) {
  std::vector<ExprId> fields;
  auto next = payload.begin();
  for (const ir::Field& field : builder.program.types[type].fields)
    fields.push_back(field.variant == ir::every_variant ? builder.integer(variant, field.type)
                     : field.variant == variant         ? *next++
                                                        : builder.make(Op::Blank, field.type));
  return builder.make(Op::MakeStruct, type, std::move(fields));
}

ExprId fallback(const Builder& builder, const ir::Expr& expr) {
  const Builder::Local optional = builder.local(builder.type_of(expr.operands[0]));
  const ExprId found =
      builder.program.types.is_optional(expr.type) ? optional : builder.field(optional, ir::held_field);
  return builder.bind(
      optional, expr.operands[0],
      builder.make(Op::Conditional, expr.type, {builder.field(optional, ir::tag_field), found, expr.operands[1]}));
}

ExprId get(const Builder& builder, const ir::Expr& expr) {
  const Builder::Local collection = builder.local(builder.type_of(expr.operands[0]));
  const Builder::Local key = builder.local(builder.type_of(expr.operands[1]));
  const ir::Type& type = builder.program.types[collection.type];
  const bool is_list = type.kind == ir::TypeKind::List;
  const ExprId is_there = is_list ? builder.test(Op::And, builder.test(Op::LessEqual, builder.integer(0), key),
                                                 builder.test(Op::Less, key, builder.length(collection)))
                                  : builder.test(Op::Contains, collection, key);
  const ExprId found = builder.make(is_list ? Op::Index : Op::Lookup, type.element, {collection, key});
  const ExprId result =
      builder.make(Op::Conditional, expr.type,
                   {is_there, make_variant(builder, expr.type, 1, {found}), make_variant(builder, expr.type, 0, {})});
  return builder.bind(collection, expr.operands[0], builder.bind(key, expr.operands[1], result));
}

} // namespace devsc::lower
