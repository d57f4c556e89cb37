#include "check/wording.h"

#include <algorithm>
#include <fmt/core.h>

namespace devsc::check {

std::string with_commas(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items)
    text += (text.empty() ? "" : ", ") + item;
  return text;
}

std::string quoted_list(const std::vector<std::string>& names) {
  constexpr std::size_t most_shown = 8;
  std::vector<std::string> items;
  for (std::size_t i = 0; i < std::min(names.size(), most_shown); ++i)
    items.push_back("`" + names[i] + "`");
  if (names.size() > most_shown)
    items.push_back(fmt::format("{} more", names.size() - most_shown));
  if (items.size() < 2)
    return with_commas(items);
  const std::string last = items.back();
  items.pop_back();
  return with_commas(items) + " and " + last;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count == 0 ? "no" : std::to_string(count), noun, count == 1 ? "" : "s");
}

std::string as_operand(std::string_view text) {
  int depth = 0;
  for (const char letter : text) {
    if (letter == '(' || letter == '[')
      ++depth;
    else if (letter == ')' || letter == ']')
      --depth;
    else if (depth == 0 && std::string_view("+-?").find(letter) != std::string_view::npos)
      return fmt::format("({})", text);
  }
  return std::string(text);
}

} // namespace devsc::check
