#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

/// An option, a value or a file that cannot be used. The message is for the user.
class BadInput : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// Throws BadInput with `errno` in words: "cannot `verb` `name`: why".
[[noreturn]] void fail_to(std::string_view verb, std::string_view name);

/// The user's text for a message: in backquotes, cut short if long, with nothing that a terminal would obey.
std::string cited(std::string_view text);

/// The end of a message about an unknown name: the name that was likely meant, or else the first few that there are.
std::string name_hint(std::string_view typed, std::span<const std::string> names);

/// The names of fields, ports or parameters.
template <class Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.end() - items.begin());
  for (const auto& item : items)
    names.emplace_back(item.name);
  return names;
}

} // namespace devs
