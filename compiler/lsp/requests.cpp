#include "lsp/requests.h"

#include "format/format.h"
#include "lsp/colours.h"
#include "lsp/hover.h"
#include "lsp/rename.h"
#include "lsp/signature.h"
#include "lsp/well_formed.h"

#include <algorithm>
#include <fmt/core.h>

namespace devsc::lsp {
namespace {

std::uint32_t offset_in(const Request& request) {
  return decode_offset(request.snapshot.file(), request.parameters.at("position"));
}

Json answer_hover(const Request& request) {
  const std::optional<Hover> hover = hover_at(request.snapshot, offset_in(request));
  if (!hover)
    return nullptr;
  const bool is_markdown = request.client.markdown_hover;
  std::string text = is_markdown ? fmt::format("```devs\n{}\n```", hover->declaration) : hover->declaration;
  if (!hover->doc.empty())
    text += "\n\n" + hover->doc;
  return {{"contents", {{"kind", is_markdown ? "markdown" : "plaintext"}, {"value", text}}},
          {"range", encode_range(request.snapshot, hover->span)}};
}

Json answer_definition(const Request& request) {
  const NameUse* name = request.snapshot.name_at(offset_in(request));
  return name ? encode_location(request.workspace, request.snapshot, name->definition) : Json();
}

Json answer_references(const Request& request) {
  const Snapshot& origin = request.snapshot;
  const NameUse* name = origin.name_at(offset_in(request));
  if (!name)
    return nullptr;
  const bool with_definition = request.parameters.value("context", Json::object()).value("includeDeclaration", true);
  const std::string_view word = is_import(*name) ? "import" : origin.sources.text(name->use);
  Json locations = Json::array();
  for (const auto& [place, mention] :
       find_mentions(origin, *name, request.workspace.snapshots_mentioning({word}, origin)))
    if (with_definition || !mention.is_definition)
      locations.push_back(encode_location(request.workspace, *mention.snapshot, mention.span));
  return locations;
}

Json answer_highlight(const Request& request) {
  Json highlights = Json::array();
  if (const NameUse* name = request.snapshot.name_at(offset_in(request)))
    for (const auto& [place, mention] : find_mentions(request.snapshot, *name, {request.document.snapshot}))
      if (mention.span.file == request.snapshot.main)
        highlights.push_back({{"range", encode_range(request.snapshot, mention.span)}});
  return highlights;
}

Json answer_prepare_rename(const Request& request) {
  return encode_range(request.snapshot, renamable_at(request.snapshot, offset_in(request)).use);
}

Json answer_rename(const Request& request) {
  const std::string name = request.parameters.at("newName");
  Json changes = Json::object();
  for (const auto& [place, mention] : plan_rename(request.workspace, request.snapshot, offset_in(request), name))
    changes[request.workspace.uri_of(*mention.snapshot, mention.span.file)].push_back(
        encode_edit(*mention.snapshot, mention.span, name));
  return {{"changes", changes}};
}

Json answer_completion(const Request& request) {
  return encode_completions(request.client, complete(request.snapshot, offset_in(request)));
}

Json answer_signature(const Request& request) {
  const std::optional<Signature> signature = signature_at(request.snapshot, offset_in(request));
  if (!signature)
    return nullptr;
  Json encoded{{"label", signature->label}};
  for (const std::string& parameter : signature->parameters)
    encoded["parameters"].push_back({{"label", parameter}});
  if (!signature->doc.empty())
    encoded["documentation"] = signature->doc;
  return {{"signatures", Json::array({encoded})}, {"activeSignature", 0}, {"activeParameter", signature->active}};
}

Json answer_outline(const Request& request) {
  return encode_outline(request.client, request.workspace, request.snapshot,
                        outline(request.snapshot.sources, request.snapshot.main));
}

Json answer_tokens(const Request& request) { return {{"data", semantic_tokens(request.snapshot)}}; }

/// One edit, over the lines from the first that changes to the last, so that the editor's marks elsewhere stay.
Json answer_formatting(const Request& request) {
  const Snapshot& snapshot = request.snapshot;
  source::Diagnostics known;
  const std::optional<std::string> formatted = format::format_file(snapshot.sources, snapshot.main, known);
  std::string_view before = snapshot.file().text();
  if (!formatted || *formatted == before)
    return Json::array();
  std::string_view after = *formatted;
  const std::size_t same_head = std::ranges::mismatch(before, after).in1 - before.begin();
  const std::size_t head = before.substr(0, same_head).rfind('\n') + 1;
  before.remove_prefix(head);
  after.remove_prefix(head);
  const std::size_t same_tail =
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
  const std::size_t line_end = before.find('\n', before.size() - same_tail);
  const std::size_t tail = line_end == std::string_view::npos ? 0 : before.size() - line_end - 1;
  const Span span{snapshot.main, static_cast<std::uint32_t>(head),
                  static_cast<std::uint32_t>(head + before.size() - tail)};
  // The edit would write U+FFFD over whatever the editor has there.
  if (const std::size_t at = snapshot.sources.text(span).find(replacement_character); at != std::string_view::npos)
    throw host::Failure(fmt::format("line {} has a broken character, which formatting would lose; mend that first",
                                    snapshot.file().position(static_cast<std::uint32_t>(head + at)).line));
  return Json::array({encode_edit(snapshot, span, after.substr(0, after.size() - tail))});
}

constexpr std::string_view quick_fix = "quickfix";

/// The empty kind is the root of all kinds.
bool asks_for_fixes(const Request& request) {
  const Json::json_pointer only("/context/only");
  if (!request.parameters.contains(only) || request.parameters[only].is_null())
    return true;
  return std::ranges::any_of(request.parameters[only].get<std::vector<std::string>>(),
                             [](const std::string& kind) { return kind.empty() || kind == quick_fix; });
}

Json answer_code_action(const Request& request) {
  if (!request.client.edits_in_actions || !asks_for_fixes(request))
    return Json::array();
  const Snapshot& snapshot = request.snapshot;
  const Json& range = request.parameters.at("range");
  const std::uint32_t begin = decode_offset(snapshot.file(), range.at("start"));
  const std::uint32_t end = decode_offset(snapshot.file(), range.at("end"));
  Json actions = Json::array();
  for (const source::Diagnostic& each : request.document.diagnostics.sorted()) {
    const Span span = each.primary.span;
    if (!each.fix || span.file != snapshot.main || span.end < begin || end < span.begin)
      continue;
    Json action{{"title", each.help}, {"kind", quick_fix}};
    action["diagnostics"].push_back(encode_diagnostic(request.client, request.workspace, snapshot, each));
    action["edit"]["changes"][request.workspace.uri_of(snapshot, each.fix->span.file)].push_back(
        encode_edit(snapshot, each.fix->span, each.fix->replacement));
    actions.push_back(std::move(action));
  }
  return actions;
}

constexpr std::array<std::pair<std::string_view, Handler>, 12> handlers{{
    {"textDocument/codeAction", answer_code_action},
    {"textDocument/completion", answer_completion},
    {"textDocument/definition", answer_definition},
    {"textDocument/documentHighlight", answer_highlight},
    {"textDocument/documentSymbol", answer_outline},
    {"textDocument/formatting", answer_formatting},
    {"textDocument/hover", answer_hover},
    {"textDocument/prepareRename", answer_prepare_rename},
    {"textDocument/references", answer_references},
    {"textDocument/rename", answer_rename},
    {"textDocument/signatureHelp", answer_signature},
    {"textDocument/semanticTokens/full", answer_tokens},
}};

} // namespace

Handler find_handler(std::string_view method) {
  for (const auto& [name, handler] : handlers)
    if (name == method)
      return handler;
  return nullptr;
}

Json capabilities(const Client& client) {
  constexpr int incremental = 2;
  const Json legend{{"tokenTypes", token_types}, {"tokenModifiers", token_modifiers}};
  return {{"positionEncoding", "utf-16"},
          {"textDocumentSync", {{"openClose", true}, {"change", incremental}}},
          {"codeActionProvider",
           client.edits_in_actions ? Json{{"codeActionKinds", Json::array({quick_fix})}} : Json(false)},
          {"completionProvider", {{"triggerCharacters", Json::array({"."})}}},
          {"definitionProvider", true},
          {"documentFormattingProvider", true},
          {"documentHighlightProvider", true},
          {"documentSymbolProvider", true},
          {"hoverProvider", true},
          {"referencesProvider", true},
          {"renameProvider", client.prepares_rename ? Json{{"prepareProvider", true}} : Json(true)},
          {"signatureHelpProvider", {{"triggerCharacters", Json::array({"(", ","})}}},
          {"semanticTokensProvider", {{"legend", legend}, {"full", true}}},
          {"workspace", {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}}};
}

} // namespace devsc::lsp
