#include "check/resources.h"

#include "check/constants.h"
#include "check/convert.h"
#include "check/derived.h"
#include "check/expressions.h"
#include "check/extents.h"
#include "check/lookup.h"
#include "check/operators.h"

#include <algorithm>

namespace devsc::check {
namespace {

enum Landmark : std::uint8_t { FirstElement, FirstIndex, LastIndex };

ExprId extent_of(const Body& body, std::uint32_t declaration, Landmark part, Span span) {
  return body.repeat_leaf(body.environment.atomic->processes->extents[declaration][part], span);
}

ExprId combine(const Body& body, Op op, ExprId left, ExprId right) {
  const bool changes_nothing = body[right].op == Op::Integer && body[right].value == 0;
  return changes_nothing ? left : operation(body, op, ir::int_type, body[left].span, {left, right});
}

ExprId as_capacity(Body& body, ExprId value, const std::string& name) {
  const TypeId units = body.types.intern({.kind = TypeKind::Int, .low = {ir::Bound::Kind::Constant, 0}});
  return convert(body, value, units, fmt::format("the capacity of `{}`", name));
}

struct Element {
  std::uint32_t declaration = 0;
  ExprId number{};
};

/// Empty unless the expression is `r` or `r[…]`.
std::optional<Element> check_element_of_resource(Body& body, const syntax::Expr& written) {
  const auto* element = std::get_if<syntax::IndexExpr>(&written.node);
  const syntax::Name* name = bare_name(element ? *element->object : written);
  const std::optional<std::uint32_t> declaration = name ? find_resource(body, name->text) : std::nullopt;
  if (!declaration)
    return std::nullopt;
  if (element && element->indices.size() != 1)
    body.error(codes::bad_index, written.span, "an array of resources takes one index");
  if ((element && element->indices.size() != 1) ||
      !check_resource_use(body, *declaration, name->span, element != nullptr))
    return Element{*declaration, body.invalid(written.span)};
  std::optional<ExprId> index;
  if (element)
    index = check_value(body, *element->indices.front(), index_type(resource_at(body, *declaration)));
  return Element{*declaration, element_of(body, *declaration, index, written.span)};
}

ExprId count_of(const Body& body, const Element& element, const syntax::Name& name, Span span) {
  const std::vector<std::string> counts{"capacity", "busy", "waiting"};
  const auto found = std::ranges::find(counts, name.text);
  if (found == counts.end())
    body.environment
        .unknown(codes::unknown_member, name, fmt::format("a resource has no `{}`", name.text), counts, false)
        .with_note("it has `capacity`, `busy` and `waiting`");
  if (found == counts.end() || body.failed(element.number))
    return body.invalid(span);
  return body.make(Op::ResourceCount, ir::int_type, span, {element.number},
                   (element.declaration * ir::resource_counts) + (found - counts.begin()));
}

} // namespace

void declare_resource(Body& configure, const syntax::Resource& resource, const syntax::Section& section) {
  AtomicInfo& atomic = *configure.environment.atomic;
  std::vector<ir::Resource>& all = atomic.parts().processes->resources;
  const Span span = resource.name.span;
  const auto number = [&](std::int64_t value) { return configure.integer(value, ir::int_type, span); };
  const auto read = [&](std::uint32_t member) { return read_derived(configure, member, span); };
  const auto derive = [&](ExprId value, std::string_view what) {
    return derive_member(configure, value, fmt::format("({} of {})", what, resource.name.text));
  };
  ir::Resource declared{.name = resource.name.text, .span = span};
  if (resource.index) {
    derive_extent(configure, *resource.index, declared.name, "resources").give_to(declared);
  } else {
    declared.low_member = derive(number(0), "first index");
    declared.size_member = derive(number(1), "size");
  }
  declared.first_member =
      derive(all.empty() ? number(0)
                         : combine(configure, Op::Add, read(all.back().first_member), read(all.back().size_member)),
             "first element");
  const ExprId last =
      combine(configure, Op::Add, combine(configure, Op::Subtract, read(declared.size_member), number(1)),
              read(declared.low_member));
  atomic.processes->extents.push_back(
      {read(declared.first_member), read(declared.low_member), read(derive(last, "last index"))});
  atomic.processes->resource_docs.push_back(section.doc);
  declared.capacity = define_function(
      configure.environment, fmt::format("{}.resource {}", atomic.model.full_name, declared.name), section.span,
      ir::int_type, Site::Function, [&resource, &section, index_enum = declared.index_enum](Body& body) {
        if (resource.index)
          declare_index_parameter(body, *resource.index, index_enum);
        const ExprId capacity =
            as_capacity(body, check_value(body, *resource.capacity, ir::int_type), resource.name.text);
        body.function.body.push_back(
            body.statement(StmtKind::Return, section.span, {body.restricted(capacity, Site::Capacity, 0)}));
      });
  all.push_back(std::move(declared));
  check_resource_use(configure, all.size() - 1, span, all.back().is_array);
}

std::optional<std::uint32_t> find_resource(const Body& body, const std::string& name) {
  const AtomicInfo* atomic = body.environment.atomic;
  return atomic && atomic->processes && !body.find_local(name) ? position_of(atomic->parts().processes->resources, name)
                                                               : std::nullopt;
}

const ir::Resource& resource_at(const Body& body, std::uint32_t declaration) {
  return body.environment.atomic->parts().processes->resources[declaration];
}

bool check_resource_use(const Body& body, std::uint32_t declaration, Span name, bool has_index) {
  const ir::Resource& resource = resource_at(body, declaration);
  body.context.record(name, resource.span, NameKind::State, "resource",
                      body.environment.atomic->processes->resource_docs[declaration]);
  if (resource.is_array == has_index)
    return true;
  body.error(codes::bad_index, name,
             fmt::format("`{}` is {}", resource.name,
                         resource.is_array ? "an array of resources" : "one resource, not an array"))
      .with_secondary(resource.span, "declared here")
      .with_help(resource.is_array
                     ? fmt::format("name one of them, as in `{}[i]`", resource.name)
                     : fmt::format("an amount stands in round brackets, as in `seize {}(2)`", resource.name));
  return false;
}

TypeId index_type(const ir::Resource& resource) { return resource.index_enum.value_or(ir::int_type); }

ExprId element_of(Body& body, std::uint32_t declaration, std::optional<ExprId> index, Span span) {
  const ir::Resource& resource = resource_at(body, declaration);
  const ExprId first = extent_of(body, declaration, FirstElement, span);
  if (!index)
    return first;
  const auto bound = [&](Landmark part) {
    const ir::Expr& end = body[extent_of(body, declaration, part, span)];
    return ir::Bound{end.op == Op::Integer ? ir::Bound::Kind::Constant : ir::Bound::Kind::Member, end.value};
  };
  ir::Type range{.kind = TypeKind::Int, .low = bound(FirstIndex), .high = bound(LastIndex)};
  if (range.low.kind == ir::Bound::Kind::Member || range.high.kind == ir::Bound::Kind::Member)
    range.name = fmt::format("the indices of {}", resource.name);
  ExprId offset = convert(body, *index, resource.index_enum.value_or(body.types.intern(std::move(range))),
                          fmt::format("the index of `{}`", resource.name));
  if (resource.index_enum)
    offset = operation(body, Op::Ordinal, ir::int_type, span, {offset});
  return combine(body, Op::Add, combine(body, Op::Subtract, offset, extent_of(body, declaration, FirstIndex, span)),
                 first);
}

ExprId chosen_index(Body& body, std::uint32_t declaration, Span span, ir::Block& into) {
  const auto extent = [&](Landmark part) { return extent_of(body, declaration, part, span); };
  const ExprId offset =
      combine(body, Op::Subtract, body.make(Op::ChosenResource, ir::int_type, span), extent(FirstElement));
  const std::uint32_t index = body.hold(combine(body, Op::Add, offset, extent(FirstIndex)), into);
  for (const auto& [op, end] : {std::pair(Op::GreaterEqual, FirstIndex), std::pair(Op::LessEqual, LastIndex)})
    into.push_back(body.statement(StmtKind::Assume, span,
                                  {body.make(op, ir::bool_type, span, {body.read_local(index, span), extent(end)})}));
  const std::optional<TypeId> index_enum = resource_at(body, declaration).index_enum;
  return index_enum ? body.make(Op::NthVariant, *index_enum, span, {body.read_local(index, span)})
                    : body.read_local(index, span);
}

std::optional<ExprId> check_resource_count(Body& body, const syntax::MemberExpr& member, Span span) {
  const std::optional<Element> element = check_element_of_resource(body, *member.object);
  return element ? std::optional(count_of(body, *element, member.member, span)) : std::nullopt;
}

bool check_capacity_change(Body& body, const syntax::AssignStmt& assignment, Span span, ir::Block& into) {
  const auto* member = std::get_if<syntax::MemberExpr>(&assignment.target->node);
  const std::optional<Element> element = member ? check_element_of_resource(body, *member->object) : std::nullopt;
  if (!element)
    return false;
  const Span target = assignment.target->span;
  const std::uint32_t number = body.hold(element->number, into);
  const ExprId current =
      count_of(body, {element->declaration, body.read_local(number, target)}, member->member, target);
  ExprId value = check_value(body, *assignment.value, ir::int_type);
  if (!body.failed(current) && member->member.text != "capacity")
    body.error(codes::not_assignable, target, fmt::format("`{}` cannot be changed", body.text(target)))
        .with_note("`seize` and `release` change it; only `capacity` can be assigned");
  if (assignment.op)
    value = arithmetic(body, *assignment.op, assignment.op_span, current, value,
                       source::cover(target, assignment.value->span));
  into.push_back(body.act(
      ir::Act::SetCapacity, span,
      {body.read_local(number, target), as_capacity(body, value, resource_at(body, element->declaration).name)}));
  return true;
}

} // namespace devsc::check
