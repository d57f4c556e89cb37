#pragma once

#include "lsp/client.h"
#include "lsp/completion.h"
#include "lsp/position.h"
#include "lsp/workspace.h"

#include <nlohmann/json.hpp>

/// The protocol's structures, as JSON.
namespace devsc::lsp {

using Json = nlohmann::json;

/// The offset that a `Position` means.
std::uint32_t decode_offset(const source::SourceFile& file, const Json& position);

Json encode_range(const Snapshot& snapshot, Span span);
Json encode_location(const Workspace& workspace, const Snapshot& snapshot, Span span);
Json encode_edit(const Snapshot& snapshot, Span span, std::string_view text);
Json encode_diagnostic(const Client& client, const Workspace& workspace, const Snapshot& snapshot,
                       const source::Diagnostic& diagnostic);
Json encode_outline(const Client& client, const Workspace& workspace, const Snapshot& snapshot,
                    const std::vector<Entry>& entries);
Json encode_completions(const Client& client, const Meanings& meanings);

} // namespace devsc::lsp
