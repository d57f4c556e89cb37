#pragma once

// How heaps and maps compare their keys.

#include "collections/value.h"

#include <algorithm>
#include <type_traits>

namespace devs {

inline std::size_t words_in_key(const TypeInfo& collection) { return collection.key->size / sizeof(std::int64_t); }

template <KeyOrder Order>
[[gnu::always_inline]] inline bool key_is_less(const TypeInfo& collection, const void* a, const void* b) {
  const auto* left = static_cast<const std::int64_t*>(a);
  const auto* right = static_cast<const std::int64_t*>(b);
  if constexpr (Order == KeyOrder::Word)
    return *left < *right;
  else if constexpr (Order == KeyOrder::TwoWords)
    return left[0] != right[0] ? left[0] < right[0] : left[1] < right[1];
  else if constexpr (Order == KeyOrder::Words)
    return std::lexicographical_compare(left, left + words_in_key(collection), right, right + words_in_key(collection));
  else if constexpr (Order == KeyOrder::Real)
    return *static_cast<const double*>(a) < *static_cast<const double*>(b);
  else
    return std::is_lt(compare_keys(*collection.key, a, b));
}

/// Calls `work` with the collection's order as a constant. In generated code the type is known, and one call remains.
template <class Work>
[[gnu::always_inline]] inline auto with_key_order(const TypeInfo& collection, Work work) {
  switch (collection.key_order) {
  case KeyOrder::Word:
    return work(std::integral_constant<KeyOrder, KeyOrder::Word>());
  case KeyOrder::TwoWords:
    return work(std::integral_constant<KeyOrder, KeyOrder::TwoWords>());
  case KeyOrder::Words:
    return work(std::integral_constant<KeyOrder, KeyOrder::Words>());
  case KeyOrder::Real:
    return work(std::integral_constant<KeyOrder, KeyOrder::Real>());
  case KeyOrder::General:
    break;
  }
  return work(std::integral_constant<KeyOrder, KeyOrder::General>());
}

[[gnu::always_inline]] inline bool key_is_less(const TypeInfo& collection, const void* a, const void* b) {
  return with_key_order(collection, [&](auto order) { return key_is_less<order.value>(collection, a, b); });
}

} // namespace devs
