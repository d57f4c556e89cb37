#pragma once

#include "lsp/encode.h"

namespace devsc::lsp {

/// A question about one open document, whose snapshot is up to date.
struct Request {
  const Client& client;
  const Workspace& workspace;
  const Document& document;
  const Snapshot& snapshot;
  const Json& parameters;
};

/// Throws host::Failure to refuse, and Json::exception if the parameters are malformed.
using Handler = Json (*)(const Request&);

/// Null if the method is not one of a document.
Handler find_handler(std::string_view method);

/// The protocol's ServerCapabilities.
Json capabilities(const Client& client);

} // namespace devsc::lsp
