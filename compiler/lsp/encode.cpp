#include "lsp/encode.h"

#include <array>
#include <fmt/core.h>

namespace devsc::lsp {
namespace {

/// The protocol's SymbolKind and CompletionItemKind.
struct Icons {
  int symbol;
  int completion;
};

Icons icons_of(std::optional<NameKind> kind, Form form) {
  constexpr std::array<Icons, 13> by_name_kind{{
      {2, 9},   // Module
      {14, 21}, // Constant
      {26, 25}, // TypeParameter, which also serves for an alias
      {22, 20}, // EnumMember
      {8, 5},   // Field
      {12, 3},  // Function
      {5, 7},   // Class
      {7, 10},  // Property
      {8, 5},   // Field
      {13, 6},  // Variable
      {24, 23}, // Event
      {19, 6},  // Object, Variable
      {16, 12}, // Number, Value
  }};
  static_assert(by_name_kind.size() == static_cast<std::size_t>(NameKind::Statistic) + 1);
  if (form == Form::Struct)
    return {23, 22};
  if (form == Form::Enum)
    return {10, 13};
  return kind ? by_name_kind[static_cast<std::size_t>(*kind)] : Icons{6, 14}; // Method, Keyword
}

/// The first version of the protocol has the kinds up to 18 of each sort. These are the nearest of them.
Icons basic_icons(Icons icons) {
  switch (icons.completion) {
  case 20: // EnumMember: Constant, Value
  case 21: // Constant
    return {14, 12};
  case 22: // Struct: Class
  case 25: // TypeParameter
    return {5, 7};
  case 23: // Event: Interface
    return {11, 8};
  default:
    return {icons.symbol == 19 ? 13 : icons.symbol, icons.completion}; // Object: Variable
  }
}

int symbol_kind(const Client& client, const Entry& entry) {
  const Icons icons = icons_of(entry.kind, entry.form);
  return (client.all_symbol_kinds ? icons : basic_icons(icons)).symbol;
}

int completion_kind(const Client& client, const Meaning& meaning) {
  const Icons icons = icons_of(meaning.kind, meaning.form);
  return (client.all_completion_kinds ? icons : basic_icons(icons)).completion;
}

Json encode_position(const source::SourceFile& file, std::uint32_t offset) {
  const Position position = position_of(file, offset);
  return {{"line", position.line}, {"character", position.character}};
}

std::string full_message(const source::Diagnostic& diagnostic) {
  std::string text = diagnostic.message;
  if (!diagnostic.primary.text.empty())
    text += "\n" + diagnostic.primary.text;
  for (const std::string& note : diagnostic.notes)
    text += "\nnote: " + note;
  return diagnostic.help.empty() ? text : text + "\nhelp: " + diagnostic.help;
}

/// The Greek sections can be found by typing `dext` or `lambda`.
std::string filter_text(const Meaning& meaning) {
  constexpr std::string_view delta = "δ";
  if (!meaning.kind && meaning.name.starts_with(delta))
    return "d" + meaning.name.substr(delta.size());
  return !meaning.kind && meaning.name == "λ" ? "lambda" : meaning.name;
}

Json nested_symbols(const Client& client, const Snapshot& snapshot, const std::vector<Entry>& entries) {
  Json symbols = Json::array();
  for (const Entry& entry : entries)
    symbols.push_back({{"name", entry.name},
                       {"detail", entry.detail},
                       {"kind", symbol_kind(client, entry)},
                       {"range", encode_range(snapshot, entry.span)},
                       {"selectionRange", encode_range(snapshot, entry.name_span)},
                       {"children", nested_symbols(client, snapshot, entry.children)}});
  return symbols;
}

/// Appends each of the `nested` symbols, and then its children, in the older form that has no tree.
void flatten_symbols(const Json& nested, const std::string& uri, const std::string& container, Json& flat) {
  for (const Json& symbol : nested) {
    flat.push_back(
        {{"name", symbol["name"]}, {"kind", symbol["kind"]}, {"location", {{"uri", uri}, {"range", symbol["range"]}}}});
    if (!container.empty())
      flat.back()["containerName"] = container;
    flatten_symbols(symbol["children"], uri, symbol["name"], flat);
  }
}

} // namespace

std::uint32_t decode_offset(const source::SourceFile& file, const Json& position) {
  return offset_of(file, {position.at("line").get<std::uint32_t>(), position.at("character").get<std::uint32_t>()});
}

Json encode_range(const Snapshot& snapshot, Span span) {
  const source::SourceFile& file = snapshot.sources.file(span.file);
  return {{"start", encode_position(file, span.begin)}, {"end", encode_position(file, span.end)}};
}

Json encode_location(const Workspace& workspace, const Snapshot& snapshot, Span span) {
  return {{"uri", workspace.uri_of(snapshot, span.file)}, {"range", encode_range(snapshot, span)}};
}

Json encode_edit(const Snapshot& snapshot, Span span, std::string_view text) {
  return {{"range", encode_range(snapshot, span)}, {"newText", text}};
}

Json encode_diagnostic(const Client& client, const Workspace& workspace, const Snapshot& snapshot,
                       const source::Diagnostic& diagnostic) {
  Json encoded{{"range", encode_range(snapshot, diagnostic.primary.span)},
               {"severity", diagnostic.severity == source::Severity::Error ? 1 : 2},
               {"code", diagnostic.code.name},
               {"source", "devsc"}};
  std::string message = full_message(diagnostic);
  for (const source::Label& label : diagnostic.secondary) {
    if (client.related_information)
      encoded["relatedInformation"].push_back(
          {{"location", encode_location(workspace, snapshot, label.span)}, {"message", label.text}});
    else
      message += fmt::format("\n{}: {}", snapshot.sources.location(label.span), label.text);
  }
  encoded["message"] = message;
  return encoded;
}

Json encode_outline(const Client& client, const Workspace& workspace, const Snapshot& snapshot,
                    const std::vector<Entry>& entries) {
  Json nested = nested_symbols(client, snapshot, entries);
  if (client.nested_symbols)
    return nested;
  Json flat = Json::array();
  flatten_symbols(nested, workspace.uri_of(snapshot, snapshot.main), "", flat);
  return flat;
}

Json encode_completions(const Client& client, const Meanings& meanings) {
  Json items = Json::array();
  for (const Meaning& meaning : meanings) {
    Json item{{"label", meaning.name},
              {"kind", completion_kind(client, meaning)},
              {"filterText", filter_text(meaning)},
              {"sortText", fmt::format("{:06}", items.size())}};
    if (!meaning.type.empty())
      item["detail"] = meaning.type;
    if (!meaning.doc.empty())
      item["documentation"] =
          client.markdown_completion ? Json{{"kind", "markdown"}, {"value", meaning.doc}} : Json(meaning.doc);
    items.push_back(std::move(item));
  }
  return items;
}

} // namespace devsc::lsp
