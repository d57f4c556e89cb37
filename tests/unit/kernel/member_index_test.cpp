#include "collections/ordered_bytes.h"
#include "families/member_index.h"

#include <catch2/catch.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <random>

namespace {

using namespace devs;

constexpr TypeInfo whole_number{.name = "int", .kind = TypeKind::Int, .size = 8};
constexpr TypeInfo real_number{.name = "real", .kind = TypeKind::Real, .size = 8};

template <class Number>
std::string ordered_bytes_of(const TypeInfo& type, Number number) {
  std::string bytes;
  append_ordered(bytes, type, &number);
  return bytes;
}

} // namespace

TEST_CASE("an index of members agrees with a map as it grows and shrinks") {
  const std::int64_t stride = GENERATE(std::int64_t{1}, std::int64_t{-7}, std::int64_t{1} << 50);
  const ProgramInfo program{};
  const Network network(program);
  MemberIndex index(network, whole_number);
  std::map<std::int64_t, std::uint32_t> expected;
  std::mt19937 random(static_cast<unsigned>(stride));
  for (std::uint32_t round = 0; round < 40'000; ++round) {
    const std::int64_t key = static_cast<std::int64_t>(random() % 500) * stride;
    const bool is_growing = round / 5000 % 2 == 0;
    const auto found = expected.find(key);
    REQUIRE(index.find(&key).member == (found == expected.end() ? none : found->second));
    if (found != expected.end()) {
      index.remove(&key);
      expected.erase(found);
    } else if (is_growing) {
      index.add(&key, round, 0);
      expected[key] = round;
    }
  }
  CHECK(index.size() == expected.size());
  CHECK(index.slots().size() <= 16 * (expected.size() + 1));
}

TEST_CASE("ordered bytes compare as their numbers do") {
  constexpr double endless = std::numeric_limits<double>::infinity();
  const std::vector<std::int64_t> ints{INT64_MIN, -256, -1, 0, 1, 127, 128, 256, INT64_MAX};
  const std::vector<double> reals{-endless, -2.5, -1e-300, 0.0, 1e-300, 1.0, 2.5, endless};
  for (std::size_t i = 1; i < ints.size(); ++i)
    CHECK(ordered_bytes_of(whole_number, ints[i - 1]) < ordered_bytes_of(whole_number, ints[i]));
  for (std::size_t i = 1; i < reals.size(); ++i)
    CHECK(ordered_bytes_of(real_number, reals[i - 1]) < ordered_bytes_of(real_number, reals[i]));
  CHECK(ordered_bytes_of(real_number, -0.0) == ordered_bytes_of(real_number, 0.0));
}
