#include "lsp/client.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace devsc::lsp {

Client decode_client(const nlohmann::json& capabilities) {
  using Json = nlohmann::json;
  const auto at = [&](const std::string& path) {
    const Json::json_pointer pointer("/textDocument/" + path);
    return capabilities.contains(pointer) ? capabilities[pointer] : Json();
  };
  // The formats are in the order of the editor's preference.
  const auto prefers_markdown = [](const Json& formats) {
    return formats.is_array() && std::find(formats.begin(), formats.end(), "markdown") <
                                     std::find(formats.begin(), formats.end(), "plaintext");
  };
  // An editor that lists the kinds that it knows thereby promises to bear with any other.
  return {.markdown_hover = prefers_markdown(at("hover/contentFormat")),
          .markdown_completion = prefers_markdown(at("completion/completionItem/documentationFormat")),
          .all_completion_kinds = at("completion/completionItemKind/valueSet").is_array(),
          .all_symbol_kinds = at("documentSymbol/symbolKind/valueSet").is_array(),
          .nested_symbols = at("documentSymbol/hierarchicalDocumentSymbolSupport") == true,
          .related_information = at("publishDiagnostics/relatedInformation") == true,
          .edits_in_actions = at("codeAction/codeActionLiteralSupport").is_object(),
          .prepares_rename = at("rename/prepareSupport") == true};
}

} // namespace devsc::lsp
