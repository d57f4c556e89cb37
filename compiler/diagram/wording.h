#pragma once

#include "evaluate/value.h"
#include "ir/program.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace devsc::diagram {

/// On one line, with single spaces and no comments.
std::string one_line(std::string_view code);

/// A known value, with a time in the largest unit that divides it.
std::string value_text(const ir::Program& program, const evaluate::Value& value, ir::TypeId type);

/// At most `most` characters, the last an ellipsis if it was cut.
std::string shortened(std::string_view text, std::size_t most);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// Broken into lines at spaces after commas and logical operators, wherever a line has grown long.
std::string wrapped(std::string_view code);

/// Each line of a label, shortened, and a count in place of those after the first `most`.
std::vector<std::string> fitted(std::vector<std::string> lines, std::size_t most);

/// The start of a DOT graph, with the fonts that all diagrams share. `title` is HTML-like.
std::string graph_head(std::string_view name, std::string_view title);

/// HTML-like text for what is of second importance.
std::string faint(std::string_view text);

} // namespace devsc::diagram
