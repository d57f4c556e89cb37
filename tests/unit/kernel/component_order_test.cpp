#include "kernel/component_order.h"

#include <catch2/catch.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

namespace {

using namespace devs;

std::vector<std::uint32_t> ids_after_sorting(std::vector<Component*> components) {
  ComponentSorter().sort(components);
  std::vector<std::uint32_t> ids(components.size());
  std::ranges::transform(components, ids.begin(), &Component::id);
  return ids;
}

} // namespace

TEST_CASE("components are sorted by their place, wherever their records lie") {
  const std::uint32_t each = GENERATE(0, 1, 2, 40, 3000);
  // The records of two models, whose components alternate.
  std::vector<Component> records(std::size_t{2} * each);
  for (std::uint32_t index = 0; index < each; ++index) {
    records[index] = {.id = (2 * index) + 1, .model = 0};
    records[each + index] = {.id = 2 * index, .model = 1};
  }
  std::vector<Component*> components(records.size());
  std::iota(components.begin(), components.end(), records.data());
  std::vector<std::uint32_t> expected(records.size());
  std::iota(expected.begin(), expected.end(), 0);

  SECTION("two models in the order of their addresses") { CHECK(ids_after_sorting(components) == expected); }
  SECTION("one model on both sides of another") {
    std::ranges::rotate(components, components.begin() + (each / 2));
    CHECK(ids_after_sorting(components) == expected);
  }
  SECTION("one model, forwards and backwards") {
    components.resize(each);
    std::erase_if(expected, [](std::uint32_t id) { return id % 2 == 0; });
    CHECK(ids_after_sorting(components) == expected);
    std::ranges::reverse(components);
    CHECK(ids_after_sorting(components) == expected);
  }
}
