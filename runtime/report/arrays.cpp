#include "report/arrays.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <tuple>

namespace devs {
namespace {

constexpr std::size_t most_single_elements = 8;

/// The text with `*` for each index, which is added to `indices`.
std::string without_indices(std::string_view text, std::vector<std::int64_t>& indices) {
  std::string pattern;
  while (!text.empty()) {
    const char character = text.front();
    pattern += character;
    text.remove_prefix(1);
    if (character != '[' && character != ',')
      continue;
    std::int64_t index = 0;
    if (const auto [end, error] = std::from_chars(text.begin(), text.end(), index); error == std::errc()) {
      indices.push_back(index);
      pattern += '*';
      text = {end, text.end()};
    }
  }
  return pattern;
}

struct ArrayElement {
  const StatisticResult* statistic;
  std::array<std::int64_t, 2> indices; ///< the second is 0 if there is only one
};

struct ArrayDraft {
  StatisticArray array;
  std::size_t index_count = 0;
  std::vector<ArrayElement> elements;

  /// False if the elements are too far apart for a picture, as the rows of a ragged array may be.
  bool lay_out() {
    const double most_cells = 16.0 * static_cast<double>(elements.size());
    double cells = 1;
    for (std::size_t axis = 0; axis < index_count; ++axis) {
      const auto [low, high] =
          std::ranges::minmax(elements, {}, [&](const ArrayElement& element) { return element.indices[axis]; });
      const std::uint64_t span = static_cast<std::uint64_t>(high.indices[axis]) - low.indices[axis];
      cells *= static_cast<double>(span) + 1;
      if (cells > most_cells)
        return false;
      array.first.push_back(low.indices[axis]);
      array.size.push_back(static_cast<std::int64_t>(span) + 1);
    }
    array.means.assign(static_cast<std::size_t>(cells), std::nan(""));
    for (const auto& [statistic, indices] : elements) {
      std::int64_t place = 0;
      for (std::size_t axis = 0; axis < index_count; ++axis)
        place = (place * array.size[axis]) + (indices[axis] - array.first[axis]);
      array.means[place] = statistic->whole.mean().value.value_or(std::nan(""));
    }
    return true;
  }
};

} // namespace

Arrangement arrange(std::span<const StatisticResult> statistics) {
  Arrangement arrangement;
  std::vector<ArrayDraft> drafts;
  std::map<std::tuple<std::string, std::string, bool>, std::size_t> places;
  std::vector<std::int64_t> indices;
  for (const StatisticResult& statistic : statistics) {
    indices.clear();
    const std::string path = without_indices(statistic.path, indices), name = without_indices(statistic.name, indices);
    const std::size_t index_count = indices.size();
    if (index_count != 1 && index_count != 2) {
      arrangement.singles.push_back(&statistic);
      continue;
    }
    const auto [place, is_new] = places.try_emplace({path, name, statistic.is_watch}, drafts.size());
    if (is_new)
      drafts.push_back(
          {.array = {.path = path, .name = name, .is_watch = statistic.is_watch, .is_time = statistic.is_time},
           .index_count = index_count});
    drafts[place->second].elements.push_back({&statistic, {indices[0], index_count == 2 ? indices[1] : 0}});
  }
  for (ArrayDraft& draft : drafts) {
    const bool is_small = draft.elements.size() <= most_single_elements;
    const bool is_drawn = (draft.index_count == 2 || !is_small) && draft.lay_out();
    if (is_drawn)
      arrangement.arrays.push_back(std::move(draft.array));
    if (is_small || !is_drawn)
      for (const ArrayElement& element : draft.elements)
        arrangement.singles.push_back(element.statistic);
  }
  std::ranges::sort(arrangement.singles); // back into the order of the tables
  return arrangement;
}

} // namespace devs
