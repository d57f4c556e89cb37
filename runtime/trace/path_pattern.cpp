#include "trace/path_pattern.h"

#include "base/unicode.h"

namespace devs {
namespace {

/// Only the last `*` ever needs to take more, which keeps this quadratic at worst.
bool matches_leading_names(std::string_view pattern, std::string_view path) {
  std::size_t in_pattern = 0, in_path = 0, after_star = std::string_view::npos, star_end = 0;
  while (true) {
    const bool path_is_over = in_path == path.size();
    const char wanted = in_pattern < pattern.size() ? pattern[in_pattern] : '\0';
    if (wanted == '\0' && (path_is_over || path[in_path] == '.' || path[in_path] == '['))
      return true;
    if (wanted == '*') {
      after_star = ++in_pattern;
      star_end = in_path;
    } else if (!path_is_over && (wanted == '?' || wanted == path[in_path])) {
      ++in_pattern;
      in_path += wanted == '?' ? decode_or_replace(path.substr(in_path)).size : 1;
    } else if (wanted == ' ') { // as in cell[2, 3]
      ++in_pattern;
    } else if (!path_is_over && path[in_path] == ' ') { // as in the key {x: 2, y: 3}
      ++in_path;
    } else if (after_star != std::string_view::npos && star_end < path.size()) {
      in_pattern = after_star;
      in_path = star_end += decode_or_replace(path.substr(star_end)).size;
    } else {
      return false;
    }
  }
}

} // namespace

bool pattern_covers(std::string_view pattern, std::string_view path) {
  const std::size_t dot = path.find('.');
  return matches_leading_names(pattern, path) ||
         (dot != std::string_view::npos && matches_leading_names(pattern, path.substr(dot + 1)));
}

} // namespace devs
