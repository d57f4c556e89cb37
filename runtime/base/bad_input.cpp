#include "base/bad_input.h"

#include "base/suggest.h"
#include "base/unicode.h"

#include <cerrno>
#include <system_error>

namespace devs {

void fail_to(std::string_view verb, std::string_view name) {
  const std::string why = std::generic_category().message(errno);
  throw BadInput("cannot " + std::string(verb) + " " + std::string(name) + ": " + why);
}

std::string cited(std::string_view text) {
  constexpr std::size_t longest = 80;
  std::string shown = "`";
  while (!text.empty() && shown.size() < longest) {
    const CodePoint next = decode_or_replace(text);
    const bool is_control = next.value < U' ' || (next.value >= 0x7F && next.value < 0xA0);
    append_utf8(shown, is_control ? U'\uFFFD' : next.value);
    text.remove_prefix(next.size);
  }
  return shown + (text.empty() ? "`" : "...`");
}

std::string name_hint(std::string_view typed, std::span<const std::string> names) {
  constexpr std::size_t most_listed = 12;
  if (names.empty())
    return "; there are none";
  if (const auto near = closest_name(typed.substr(0, 200), names))
    return "; did you mean `" + *near + "`?";
  std::string hint = "; choose from " + names.front();
  for (std::size_t i = 1; i < names.size() && i < most_listed; ++i)
    hint += ", " + names[i];
  return names.size() > most_listed ? hint + ", ..." : hint;
}

} // namespace devs
