#include "base/suggest.h"

#include "base/unicode.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace devs {
namespace {

std::u32string fold_case(std::string_view name) {
  std::u32string letters = to_code_points(name);
  for (char32_t& letter : letters)
    if (letter >= U'A' && letter <= U'Z')
      letter += U'a' - U'A';
  return letters;
}

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(const std::u32string& from, const std::u32string& to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  for (std::size_t i = 1; i <= from.size(); ++i) {
    const std::vector<std::size_t> two_above = std::exchange(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
        row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

} // namespace

std::optional<std::string> closest_name(std::string_view typed, std::span<const std::string> candidates) {
  const std::u32string letters = fold_case(typed);
  std::optional<std::string> best;
  std::size_t best_distance = ((letters.size() + 1) / 3) + 1;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = edit_distance(letters, fold_case(candidate));
    if (candidate != typed && distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

} // namespace devs
