#include "lsp/uri.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <fmt/core.h>

namespace devsc::lsp {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = &text[at] + 1;
    if (text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      at += 2;
    } else {
      decoded += text[at];
    }
  }
  return decoded;
}

std::string percent_encoded(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (const char each : text) {
    const auto byte = static_cast<unsigned char>(each);
    if (std::isalnum(byte) || kept.find(each) != std::string_view::npos)
      encoded += each;
    else
      encoded += fmt::format("%{:02X}", byte);
  }
  return encoded;
}

} // namespace

host::Path path_of_uri(std::string_view uri) {
  constexpr std::string_view scheme = "file:";
  if (!uri.starts_with(scheme))
    return "/" + percent_encoded(uri, ":");
  uri.remove_prefix(scheme.size());
  if (uri.starts_with("//")) // and a host's name, which is usually empty
    uri.remove_prefix(std::min(uri.find('/', 2), uri.size()));
  return percent_decoded(uri);
}

std::string uri_of_path(const host::Path& path) { return "file://" + percent_encoded(path.native(), "/-._~"); }

} // namespace devsc::lsp
