#pragma once

#include <string>
#include <string_view>

namespace devsc::lsp {

/// U+FFFD, which stands in a document for what is no character.
inline constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

/// JSON text with U+FFFD for each lone surrogate, such as `\ud800`, and each byte that is not UTF-8. An editor's buffer
/// can hold either, and the parser would refuse the whole message. Each stays one column wide.
std::string well_formed(std::string_view json);

} // namespace devsc::lsp
