#include "driver/depfile.h"

#include "host/layout.h"

#include <fmt/core.h>

namespace devsc::driver {
namespace {

bool holds_any(const host::Path& path, std::string_view characters) {
  return path.native().find_first_of(characters) != std::string::npos;
}

std::string rule_word(const host::Path& path) {
  if (holds_any(path, "\r\n"))
    throw host::Failure(fmt::format("--depfile cannot name {}, which has a line end in its path", path.string()));
  constexpr std::string_view special = " \t#:|;";
  std::string word;
  std::size_t backslashes = 0; // just before `c`; they are doubled where they would escape it
  for (const char c : path.native()) {
    if (special.find(c) != std::string_view::npos)
      word.append(c == ';' ? (3 * backslashes) + 3 : backslashes + 1, '\\'); // Make unescapes `;` twice
    else if (c == '$')
      word += '$';
    word += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return word;
}

} // namespace

std::string dependency_rules(const host::Path& target, std::span<const host::Path> inputs) {
  std::string rules = rule_word(target) + ":";
  // To Make, `sim: n=3/model.devs` sets a variable, unless another word comes first.
  if (holds_any(inputs.front(), "="))
    rules += " " + rule_word(host::own_program());
  for (const host::Path& input : inputs)
    rules += " \\\n  " + rule_word(input);
  rules += "\n";
  for (const host::Path& input : inputs.subspan(1))
    if (!holds_any(input, "=%|")) // no spelling of these in a target suits both tools
      rules += rule_word(input) + ":\n";
  return rules;
}

} // namespace devsc::driver
