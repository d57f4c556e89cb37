#include "check/enums.h"

#include "check/expressions.h"
#include "check/lookout.h"
#include "check/lookup.h"
#include "check/names.h"
#include "check/structs.h"
#include "check/types.h"
#include "check/wording.h"

#include <algorithm>

namespace devsc::check {
namespace {

void enter_enum(Module& module, const Symbol& symbol, TypeId tag) {
  for (const std::string& variant : symbol.environment.context.program.types[tag].variants) {
    module.variants[variant].insert(tag);
    if (!symbol.declaration.is_private)
      module.public_variants[variant].insert(tag);
  }
}

void enter_inline_enums(Module& module, const Symbol& symbol, const syntax::Type& type) {
  if (const auto* inline_enum = std::get_if<syntax::InlineEnumType>(&type.node))
    enter_enum(module, symbol, enum_type(symbol.environment, nullptr, inline_enum->variants));
  if (const auto* optional = std::get_if<syntax::OptionalType>(&type.node))
    enter_inline_enums(module, symbol, *optional->inner);
  if (const auto* named = std::get_if<syntax::NamedType>(&type.node))
    for (const syntax::TypePtr& argument : named->arguments)
      enter_inline_enums(module, symbol, *argument);
}

/// The inline enums in the types of the locals, and of the members and ports of the atomic model, that have the
/// variant.
std::set<TypeId> nearby_enums(const Body& body, const std::string& variant) {
  std::vector<TypeId> waiting;
  const auto add_types_of = [&](const auto& items) {
    for (const auto& item : items)
      waiting.push_back(item.type);
  };
  add_types_of(body.function.locals);
  if (const AtomicInfo* atomic = body.environment.atomic) {
    add_types_of(atomic->parts().members);
    add_types_of(atomic->model.inputs);
    add_types_of(atomic->model.outputs);
  }
  std::set<TypeId> found;
  while (!waiting.empty()) {
    const TypeId id = waiting.back();
    waiting.pop_back();
    const ir::Type& type = body.types[id];
    if (type.name.empty() && std::ranges::find(type.variants, variant) != type.variants.end())
      found.insert(id);
    if (type.element != ir::error_type)
      waiting.insert(waiting.end(), {type.key, type.element});
    if (body.types.is_optional(id))
      waiting.push_back(type.arguments[0]);
  }
  return found;
}

/// The declaration of a type that the expression names, as the `Color` or `lib.Color` before `.red`.
std::optional<std::pair<const Symbol*, Span>> named_type(const Body& body, const syntax::Expr& expr) {
  if (const syntax::Name* name = bare_name(expr); name && !names_a_value(body, name->text))
    if (const Found symbol = find_symbol(body.environment, *name, Sort::Type))
      return {{*symbol, name->span}};
  const auto* member = std::get_if<syntax::MemberExpr>(&expr.node);
  const syntax::Name* alias = member ? as_import_alias(body, *member->object) : nullptr;
  const Module* module = alias ? *find_alias(body.environment, *alias) : nullptr;
  const std::vector<const Symbol*> offered =
      module ? offered_by(*module, member->member.text) : std::vector<const Symbol*>();
  if (offered.empty() || offered.front()->as<syntax::Constant>())
    return std::nullopt;
  return {{require_qualified(body.environment, *alias, member->member, Sort::Type), member->member.span}};
}

/// For an enum with payloads, its tag, since its type arguments are not known yet.
TypeId use_type(const Body& body, const Symbol* symbol, Span use) {
  if (!symbol)
    return ir::error_type;
  if (!symbol->as<syntax::Struct>()) {
    const TypeId type = symbol->as<syntax::Enum>() ? tag_type(*symbol) : type_of_symbol(body.environment, *symbol, use);
    body.context.record(use, symbol->name.span, NameKind::Type, type, symbol->declaration.doc);
    if (type == ir::error_type || !body.types.variants(type).empty())
      return type;
  }
  body.error(codes::wrong_kind_of_name, use, fmt::format("`{}` is a type, not a value", symbol->name.text));
  return ir::error_type;
}

} // namespace

TypeId enum_type(const Environment& environment, const syntax::Name* name, const std::vector<syntax::Name>& variants) {
  ir::Type type{.kind = TypeKind::Enum};
  if (name) {
    type.name = name->text;
    type.origin = name->span;
  }
  UniqueNames names(environment);
  for (const syntax::Name& variant : variants)
    if (names.add(variant))
      type.variants.push_back(variant.text);
  if (variants.empty() && name && !environment.damaged)
    environment.error(codes::bad_type, name->span, fmt::format("the enum `{}` needs at least one variant", name->text));
  if (type.variants.empty() || type.variants.size() != variants.size() || (name && environment.damaged))
    return ir::error_type;
  Context& context = environment.context;
  const TypeId id = context.program.types.intern(std::move(type));
  const std::vector<syntax::Name>& first = context.variant_names.try_emplace(id, variants).first->second;
  for (std::size_t i = 0; i < variants.size(); ++i)
    context.record(variants[i].span, first[i].span, NameKind::Variant, id);
  return id;
}

TypeId tag_type(const Symbol& declared_enum) {
  std::vector<syntax::Name> names;
  for (const syntax::Variant& variant : declared_enum.as<syntax::Enum>()->variants)
    names.push_back(variant.name);
  return enum_type(declared_enum.environment, &declared_enum.name, names);
}

TypeId tag_of(const ir::Types& types, TypeId type) {
  return types.is(type, ir::StructForm::Variants) ? types[type].fields[ir::tag_field].type : type;
}

void enter_variants(Module& module, const Symbol& symbol) {
  const auto enter_fields = [&](const std::vector<syntax::Field>& fields) {
    for (const syntax::Field& field : fields)
      enter_inline_enums(module, symbol, *field.type);
  };
  if (const auto* declared = symbol.as<syntax::Enum>()) {
    const TypeId tag = tag_type(symbol);
    module.incomplete |= tag == ir::error_type;
    enter_enum(module, symbol, tag);
    if (is_struct(symbol) && tag != ir::error_type)
      symbol.environment.context.payload_enums.emplace(tag, &symbol);
    for (const syntax::Variant& variant : declared->variants) {
      symbol.environment.context.record(variant.name.span, variant.name.span, NameKind::Variant, tag, variant.doc);
      enter_fields(variant.fields);
    }
  }
  if (const auto* alias = symbol.as<syntax::TypeAlias>())
    enter_inline_enums(module, symbol, *alias->type);
  if (const auto* structure = symbol.as<syntax::Struct>())
    enter_fields(structure->fields);
}

std::optional<Variant> variant_of(const Body& body, TypeId type, const syntax::Name& name) {
  const std::vector<std::string>& variants = body.types.variants(type);
  const auto found = std::ranges::find(variants, name.text);
  if (found == variants.end())
    return std::nullopt;
  const Variant variant{tag_of(body.types, type), static_cast<std::uint32_t>(found - variants.begin())};
  body.context.record(name.span, body.context.variant_names.at(variant.tag).at(variant.index).span, NameKind::Variant,
                      type);
  return variant;
}

Variant require_variant(const Body& body, TypeId type, const syntax::Name& name) {
  if (body.context.lookout)
    body.context.lookout->see_expected(name.span, type);
  if (const std::optional<Variant> variant = variant_of(body, type, name))
    return *variant;
  if (type != ir::error_type)
    body.environment
        .unknown(codes::unknown_member, name, fmt::format("`{}` has no variant `{}`", body.types.name(type), name.text),
                 body.types.variants(type), false)
        .with_note("its variants are " + quoted_list(body.types.variants(type)));
  return {};
}

std::set<TypeId> nearest_enums(const Body& body, const std::string& variant) {
  const Module& own = body.environment.module;
  std::set<TypeId> found = nearby_enums(body, variant);
  if (found.empty() && own.variants.contains(variant))
    found = own.variants.at(variant);
  for (const auto* tier : {&own.path_imports, &own.library_imports})
    if (found.empty())
      for (const Module* module : *tier)
        found.merge(enums_offered_by(*module, variant));
  return found;
}

std::optional<Variant> bare_variant(const Body& body, const syntax::Name& name) {
  const std::set<TypeId> enums = nearest_enums(body, name.text);
  if (enums.empty())
    return std::nullopt;
  if (enums.size() == 1)
    return variant_of(body, *enums.begin(), name);
  std::vector<std::string> names;
  std::string help = "give it a type, as in `let x: T = …;`";
  for (const TypeId type : enums) {
    names.push_back(body.types.name(type));
    if (!body.types[type].name.empty())
      help = fmt::format("say which, as in `{}.{}`", names.back(), name.text);
  }
  body.error(codes::ambiguous_name, name.span, fmt::format("`{}` is a variant of {}", name.text, quoted_list(names)))
      .with_help(help);
  return Variant();
}

std::optional<Variant> qualified_variant(const Body& body, const syntax::MemberExpr& member) {
  if (const syntax::Name* alias = as_import_alias(body, *member.object)) {
    const Module* module = *find_alias(body.environment, *alias);
    if (!module || !offered_by(*module, member.member.text).empty())
      return std::nullopt;
    const std::set<TypeId> enums = enums_offered_by(*module, member.member.text);
    return enums.size() == 1 ? variant_of(body, *enums.begin(), member.member) : std::nullopt;
  }
  const auto named = named_type(body, *member.object);
  if (!named)
    return std::nullopt;
  const TypeId type = use_type(body, named->first, named->second);
  Variant variant = require_variant(body, type, member.member);
  if (type != variant.tag)
    variant.type = type;
  return variant;
}

Variant check_variant_name(const Body& body, TypeId type, const syntax::Expr& written) {
  if (const syntax::Name* name = bare_name(written))
    return require_variant(body, type, *name);
  const auto* member = std::get_if<syntax::MemberExpr>(&written.node);
  const std::optional<Variant> variant = member ? qualified_variant(body, *member) : std::nullopt;
  if (variant && (variant->tag == tag_of(body.types, type) || variant->tag == ir::error_type))
    return *variant;
  if (type != ir::error_type && !std::holds_alternative<syntax::ErrorExpr>(written.node))
    body.error(codes::bad_pattern, written.span, fmt::format("this is not a variant of `{}`", body.types.name(type)))
        .with_note("its variants are " + quoted_list(body.types.variants(type)));
  return {};
}

std::optional<TypeId> named_enum(const Body& body, const syntax::Expr& expr) {
  const syntax::Name* name = bare_name(expr);
  const TypeArgument* argument =
      name && !names_a_value(body, name->text) ? body.environment.use_binding(*name, ParameterKind::Type) : nullptr;
  const auto named = argument ? std::nullopt : named_type(body, expr);
  if (!argument && !named)
    return std::nullopt;
  const TypeId type = argument ? std::get<TypeId>(*argument) : use_type(body, named->first, named->second);
  if (type == ir::error_type || (body.types.kind(type) == TypeKind::Enum && !body.context.payload_enums.contains(type)))
    return type;
  body.error(codes::bad_type, expr.span,
             fmt::format("only an enum without payloads can be walked or counted, and `{}` is not one",
                         body.types.name(type)));
  return ir::error_type;
}

bool may_be_variant(const Context& context, const std::string& name) {
  return context.lacks_a_type || std::ranges::any_of(context.variant_names, [&](const auto& entry) {
           return std::ranges::find(entry.second, name, &syntax::Name::text) != entry.second.end();
         });
}

} // namespace devsc::check
