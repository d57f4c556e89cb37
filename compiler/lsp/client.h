#pragma once

#include <nlohmann/json_fwd.hpp>

namespace devsc::lsp {

/// What the editor has said that it understands, beyond the first version of the protocol.
struct Client {
  bool markdown_hover = false;
  bool markdown_completion = false;
  bool all_completion_kinds = false;
  bool all_symbol_kinds = false;
  bool nested_symbols = false;
  bool related_information = false; ///< the other places of a diagnostic
  bool edits_in_actions = false;
  bool prepares_rename = false;
};

/// From the protocol's ClientCapabilities. What is missing or malformed counts as not understood.
Client decode_client(const nlohmann::json& capabilities);

} // namespace devsc::lsp
