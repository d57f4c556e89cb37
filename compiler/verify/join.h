#pragma once

#include <string>
#include <string_view>

namespace devsc::verify {

/// The text of each item, with the separator between them.
template <class Items, class Text>
std::string join(const Items& items, std::string_view separator, Text text) {
  std::string joined;
  std::string_view before;
  for (const auto& item : items) {
    joined.append(before).append(text(item));
    before = separator;
  }
  return joined;
}

} // namespace devsc::verify
