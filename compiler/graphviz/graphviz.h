#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// The DOT language, and running Graphviz on it.
namespace devsc::graphviz {

/// A DOT string, with its quotes, that shows as exactly this text in a label. A newline starts a centred line.
std::string quoted(std::string_view text);

/// The same for a place inside an HTML-like label, `<...>`.
std::string html_text(std::string_view text);

enum class Format : std::uint8_t { Dot, Svg, Png };

/// By the file's extension, in either case. `-`, for standard output, is DOT.
std::optional<Format> format_of(std::string_view path);

/// The bytes of a file that shows the graph. All but Format::Dot need Graphviz's `dot`. Throws host::Failure.
std::string render(std::string_view graph, Format format);

} // namespace devsc::graphviz
