#include "check/glossary.h"

#include "check/enums.h"
#include "check/lookup.h"
#include "check/models.h"
#include "check/modules.h"
#include "check/variants.h"
#include "check/wording.h"

#include <algorithm>

namespace devsc::check {
namespace {

Variant variant_named(const ir::Types& types, TypeId type, const std::string& name) {
  const std::vector<std::string>& variants = types.variants(type);
  return {tag_of(types, type), static_cast<std::uint32_t>(std::ranges::find(variants, name) - variants.begin())};
}

bool is_tally(const Context& context, Span definition) {
  return std::ranges::any_of(context.atomics, [&](const AtomicInfo& atomic) {
    return std::ranges::count(atomic.parts().tallies, definition, &ir::Tally::span) > 0;
  });
}

bool is_resource(const Context& context, Span definition) {
  return std::ranges::any_of(context.atomics, [&](const AtomicInfo& atomic) {
    return atomic.processes &&
           std::ranges::count(atomic.parts().processes->resources, definition, &ir::Resource::span) > 0;
  });
}

bool declares_family(const Context& context, Span definition) {
  return std::ranges::any_of(context.program.components,
                             [&](const ir::Component& each) { return each.key && each.span == definition; });
}

} // namespace

std::vector<const syntax::Function*> callables_of(const AtomicInfo& atomic, Form form) {
  std::vector<const syntax::Function*> found;
  if (form == Form::Plain)
    for (const auto& [name, section] : atomic.functions)
      found.push_back(&std::get<syntax::Function>(section->node));
  else if (atomic.processes)
    for (const auto& [name, section] : atomic.processes->processes)
      found.push_back(&std::get<syntax::Process>(section->node).function);
  return found;
}

void add_words(const std::vector<Word>& words, NameKind kind, Meanings& into) {
  for (const Word& word : words)
    into.push_back({word.name, kind, word.type});
}

void Glossary::add(const NameUse& name) {
  NameUse& known = names_.try_emplace(name.use, name).first->second;
  // A real model says more than the stand-in of a survey.
  if (known.kind == NameKind::Component)
    return;
  std::string doc = name.doc.empty() ? known.doc : name.doc;
  known = name;
  known.doc = std::move(doc);
}

std::optional<Meaning> Glossary::recorded(Span use) const {
  const auto found = names_.find(use);
  if (found == names_.end())
    return std::nullopt;
  const NameUse& name = found->second;
  Form form = is_resource(context_, name.definition) ? Form::Resource : Form::Plain;
  if (name.kind == NameKind::Component && declares_family(context_, name.definition))
    form = Form::Family;
  return Meaning{
      std::string(context_.sources.text(use)), name.kind, name.type, name.doc, name.definition, name.referent, form};
}

Meaning Glossary::declared(Span name, NameKind kind, Form form) const {
  Meaning meaning = recorded(name).value_or(Meaning{.name = std::string(context_.sources.text(name))});
  meaning.kind = kind;
  meaning.definition = name;
  meaning.form = meaning.form == Form::Family ? meaning.form : form;
  return meaning;
}

Meaning Glossary::typed(Span name, NameKind kind, TypeId type, Form form) const {
  Meaning meaning = declared(name, kind, form);
  meaning.type = type == ir::error_type ? "" : context_.program.types.name(type);
  meaning.referent = type;
  return meaning;
}

Meaning Glossary::of_symbol(const Symbol& symbol) const {
  const Span name = symbol.name.span;
  if (symbol.as<syntax::Enum>())
    return typed(name, NameKind::Type, tag_type(symbol), Form::Enum);
  if (symbol.as<syntax::Struct>())
    return declared(name, NameKind::Type, Form::Struct);
  if (symbol.as<syntax::TypeAlias>())
    return declared(name, NameKind::Type);
  if (symbol.as<syntax::Constant>())
    return declared(name, NameKind::Constant);
  if (symbol.as<syntax::Function>())
    return declared(name, NameKind::Function);
  return declared(name, NameKind::Model, symbol.as<syntax::Atomic>() ? Form::Atomic : Form::Coupled);
}

Meaning Glossary::of_variant(TypeId type, const std::string& name) const {
  const Variant variant = variant_named(context_.program.types, type, name);
  Meaning meaning = typed(context_.variant_names.at(variant.tag).at(variant.index).span, NameKind::Variant, type);
  if (const std::vector<syntax::Field>* payload = payload_of(context_, variant); payload && !payload->empty()) {
    std::vector<std::string> fields;
    for (const syntax::Field& field : *payload)
      fields.emplace_back(context_.sources.text(field.span));
    meaning.type = fmt::format("({}): {}", with_commas(fields), meaning.type);
  }
  return meaning;
}

void Glossary::add_symbols(const std::function<bool(const Symbol&)>& test, Meanings& into) const {
  for (const auto& [file, module] : context_.modules)
    for (const Symbol* symbol : in_written_order(module))
      if (test(*symbol))
        into.push_back(of_symbol(*symbol));
}

void Glossary::add_variants(const std::function<std::set<TypeId>(const std::string&)>& enums_with,
                            Meanings& into) const {
  for (const auto& [tag, names] : context_.variant_names)
    for (const syntax::Name& name : names)
      if (const std::set<TypeId> tags = enums_with(name.text); !tags.empty() && *tags.begin() == tag)
        into.push_back(of_variant(tag, name.text));
}

void Glossary::add_ports(const ir::Model& model, Meanings& into) const {
  for (const ir::Port& port : model.inputs)
    into.push_back(typed(port.span, NameKind::Port, port.type, Form::Input));
  for (const ir::Port& port : model.outputs)
    into.push_back(typed(port.span, NameKind::Port, port.type, Form::Output));
}

void Glossary::add_members(const ir::Atomic& atomic, Meanings& into) const {
  for (std::uint32_t index = 0; index < atomic.members.size(); ++index)
    if (const ir::Member& member = atomic.members[index];
        member.role != ir::Member::Role::Derived && !(atomic.processes && atomic.processes->is_mailbox(index)))
      into.push_back(typed(member.span, member.role == ir::Member::Role::Field ? NameKind::State : NameKind::Parameter,
                           member.type));
}

Meanings Glossary::variants_of(TypeId type) const {
  const ir::Types& types = context_.program.types;
  Meanings variants;
  // The stand-in of a survey has no variant that can be written.
  if (context_.variant_names.contains(tag_of(types, type)))
    for (const std::string& name : types.variants(type))
      variants.push_back(of_variant(type, name));
  return variants;
}

Meanings Glossary::offered_through(Span alias) const {
  const auto& aliases = context_.modules.at(alias.file).aliases;
  const auto found = aliases.find(std::string(context_.sources.text(alias)));
  const Module* module = found == aliases.end() ? nullptr : found->second.module;
  Meanings offered;
  if (!module)
    return offered;
  add_symbols([&](const Symbol& symbol) { return offered_by(*module, symbol.name.text) == std::vector{&symbol}; },
              offered);
  add_variants([&](const std::string& name) { return enums_offered_by(*module, name); }, offered);
  return offered;
}

Meanings Glossary::members_of(ir::ModelId id) const {
  const ir::Program& program = context_.program;
  const ir::Model& model = program.models[id];
  Meanings members;
  add_ports(model, members);
  if (const ir::Atomic* atomic = model.atomic())
    add_members(*atomic, members);
  else
    for (const ir::ComponentId child : model.coupled()->components)
      members.push_back(declared(program.components[child].span, NameKind::Component));
  return members;
}

/// Only a plain struct has fields that can be named.
Meanings Glossary::fields_of(TypeId type) const {
  Meanings fields;
  if (context_.program.types.is(type, ir::StructForm::Plain))
    for (const Slot& field : context_.structs.at(type).fields)
      fields.push_back(typed(field.name.span, NameKind::Field, field.type));
  return fields;
}

Meanings Glossary::members_of(const Meaning& owner) const {
  if (owner.kind == NameKind::Module)
    return offered_through(owner.definition);
  if (owner.form == Form::Resource)
    return {
        {"capacity", NameKind::Field, "int"}, {"busy", NameKind::Field, "int"}, {"waiting", NameKind::Field, "int"}};
  if (owner.kind == NameKind::Statistic)
    return is_tally(context_, owner.definition) ? Meanings{{"record", NameKind::Function, "fn(value)"}} : Meanings();
  if (const auto* model = std::get_if<ir::ModelId>(&owner.referent))
    return members_of(*model);
  const auto* type = std::get_if<TypeId>(&owner.referent);
  if (!type)
    return {};
  if (owner.kind == NameKind::Type)
    return variants_of(*type);
  Meanings members = fields_of(*type);
  add_words(method_words(context_.program.types, *type), NameKind::Function, members);
  return members;
}

const Symbol* Glossary::symbol_at(Span definition) const {
  const auto& symbols = context_.modules.at(definition.file).symbols;
  const auto found = symbols.find(std::string(context_.sources.text(definition)));
  return found != symbols.end() && found->second.name.span == definition ? &found->second : nullptr;
}

const std::vector<syntax::Field>* Glossary::written_parameters(const Meaning& callee) const {
  if (const auto* type = std::get_if<TypeId>(&callee.referent); type && callee.kind == NameKind::Variant)
    return payload_of(context_, variant_named(context_.program.types, *type, callee.name));
  if (callee.form == Form::Family)
    return &head_of(context_.models.at(std::get<ir::ModelId>(callee.referent)).symbol).parameters;
  for (const AtomicInfo& atomic : context_.atomics)
    for (const Form form : {Form::Plain, Form::Process})
      for (const syntax::Function* function : callables_of(atomic, form))
        if (function->name.span == callee.definition)
          return &function->parameters;
  const Symbol* symbol = callee.definition == Span() ? nullptr : symbol_at(callee.definition);
  if (!symbol)
    return nullptr;
  if (const auto* function = symbol->as<syntax::Function>())
    return &function->parameters;
  if (const auto* structure = symbol->as<syntax::Struct>())
    return &structure->fields;
  return callee.kind == NameKind::Model ? &head_of(*symbol).parameters : nullptr;
}

Meanings Glossary::parameters_of(const Meaning& callee) const {
  const std::vector<syntax::Field>* written = written_parameters(callee);
  if (!written) {
    const Referent aliased =
        callee.kind == NameKind::Type ? declared(callee.definition, NameKind::Type).referent : Referent();
    return std::holds_alternative<TypeId>(aliased) ? fields_of(std::get<TypeId>(aliased)) : Meanings();
  }
  const bool takes_fields = callee.kind == NameKind::Type || callee.kind == NameKind::Variant;
  Meanings parameters;
  for (const syntax::Field& field : *written) {
    Meaning& parameter =
        parameters.emplace_back(declared(field.name.span, takes_fields ? NameKind::Field : NameKind::Parameter));
    parameter.type = context_.sources.text(field.type->span);
    parameter.doc = field.doc;
  }
  return parameters;
}

} // namespace devsc::check
