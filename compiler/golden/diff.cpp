#include "golden/diff.h"

#include <algorithm>
#include <fmt/core.h>
#include <vector>

namespace devsc::golden {
namespace {

using Lines = std::span<const std::string>;

constexpr std::size_t context_lines = 2;
constexpr std::size_t max_shown_lines = 40;
/// Lines are aligned only this far past the first difference, which bounds time and memory.
constexpr std::size_t window_lines = 1000;

struct Edit {
  char sign;
  std::size_t index; ///< among the lines found for `+`, else among those expected
};

/// Follows a longest common subsequence.
std::vector<Edit> align(Lines expected, Lines found) {
  std::vector common(expected.size() + 1, std::vector<std::size_t>(found.size() + 1));
  for (auto i = expected.size(); i-- > 0;)
    for (auto j = found.size(); j-- > 0;)
      common[i][j] = expected[i] == found[j] ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);

  std::vector<Edit> edits;
  for (std::size_t i = 0, j = 0; i < expected.size() || j < found.size();) {
    if (i < expected.size() && j < found.size() && expected[i] == found[j]) {
      edits.push_back({' ', i++});
      ++j;
    } else if (j == found.size() || (i < expected.size() && common[i + 1][j] >= common[i][j + 1])) {
      edits.push_back({'-', i++});
    } else {
      edits.push_back({'+', j++});
    }
  }
  return edits;
}

bool is_near_change(const std::vector<Edit>& edits, std::size_t at) {
  const auto end = std::min(edits.size(), at + context_lines + 1);
  for (auto i = at - std::min(at, context_lines); i < end; ++i)
    if (edits[i].sign != ' ')
      return true;
  return false;
}

Lines window(Lines lines, std::size_t start) {
  return lines.subspan(start, std::min(window_lines, lines.size() - start));
}

} // namespace

std::string diff(Lines expected, Lines found) {
  const auto equal = static_cast<std::size_t>(
      std::mismatch(expected.begin(), expected.end(), found.begin(), found.end()).first - expected.begin());
  const auto start = equal - std::min(equal, context_lines);
  auto edits = align(window(expected, start), window(found, start));
  // Where a window cuts the text, its last lines only seem to differ.
  const bool is_cut = std::max(expected.size(), found.size()) > start + window_lines;
  if (is_cut)
    edits.resize(window_lines / 2);

  std::string text;
  std::size_t shown = 0;
  for (std::size_t at = 0; at < edits.size(); ++at) {
    if (!is_near_change(edits, at))
      continue;
    if (++shown > max_shown_lines)
      return text + "...\n";
    if (shown > 1 && !is_near_change(edits, at - 1))
      text += "...\n";
    const auto [sign, index] = edits[at];
    text += fmt::format("{}{:>5} | {}\n", sign, start + index + 1, (sign == '+' ? found : expected)[start + index]);
  }
  return is_cut ? text + "...\n" : text;
}

} // namespace devsc::golden
