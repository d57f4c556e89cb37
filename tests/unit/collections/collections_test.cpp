#include "collections/heap.h"
#include "collections/list.h"
#include "collections/map.h"
#include "random/stream.h"

#include <catch2/catch.hpp>

#include <deque>
#include <map>
#include <utility>

namespace {

using namespace devs;
using Int = std::int64_t;
using Pairs = std::vector<std::pair<Int, Int>>;

constexpr int changes = 3000;
constexpr TypeInfo int_type{.name = "int", .kind = TypeKind::Int, .size = sizeof(Int)};

constexpr TypeInfo keyed(TypeKind kind, KeyOrder order) {
  return {.kind = kind,
          .managed = true,
          .key_order = order,
          .size = sizeof(Block*),
          .key = &int_type,
          .element = &int_type,
          .element_offset = sizeof(Int),
          .stride = word_entry};
}

Int& int_at(const void* place) { return *static_cast<Int*>(const_cast<void*>(place)); }

Pairs pairs_of(const std::vector<const void*>& entries) {
  Pairs pairs;
  for (const void* entry : entries)
    pairs.emplace_back(int_at(entry), (&int_at(entry))[1]);
  return pairs;
}

/// Makes random changes to a collection and to a standard one. Now and then it takes a copy, which must stay as it was.
template <class Reference, class Change, class Read>
void agrees(const TypeInfo& type, Change change, Read read) {
  Pool pool;
  Stream random{1};
  Block* block = nullptr;
  Reference reference;
  for (int round = 0; round < changes / 20; ++round) {
    Block* copy = block;
    retain_block(copy);
    const auto before = read(copy);
    for (int count = 0; count < 20; ++count)
      change(pool, block, reference, static_cast<Int>(random.next() % 200), random.next() % 5);
    REQUIRE(read(copy) == before);
    REQUIRE(read(block) == decltype(before)(reference.begin(), reference.end()));
    if (copy)
      release_block(pool, type, copy);
  }
}

} // namespace

TEST_CASE("a list agrees with a deque") {
  const TypeInfo type{
      .kind = TypeKind::List, .managed = true, .size = sizeof(Block*), .element = &int_type, .stride = sizeof(Int)};
  const auto change = [&](Pool& pool, Block*& list, std::deque<Int>& reference, Int value, std::uint64_t kind) {
    const auto index = static_cast<std::uint32_t>(value % (reference.size() + 1));
    if (kind == 0 && !reference.empty()) {
      REQUIRE(int_at(list_pop_front(pool, type, list)) == reference.front());
      reference.pop_front();
    } else if (kind == 1 && index < reference.size()) {
      Int taken = 0;
      list_remove(pool, type, list, index, &taken);
      REQUIRE(taken == reference[index]);
      reference.erase(reference.begin() + index);
    } else if (kind == 2) {
      int_at(list_insert(pool, type, list, index)) = value;
      reference.insert(reference.begin() + index, value);
    } else {
      int_at(list_push(pool, type, list)) = value;
      reference.push_back(value);
    }
  };
  agrees<std::deque<Int>>(type, change, [&](const Block* list) {
    std::vector<Int> values(list ? list->length : 0);
    for (std::size_t index = 0; index < values.size(); ++index)
      values[index] = int_at(entry_at(type, list, index));
    return values;
  });
}

TEST_CASE("a heap gives equal keys in the order of their coming") {
  const TypeInfo type = keyed(TypeKind::Heap, GENERATE(KeyOrder::Word, KeyOrder::General));
  Int serial = 0;
  const auto change = [&](Pool& pool, Block*& heap, std::multimap<Int, Int>& reference, Int key, std::uint64_t kind) {
    Int taken = 0;
    if (kind == 0 && !reference.empty()) {
      heap_operations(type).take(pool, type, heap, 0, &taken);
      REQUIRE(taken == reference.begin()->second);
      reference.erase(reference.begin());
    } else if (const auto found = reference.find(key); kind == 1 && found != reference.end()) {
      REQUIRE(heap_remove(pool, type, heap, &found->second, &taken));
      reference.erase(found);
    } else {
      heap_operations(type).push(pool, type, heap, &key, &++serial);
      reference.emplace(key, serial);
    }
  };
  agrees<std::multimap<Int, Int>>(type, change, [&](const Block* heap) {
    Pool pool;
    Block* frontier = nullptr;
    std::vector<const void*> walked;
    for (const std::byte* entry = nullptr; walked.size() < length_of(heap); walked.push_back(entry))
      entry = entry ? heap_next(pool, type, heap, entry, frontier) : heap->entries();
    REQUIRE(walked == ordered_entries(type, heap));
    return pairs_of(walked);
  });
}

TEST_CASE("a map agrees with a standard map") {
  const TypeInfo type = keyed(TypeKind::Map, GENERATE(KeyOrder::Word, KeyOrder::General));
  const auto change = [&](Pool& pool, Block*& map, std::map<Int, Int>& reference, Int key, std::uint64_t kind) {
    REQUIRE((map_find(type, map, &key) != nullptr) == reference.contains(key));
    Int taken = 0;
    if (kind < 2)
      REQUIRE(map_remove(pool, type, map, &key, &taken) == (reference.erase(key) != 0));
    else
      REQUIRE(++int_at(map_element(pool, type, map, &key)) == ++reference[key]);
  };
  agrees<std::map<Int, Int>>(type, change,
                             [&](const Block* map) { return map ? pairs_of(map_in_order(type, map)) : Pairs{}; });
}

TEST_CASE("a map is a ring while it changes at its ends, then a tree, and a ring again once empty") {
  const TypeInfo type = keyed(TypeKind::Map, GENERATE(KeyOrder::Word, KeyOrder::General));
  const bool begins_with_removal = GENERATE(false, true);
  Pool pool;
  Stream random{2};
  Block* map = nullptr;
  std::map<Int, Int> reference;
  const auto put = [&](Int key) { reference[key] = int_at(map_element(pool, type, map, &key)) = -key; };
  const auto remove = [&](Int key) {
    Int taken = 0;
    const bool was_there = reference.erase(key) != 0;
    REQUIRE(map_remove(pool, type, map, &key, &taken) == was_there);
    REQUIRE(taken == (was_there ? -key : 0));
  };
  const auto walk = [&] {
    std::vector<const void*> walked;
    for (const std::byte* entry = nullptr; walked.size() < map->length; walked.push_back(entry))
      entry = entry ? map_next(type, map, entry, walked.size()) : map_first(type, map);
    return pairs_of(walked);
  };
  for (Int key = 0; key < 2000; key += 2) {
    put(key);
    put(-key);
  }
  remove(-1998);
  CHECK(is_ring(type, *map));
  CHECK(walk() == Pairs(reference.begin(), reference.end()));

  begins_with_removal ? remove(0) : put(1);
  CHECK(!is_ring(type, *map));
  for (int change = 0; change < changes; ++change) {
    const Int key = static_cast<Int>(random.next() % 4000) - 2000;
    REQUIRE((map_find(type, map, &key) != nullptr) == reference.contains(key));
    change % 2 == 0 ? put(key) : remove(key);
  }
  CHECK(walk() == Pairs(reference.begin(), reference.end()));

  while (!reference.empty())
    remove(reference.begin()->first);
  CHECK(is_ring(type, *map));
}
