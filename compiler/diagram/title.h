#pragma once

#include "ir/program.h"

#include <string>
#include <string_view>
#include <vector>

namespace devsc::diagram {

/// A further line of an HTML-like title: `X = {a: int, b}`.
std::string set_line(std::string_view name, const std::vector<std::string>& items);

/// An atomic model's name, ports and fields, as HTML-like text.
std::string tuple_title(const ir::Program& program, const ir::Model& model);

} // namespace devsc::diagram
