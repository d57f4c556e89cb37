#include "lsp/hover.h"

#include "lsp/scope.h"

#include <fmt/core.h>
#include <utility>

namespace devsc::lsp {
namespace {

std::string typed(std::string_view name, const std::string& type) {
  return type.empty() || type == "signal" ? std::string(name) : fmt::format("{}: {}", name, type);
}

/// Puts the name into a type such as `fn(a: int)`.
std::string signature(std::string_view name, const std::string& type) {
  const std::size_t open = std::min(type.find('('), type.size());
  return fmt::format("{} {}{}", type.substr(0, open), name, type.substr(open));
}

std::string port_declaration(const Entry& port, const std::string& type) {
  return fmt::format("{} {{ {}; }}", port.form == Form::Input ? "X" : "Y",
                     typed(port.name, port.detail.empty() || type.empty() ? port.detail : type));
}

/// A model's parameters and ports.
std::string model_declaration(const Entry& model, const std::string& type) {
  std::string name = model.name;
  std::string_view separator = "<";
  std::map<Form, std::string> ports;
  for (const Entry& child : model.children) {
    if (child.form == Form::TypeParameter)
      name += fmt::format("{}{}{}{}", std::exchange(separator, ", "), child.detail, child.detail.empty() ? "" : " ",
                          child.name);
    else if (child.kind == NameKind::Port)
      ports[child.form] += fmt::format(" {};", typed(child.name, child.detail));
  }
  std::string text = signature(name + (separator == "<" ? "" : ">"), type) + " {";
  for (const auto& [form, list] : ports)
    text += fmt::format("\n  {} {{{} }}", form == Form::Input ? "X" : "Y", list);
  return text + (ports.empty() ? "}" : "\n}");
}

/// The text of a declaration, unless it is too long to be of help.
std::string excerpt(const Snapshot& snapshot, const Entry& entry) {
  constexpr std::size_t most_bytes = 800;
  const std::string_view text = snapshot.sources.text(entry.span);
  if (text.size() <= most_bytes)
    return std::string(text);
  return fmt::format("{} …", snapshot.sources.text(source::cover(entry.span, entry.name_span)));
}

/// Its name, with its payload as that is written.
std::string variant_head(const Snapshot& snapshot, const Entry& variant) {
  std::string text = variant.name;
  std::string_view separator = "(";
  for (const Entry& field : variant.children)
    text += fmt::format("{}{}", std::exchange(separator, ", "), snapshot.sources.text(field.span));
  return variant.children.empty() ? text : text + ")";
}

std::string declaration_of(const Snapshot& snapshot, const NameUse& name) {
  const std::string_view text = snapshot.sources.text(name.use);
  const std::vector<Entry> declarations = outline(snapshot.sources, name.definition.file);
  const Entry* entry = find_entry(declarations, name.definition);
  switch (name.kind) {
  case NameKind::Module:
    return is_import(name) ? fmt::format("import \"{}\";", snapshot.sources.file(name.definition.file).name())
                           : fmt::format("import … as {};", text);
  case NameKind::Constant: {
    const std::string written = entry ? excerpt(snapshot, *entry) : "";
    const std::size_t value = written.find('=');
    return "const " + typed(text, name.type) + (value == std::string::npos ? "" : " " + written.substr(value));
  }
  case NameKind::Type:
    return entry ? excerpt(snapshot, *entry) : std::string(text);
  case NameKind::Variant:
    return typed(entry ? variant_head(snapshot, *entry) : text, name.type);
  case NameKind::Function:
    return entry && entry->form == Form::Process
               ? signature(text, entry->detail + name.type.substr(name.type.find('(')))
               : signature(text, name.type);
  case NameKind::Model:
    return entry && entry->form != Form::TypeParameter ? model_declaration(*entry, name.type)
                                                       : signature(text, name.type);
  case NameKind::Port:
    return entry ? port_declaration(*entry, name.type) : typed(text, name.type);
  case NameKind::State:
    return entry && entry->form == Form::Resource ? excerpt(snapshot, *entry)
                                                  : fmt::format("S {{ {}; }}", typed(text, name.type));
  case NameKind::Component:
    return entry && entry->form == Form::Family ? excerpt(snapshot, *entry)
                                                : fmt::format("component {} = {}", text, name.type);
  case NameKind::Statistic:
    return name.type == "tally" ? fmt::format("tally {}", text) : "watch " + typed(text, name.type);
  default:
    return typed(text, name.type);
  }
}

/// A use may be recorded without the text that its definition has.
std::string doc_of(const Snapshot& snapshot, const NameUse& name) {
  for (const NameUse& each : snapshot.names)
    if (each.definition == name.definition && !each.doc.empty())
      return each.doc;
  return "";
}

/// For a method, or a function or value that is built in.
std::optional<Hover> hover_builtin(const Snapshot& snapshot, std::uint32_t offset) {
  const parse::Tokens tokens = parse::tokenize(snapshot.sources, snapshot.main);
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const parse::Token& token = tokens[at];
    if (token.kind != parse::TokenKind::Name || !touches(token.span, offset))
      continue;
    const bool is_called = tokens[at + 1].is("(");
    const Cursor cursor(snapshot, token.span.end);
    const Scope scope(snapshot, cursor, {.word = std::string(token.text)});
    const std::optional<Meaning> meaning = scope.resolve_name(token, cursor.last(), is_called);
    if (meaning && meaning->definition == Span() && !meaning->type.empty())
      return Hover{token.span, is_called ? signature(token.text, meaning->type) : typed(token.text, meaning->type)};
  }
  return std::nullopt;
}

} // namespace

std::optional<Hover> hover_at(const Snapshot& snapshot, std::uint32_t offset) {
  const NameUse* name = snapshot.name_at(offset);
  if (!name)
    return hover_builtin(snapshot, offset);
  return Hover{name->use, declaration_of(snapshot, *name), doc_of(snapshot, *name)};
}

} // namespace devsc::lsp
