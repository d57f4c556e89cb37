#include "check/enums.h"

#include "check/lookup.h"
#include "check/wording.h"

#include <algorithm>

namespace devsc::check {
namespace {

void enter_enum(Module& module, TypeId type, const std::vector<syntax::Name>& variants) {
  for (const syntax::Name& variant : variants)
    if (type != ir::error_type)
      module.variants[variant.text].insert(type);
}

void enter_inline_enums(Module& module, const Environment& environment, const syntax::Type& type) {
  if (const auto* inline_enum = std::get_if<syntax::InlineEnumType>(&type.node))
    enter_enum(module, enum_type(environment, nullptr, inline_enum->variants), inline_enum->variants);
  if (const auto* named = std::get_if<syntax::NamedType>(&type.node))
    for (const syntax::TypePtr& argument : named->arguments)
      enter_inline_enums(module, environment, *argument);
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
  }
  return found;
}

std::set<TypeId> nearest_enums(const Body& body, const std::string& variant) {
  std::set<TypeId> found = nearby_enums(body, variant);
  for (const std::vector<const Module*>& rank : ranks(body.environment.module)) {
    if (!found.empty())
      break;
    for (const Module* module : rank)
      if (const auto entry = module->variants.find(variant); entry != module->variants.end())
        found.insert(entry->second.begin(), entry->second.end());
  }
  return found;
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
  const std::vector<syntax::Name>& first = *context.variant_names.emplace(id, &variants).first->second;
  for (std::size_t i = 0; i < variants.size(); ++i)
    context.record(variants[i].span, first[i].span, NameKind::Variant, id);
  return id;
}

void enter_variants(Module& module, const Symbol& symbol) {
  if (const auto* named = symbol.as<syntax::Enum>()) {
    const TypeId type = enum_type(symbol.environment, &named->name, named->variants);
    module.incomplete |= type == ir::error_type;
    enter_enum(module, type, named->variants);
  }
  if (const auto* alias = symbol.as<syntax::TypeAlias>())
    enter_inline_enums(module, symbol.environment, *alias->type);
  if (const auto* structure = symbol.as<syntax::Struct>())
    for (const syntax::Field& field : structure->fields)
      enter_inline_enums(module, symbol.environment, *field.type);
}

std::optional<ExprId> variant_of(const Body& body, TypeId type, const syntax::Name& name, Span span) {
  const std::vector<std::string>& variants = body.types[type].variants;
  const auto found = std::ranges::find(variants, name.text);
  if (found == variants.end())
    return std::nullopt;
  const std::int64_t index = found - variants.begin();
  body.context.record(name.span, body.context.variant_names.at(type)->at(index).span, NameKind::Variant, type);
  return body.integer(index, type, span);
}

ExprId require_variant(const Body& body, TypeId type, const syntax::Name& name, Span span) {
  if (const std::optional<ExprId> variant = variant_of(body, type, name, span))
    return *variant;
  if (type != ir::error_type)
    body.environment
        .unknown(codes::unknown_member, name, fmt::format("`{}` has no variant `{}`", body.types.name(type), name.text),
                 body.types[type].variants, false)
        .with_note("its variants are " + quoted_list(body.types[type].variants));
  return body.invalid(span);
}

std::optional<ExprId> bare_variant(const Body& body, const syntax::Name& name) {
  const std::set<TypeId> enums = nearest_enums(body, name.text);
  if (enums.empty())
    return std::nullopt;
  if (enums.size() == 1)
    return variant_of(body, *enums.begin(), name, name.span);
  std::vector<std::string> names;
  std::string help = "give it a type, as in `let x: T = …;`";
  for (const TypeId type : enums) {
    names.push_back(body.types.name(type));
    if (!body.types[type].name.empty())
      help = fmt::format("say which, as in `{}.{}`", names.back(), name.text);
  }
  body.error(codes::ambiguous_name, name.span, fmt::format("`{}` is a variant of {}", name.text, quoted_list(names)))
      .with_help(help);
  return body.invalid(name.span);
}

bool may_be_variant(const Context& context, const std::string& name) {
  return context.lacks_a_type || std::ranges::any_of(context.variant_names, [&](const auto& entry) {
           return std::ranges::find(*entry.second, name, &syntax::Name::text) != entry.second->end();
         });
}

} // namespace devsc::check
