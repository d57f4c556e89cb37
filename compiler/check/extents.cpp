#include "check/extents.h"

#include "check/constants.h"
#include "check/derived.h"
#include "check/enums.h"
#include "check/expressions.h"
#include "check/statements.h"

namespace devsc::check {

ExprId size_of_range(Body& body, const syntax::Range& range, ExprId low, ExprId high) {
  const auto combine = [&](Op op, ExprId left, ExprId right) {
    return operation(body, op, ir::int_type, range.span, {left, right});
  };
  ExprId size = combine(Op::Subtract, high, low);
  if (!range.excludes_high)
    size = combine(Op::Add, size, body.integer(1, ir::int_type, range.span));
  return combine(Op::Max, size, body.integer(0, ir::int_type, range.span));
}

TypeId check_index_enum(Body& body, const syntax::Expr& over, std::string_view elements) {
  const std::optional<TypeId> type = named_enum(body, over);
  if (!type && !body.failed(check_value(body, over)))
    body.error(codes::bad_loop, over.span,
               fmt::format("an array of {} is indexed by a range of ints, or by an enum", elements))
        .with_fix("to count, write a range", over.span, fmt::format("0..<{}", body.text(over.span)));
  return type.value_or(ir::error_type);
}

Extent derive_extent(Body& configure, const syntax::IndexBinder& index, const std::string& array,
                     std::string_view elements) {
  Extent extent;
  const auto derive_low = [&](ExprId low) {
    extent.low_member = derive_member(configure, low, fmt::format("(first index of {})", array));
  };
  ExprId size{};
  if (const auto* range = std::get_if<syntax::Range>(&index.over)) {
    const auto [low, high] = check_range_ends(configure, *range);
    derive_low(low);
    size = size_of_range(configure, *range, read_derived(configure, extent.low_member, range->span), high);
  } else {
    const syntax::Expr& over = *std::get<syntax::ExprPtr>(index.over);
    extent.index_enum = check_index_enum(configure, over, elements);
    derive_low(configure.integer(0, ir::int_type, over.span));
    size = configure.integer(std::ssize(configure.types[*extent.index_enum].variants), ir::int_type, over.span);
  }
  extent.size_member = derive_member(configure, size, fmt::format("(size of {})", array));
  return extent;
}

void declare_index_parameter(Body& body, const syntax::IndexBinder& index, std::optional<TypeId> index_enum) {
  declare_parameters(body, {{index_enum ? syntax::Name{"", index.name.span} : index.name, ir::int_type}}, 1);
  if (index_enum)
    body.function.body = {declare_variant(body, index.name, *index_enum, 0)};
}

} // namespace devsc::check
