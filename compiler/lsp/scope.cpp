#include "lsp/scope.h"

#include "check/vocabulary.h"

#include <algorithm>

namespace devsc::lsp {
namespace {

void add_words(const std::vector<check::Word>& words, NameKind kind, Meanings& into) {
  for (const check::Word& word : words)
    into.push_back({word.name, kind, word.type});
}

std::optional<Meaning> named(const Meanings& meanings, std::string_view name, bool is_called) {
  for (const Meaning& each : meanings)
    if (each.name == name && each.kind != NameKind::Variant &&
        (is_called ? each.kind == NameKind::Function || each.kind == NameKind::Type || each.kind == NameKind::Model
                   : each.kind != NameKind::Function))
      return each;
  return std::nullopt;
}

Meaning value_of_type(std::string type) { return {.kind = NameKind::Local, .type = std::move(type)}; }

} // namespace

Scope::Scope(const Snapshot& snapshot, std::uint32_t offset)
    : snapshot_(snapshot), cursor_(snapshot, declarations_of(snapshot.main), offset) {
  for (const NameUse& name : snapshot.names)
    names_[name.use] = &name;
  add_locals();
  if (const Entry* declaration = cursor_.declaration())
    add_members(*declaration);
  add_declarations(snapshot.main, visible_);
  add_imports();
  add_words(check::builtin_value_words(), NameKind::Constant, visible_);
  add_words(check::builtin_function_words(), NameKind::Function, visible_);
  add_words(check::distribution_words(), NameKind::Function, visible_);
  add_words(check::builtin_type_words(), NameKind::Type, visible_);
}

const std::vector<Entry>& Scope::declarations_of(FileId file) {
  if (!outlines_.contains(file))
    outlines_[file] = outline(snapshot_.sources, file);
  return outlines_[file];
}

const Entry* Scope::entry_at(Span definition) {
  for (const Entry& declaration : declarations_of(definition.file)) {
    if (declaration.name_span == definition)
      return &declaration;
    for (const Entry& child : declaration.children)
      if (child.name_span == definition)
        return &child;
  }
  return nullptr;
}

Meaning Scope::meaning_of(const NameUse& name) const {
  return {std::string(snapshot_.sources.text(name.use)), name.kind, name.type, name.doc, name.definition};
}

Meaning Scope::meaning_of(const Entry& entry) const {
  const auto checked = names_.find(entry.name_span);
  Meaning meaning = checked == names_.end() ? Meaning{entry.name, entry.kind, entry.detail, "", entry.name_span}
                                            : meaning_of(*checked->second);
  meaning.form = entry.form;
  return meaning;
}

void Scope::add_locals() {
  for (Cursor::Index at = cursor_.last(); at >= 0; --at) {
    const auto found = names_.find(cursor_[at].span);
    if (found == names_.end())
      continue;
    const NameUse& name = *found->second;
    const bool is_local =
        name.kind == NameKind::Local || name.kind == NameKind::Parameter || name.kind == NameKind::Component;
    if (is_local && name.use == name.definition && cursor_.sees(at))
      visible_.push_back(meaning_of(name));
  }
}

void Scope::add_members(const Entry& owner) {
  for (const Entry& entry : owner.children) {
    if (!entry.kind || entry.kind == NameKind::Component || entry.kind == NameKind::Field)
      continue;
    visible_.push_back(meaning_of(entry));
    std::ranges::copy(variants_of(meaning_of(entry)), std::back_inserter(visible_));
  }
}

void Scope::add_declarations(FileId file, Meanings& into) {
  for (const Entry& entry : declarations_of(file)) {
    into.push_back(meaning_of(entry));
    if (entry.kind == NameKind::Type)
      std::ranges::copy(variants_of(meaning_of(entry)), std::back_inserter(into));
  }
}

void Scope::add_imports() {
  const parse::Tokens tokens = parse::tokenize(snapshot_.sources, snapshot_.main);
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    const NameUse* target =
        at > 0 && tokens[at - 1].is("import") ? snapshot_.name_at(tokens[at].span.begin + 1) : nullptr;
    if (!target || !is_import(*target))
      continue;
    if (tokens[at + 1].is("as"))
      visible_.push_back({std::string(tokens[at + 2].text), NameKind::Module, "", "", target->definition});
    else
      add_declarations(target->definition.file, visible_);
  }
}

std::optional<ir::TypeId> Scope::type_of(const Meaning& value) const {
  const ir::Types& types = snapshot_.program.types;
  std::optional<ir::TypeId> found;
  // Two files may each have a type of this name: that of the value's own file is the likely one.
  for (std::uint32_t i = 0; i < types.size(); ++i)
    if (types.name(ir::TypeId{i}) == value.type &&
        (!found || types[ir::TypeId{i}].origin.file == value.definition.file))
      found = ir::TypeId{i};
  return found;
}

Meanings Scope::variants_of(const Meaning& value) const {
  Meanings variants;
  if (const std::optional<ir::TypeId> type = type_of(value))
    for (const std::string& variant : snapshot_.program.types[*type].variants)
      if (variant != check::unknown_variant)
        variants.push_back({variant, NameKind::Variant, value.type});
  return variants;
}

Meanings Scope::members_of_value(const Meaning& value) {
  const ir::Types& types = snapshot_.program.types;
  const std::optional<ir::TypeId> type = type_of(value);
  Meanings members;
  if (!type)
    return members;
  add_words(check::method_words(types, *type), NameKind::Function, members);
  const Entry* structure = entry_at(types[*type].origin);
  for (const ir::Field& field : types[*type].fields) {
    Meaning member{field.name, NameKind::Field};
    if (structure)
      for (const Entry& entry : structure->children)
        if (entry.name == field.name)
          member = meaning_of(entry);
    member.type = types.name(field.type);
    members.push_back(member);
  }
  return members;
}

Meanings Scope::members_of_component(const Meaning& component) const {
  const ir::Program& program = snapshot_.program;
  const ir::Model* model = nullptr;
  for (const ir::Component& each : program.components)
    if (each.span == component.definition)
      model = &program.models[each.model];
  Meanings members;
  if (!model)
    return members;
  const auto add = [&](Span definition, std::optional<ir::TypeId> type, Form form) {
    const auto name = names_.find(definition);
    if (name == names_.end() || name->second->use != name->second->definition)
      return;
    Meaning& member = members.emplace_back(meaning_of(*name->second));
    member.form = form;
    if (type)
      member.type = program.types.name(*type);
  };
  for (const ir::Port& port : model->inputs)
    add(port.span, port.type, Form::Input);
  for (const ir::Port& port : model->outputs)
    add(port.span, port.type, Form::Output);
  if (const ir::Atomic* atomic = model->atomic())
    for (const ir::Member& member : atomic->members)
      add(member.span, member.type, Form::Plain);
  else
    for (const ir::ComponentId child : model->coupled()->components)
      add(program.components[child].span, std::nullopt, Form::Plain);
  return members;
}

Meanings Scope::members_of(const Meaning& owner) {
  if (owner.kind == NameKind::Component)
    return members_of_component(owner);
  if (owner.kind == NameKind::Type)
    return variants_of(owner);
  if (owner.kind == NameKind::Statistic && owner.type == "tally")
    return {{"record", NameKind::Function, "fn(value)"}};
  if (owner.kind != NameKind::Module)
    return members_of_value(owner);
  Meanings declarations;
  add_declarations(owner.definition.file, declarations);
  return declarations;
}

Meanings Scope::parameters_of(const Meaning& callee) {
  if (callee.kind == NameKind::Type && callee.form != Form::Struct) { // an alias
    Meanings fields = members_of_value(callee);
    std::erase_if(fields, [](const Meaning& each) { return each.kind != NameKind::Field; });
    return fields;
  }
  Meanings parameters;
  if (const Entry* entry = entry_at(callee.definition))
    for (const Entry& child : entry->children)
      if (child.kind == NameKind::Parameter || child.kind == NameKind::Field)
        parameters.push_back(meaning_of(child));
  return parameters;
}

std::optional<Meaning> Scope::resolve_call(Cursor::Index last) {
  const Cursor::Index before = cursor_.bracket_of(last) - 1;
  if (cursor_[before].kind != parse::TokenKind::Name)
    return resolve(last - 1);
  const std::optional<Meaning> callee = resolve(before);
  if (!callee)
    return std::nullopt;
  if (callee->kind == NameKind::Type)
    return value_of_type(callee->type);
  constexpr std::string_view arrow = ") -> ";
  const std::size_t result = callee->type.rfind(arrow);
  return result == std::string::npos ? std::nullopt
                                     : std::optional(value_of_type(callee->type.substr(result + arrow.size())));
}

std::optional<Meaning> Scope::resolve(Cursor::Index last) {
  const parse::Token& token = cursor_[last];
  if (token.is(")"))
    return resolve_call(last);
  if (token.is("]")) {
    std::optional<Meaning> whole = resolve(cursor_.bracket_of(last) - 1);
    const std::optional<ir::TypeId> type = whole && whole->kind != NameKind::Port ? type_of(*whole) : std::nullopt;
    const ir::TypeId element = type ? snapshot_.program.types[*type].element : ir::error_type;
    return element == ir::error_type ? whole : value_of_type(snapshot_.program.types.name(element));
  }
  if (token.kind != parse::TokenKind::Name)
    return std::nullopt;
  // A model's name may be followed by its type arguments.
  const bool is_called = cursor_[last + 1].is("(") || cursor_[last + 1].is("<");
  if (!cursor_[last - 1].is("."))
    return named(visible_, token.text, is_called);
  const std::optional<Meaning> owner = resolve(last - 2);
  return owner ? named(members_of(*owner), token.text, is_called) : std::nullopt;
}

} // namespace devsc::lsp
