#include "check/types.h"

#include "check/constants.h"
#include "check/derived.h"
#include "check/enums.h"
#include "check/expressions.h"
#include "check/limits.h"
#include "check/lookup.h"
#include "check/optionals.h"
#include "check/structs.h"
#include "check/type_rules.h"
#include "check/vocabulary.h"
#include "check/wording.h"

#include <algorithm>
#include <array>

namespace devsc::check {
namespace {

struct BuiltinType {
  std::string_view name;
  TypeKind kind;
  std::size_t argument_count = 0;
};

constexpr std::array<BuiltinType, 9> builtin_types{{{"bool", TypeKind::Bool},
                                                    {"int", TypeKind::Int},
                                                    {"real", TypeKind::Real},
                                                    {"time", TypeKind::Time},
                                                    {"string", TypeKind::String},
                                                    {"list", TypeKind::List, 1},
                                                    {"dist", TypeKind::Dist, 1},
                                                    {"heap", TypeKind::Heap, 2},
                                                    {"map", TypeKind::Map, 2}}};

/// What other languages call the built-in types.
constexpr std::array<std::pair<std::string_view, std::string_view>, 11> foreign_types{{{"float", "real"},
                                                                                       {"double", "real"},
                                                                                       {"integer", "int"},
                                                                                       {"long", "int"},
                                                                                       {"boolean", "bool"},
                                                                                       {"str", "string"},
                                                                                       {"vector", "list"},
                                                                                       {"array", "list"},
                                                                                       {"queue", "list"},
                                                                                       {"dict", "map"},
                                                                                       {"duration", "time"}}};

std::size_t part_count(const ir::Types& types, const ir::Type& type) {
  std::size_t count = 1;
  for (const TypeId part : parts_of(type))
    count += part_count(types, types[part]);
  return count;
}

std::string_view example_argument(ParameterKind kind) {
  switch (kind) {
  case ParameterKind::Function:
    return "FUNCTION";
  case ParameterKind::Model:
    return "MODEL";
  case ParameterKind::Type:
    break;
  }
  return "int";
}

TypeId resolve_builtin(Body& body, const syntax::NamedType& named, const BuiltinType& builtin, Span span) {
  const auto arguments = resolve_type_arguments(body, named, builtin.argument_count);
  if (!arguments)
    return ir::error_type;
  if (arguments->empty())
    return body.types.intern({.kind = builtin.kind});
  return compose(body, builtin.kind, arguments->back(), span,
                 arguments->size() == 2 ? std::optional(arguments->front()) : std::nullopt);
}

TypeId resolve_symbol(Body& body, const syntax::NamedType& named, const Symbol* symbol, Span span) {
  if (!symbol)
    return ir::error_type;
  const auto arguments = resolve_type_arguments(body, named, type_parameters_of(*symbol).size());
  if (!arguments)
    return ir::error_type;
  const TypeId type = arguments->empty() ? type_of_symbol(body.environment, *symbol, span)
                                         : struct_type(body.environment, *symbol, *arguments, span);
  body.context.record(named.name.span, symbol->name.span, NameKind::Type, type, symbol->declaration.doc);
  return type;
}

void report_unknown_type(const Body& body, const syntax::Name& name) {
  std::vector<std::string> known = names_of(builtin_types);
  for (const TypeBinding& binding : body.environment.type_arguments)
    if (binding.kind == ParameterKind::Type)
      known.push_back(binding.name->text);
  Diagnostic& diagnostic = report_not_found(body.environment, name, Sort::Type, std::move(known));
  for (const auto& [foreign, own] : foreign_types)
    if (name.text == foreign)
      diagnostic.with_fix(fmt::format("did you mean `{}`?", own), name.span, std::string(own));
}

TypeId resolve_node(Body& body, const syntax::NamedType& named, Span span) {
  const Environment& environment = body.environment;
  if (named.qualifier)
    return resolve_symbol(body, named, require_qualified(environment, *named.qualifier, named.name, Sort::Type), span);
  if (const TypeArgument* argument = environment.use_binding(named.name, ParameterKind::Type))
    return resolve_type_arguments(body, named, 0) ? std::get<TypeId>(*argument) : ir::error_type;
  if (const Found symbol = find_symbol(environment, named.name, Sort::Type))
    return resolve_symbol(body, named, *symbol, span);
  if (const auto builtin = position_of(builtin_types, named.name.text))
    return resolve_builtin(body, named, builtin_types[*builtin], span);
  report_unknown_type(body, named.name);
  return ir::error_type;
}

std::optional<ir::Bound> resolve_bound(Body& body, const syntax::Expr& written, bool excluded) {
  ExprId bound = check_as(body, written, ir::int_type, "the bound of a range");
  if (excluded)
    bound =
        operation(body, Op::Subtract, ir::int_type, written.span, {bound, body.integer(1, ir::int_type, written.span)});
  if (body.site == Site::FieldType && reads_model(body, bound))
    return ir::Bound{ir::Bound::Kind::Member, bound_member(body, bound, excluded)};
  bound = evaluate_constant(
      body, bound, "the bound of a range",
      "only in a state field or a port may a bound use parameters; elsewhere use `int` and `requires`");
  if (body.failed(bound))
    return std::nullopt;
  return ir::Bound{ir::Bound::Kind::Constant, body[bound].value};
}

/// Empty unless a parameter bounds the range.
std::string written_name(const Body& body, const syntax::Range& range, ir::Bound low, ir::Bound high) {
  if (low.kind != ir::Bound::Kind::Member && high.kind != ir::Bound::Kind::Member)
    return "";
  return fmt::format("{}{}{}", body.text(range.low->span), range.excludes_high ? "..<" : "..",
                     range.high ? body.text(range.high->span) : "");
}

TypeId resolve_node(Body& body, const syntax::Range& range, Span span) {
  const std::optional<ir::Bound> low = resolve_bound(body, *range.low, false);
  const std::optional<ir::Bound> high =
      range.high ? resolve_bound(body, *range.high, range.excludes_high) : ir::Bound();
  if (!low || !high)
    return ir::error_type;
  if (low->kind == ir::Bound::Kind::Constant && high->kind == ir::Bound::Kind::Constant && low->value > high->value) {
    body.error(codes::bad_type, span, fmt::format("the range {}..{} is empty", low->value, high->value));
    return ir::error_type;
  }
  return body.types.intern(
      {.kind = TypeKind::Int, .low = *low, .high = *high, .name = written_name(body, range, *low, *high)});
}

TypeId resolve_node(Body& body, const syntax::InlineEnumType& inline_enum, Span span) {
  if (inline_enum.variants.empty() && !body.environment.damaged)
    body.error(codes::bad_type, span, "an enum needs at least one variant");
  return enum_type(body.environment, nullptr, inline_enum.variants);
}

TypeId resolve_node(Body& body, const syntax::OptionalType& optional, Span span) {
  return optional_type(body, resolve_type(body, *optional.inner), span);
}

TypeId resolve_node(Body&, const syntax::ErrorType&, Span) { return ir::error_type; }

TypeId alias_type(const Environment& user, const Symbol& symbol, Span use) {
  Context& context = user.context;
  if (const auto known = context.aliases.find(&symbol); known != context.aliases.end()) {
    if (!known->second)
      report_cycle(user, symbol.name, use);
    return known->second.value_or(ir::error_type);
  }
  const Nested nested(context);
  if (nested.refuses(user, use))
    return ir::error_type;
  std::optional<TypeId>& type = context.aliases[&symbol];
  ir::Function scratch;
  Body body(symbol.environment, scratch, Site::Constant);
  type = resolve_type(body, *symbol.as<syntax::TypeAlias>()->type);
  return *type;
}

} // namespace

TypeId resolve_type(Body& body, const syntax::Type& type) {
  const Nested nested(body.context);
  const TypeId resolved = std::visit([&](const auto& node) { return resolve_node(body, node, type.span); }, type.node);
  body.context.lacks_a_type |= resolved == ir::error_type;
  return resolved;
}

TypeId type_of_symbol(const Environment& user, const Symbol& symbol, Span use) {
  if (is_struct(symbol))
    return struct_type(user, symbol, {}, use);
  return symbol.as<syntax::Enum>() ? tag_type(symbol) : alias_type(user, symbol, use);
}

std::optional<std::vector<TypeId>> resolve_type_arguments(Body& body, const syntax::NamedType& named,
                                                          std::size_t count) {
  std::vector<TypeId> arguments;
  arguments.reserve(named.arguments.size());
  for (const syntax::TypePtr& argument : named.arguments)
    arguments.push_back(resolve_type(body, *argument));
  if (std::ranges::find(arguments, ir::error_type) != arguments.end() ||
      !has_argument_count(body, named, std::vector(count, ParameterKind::Type)))
    return std::nullopt;
  return arguments;
}

bool has_argument_count(const Body& body, const syntax::NamedType& named, const std::vector<ParameterKind>& kinds) {
  if (named.arguments.size() == kinds.size())
    return true;
  Diagnostic& diagnostic = body.error(codes::bad_type_arguments, named.name.span,
                                      fmt::format("`{}` takes {}, but is given {}", named.name.text,
                                                  counted(kinds.size(), "type argument"), named.arguments.size()));
  std::vector<std::string> examples(kinds.size());
  std::ranges::transform(kinds, examples.begin(), example_argument);
  if (!examples.empty())
    diagnostic.with_help(fmt::format("write them as in `{}<{}>`", named.name.text, with_commas(examples)));
  return false;
}

void require_key(const Environment& environment, TypeId key, Span span) {
  environment.context.after_bodies.emplace_back([&environment, key, span] {
    const ir::Types& types = environment.context.program.types;
    if (!is_ordered(types, key, BoolOrder::FalseFirst))
      environment.error(codes::bad_type, span, fmt::format("`{}` cannot be a key: it has no order", types.name(key)))
          .with_note("keys are bools, numbers, times, strings, enums, and structs of those");
  });
}

TypeId compose(const Body& body, TypeKind kind, TypeId element, Span span, std::optional<TypeId> key) {
  if (element == ir::error_type || key == ir::error_type)
    return ir::error_type;
  if (kind == TypeKind::Dist && !can_be_drawn(element)) {
    body.error(codes::bad_type, span, fmt::format("there is no distribution over `{}`", body.types.name(element)))
        .with_note("a distribution gives a `bool`, an `int`, a `real` or a `time`");
    return ir::error_type;
  }
  ir::Type type{.kind = kind, .key = key.value_or(ir::error_type), .element = element};
  if (!within_limit(body.environment, type, span))
    return ir::error_type;
  if (key)
    require_key(body.environment, *key, span);
  return body.types.intern(std::move(type));
}

bool within_limit(const Environment& environment, const ir::Type& type, Span span) {
  if (part_count(environment.context.program.types, type) <= limits::type_parts)
    return true;
  environment.error(codes::too_complex, span,
                    fmt::format("this type is made of more than {} others", limits::type_parts));
  return false;
}

std::vector<Word> builtin_type_words() {
  std::vector<Word> words;
  words.reserve(builtin_types.size());
  for (const BuiltinType& type : builtin_types)
    words.push_back({std::string(type.name)});
  return words;
}

} // namespace devsc::check
