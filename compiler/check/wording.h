#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace devsc::check {

/// "a, b, c"
std::string with_commas(const std::vector<std::string>& items);

/// "`a`, `b` and `c`", cut short if it is long.
std::string quoted_list(const std::vector<std::string>& names);

/// "1 argument", "2 arguments", "no arguments"
std::string counted(std::size_t count, std::string_view noun);

/// An expression's text, in parentheses if an operator beside it could split it.
std::string as_operand(std::string_view text);

/// The `name` of each item.
template <class Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) {
    if constexpr (requires { item.name.text; })
      names.push_back(item.name.text);
    else
      names.emplace_back(item.name);
  }
  return names;
}

} // namespace devsc::check
