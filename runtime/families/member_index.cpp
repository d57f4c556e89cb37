#include "families/member_index.h"

#include "collections/ordered_bytes.h"
#include "collections/value.h"
#include "random/stream.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace devs {
namespace {

constexpr std::size_t fewest_slots = 4;

bool is_integer(const TypeInfo& type) {
  return type.kind == TypeKind::Bool || type.kind == TypeKind::Int || type.kind == TypeKind::Time ||
         type.kind == TypeKind::Enum;
}

/// The same for values that are equal.
std::uint64_t hash_of(const TypeInfo& type, const void* value) {
  if (is_integer(type))
    return load_integer(type, value);
  if (type.kind == TypeKind::String)
    return std::hash<std::string_view>()(bytes_of(block_of(value)));
  if (type.kind != TypeKind::Struct) {
    std::string bytes;
    append_ordered(bytes, type, value);
    return std::hash<std::string>()(bytes);
  }
  std::uint64_t hash = 0;
  for (const FieldInfo& field : type.fields)
    hash = derive_key(hash, hash_of(*field.type, field_of(value, field.offset)));
  return hash;
}

} // namespace

MemberIndex::MemberIndex(const Network& network, const TypeInfo& key)
    : network_(&network), key_(&key), has_plain_codes_(is_integer(key)) {}

std::uint64_t MemberIndex::code_of_any(const void* key) const { return hash_of(*key_, key); }

bool MemberIndex::has_key(std::uint32_t member, const void* key) const {
  return std::is_eq(compare_keys(*key_, network_->members[member].key(*key_), key));
}

void MemberIndex::put(Slot slot) {
  std::size_t place = first_place(slot.code);
  while (slots_[place].member != none)
    place = next_place(place);
  slots_[place] = slot;
}

void MemberIndex::resize(std::size_t count) {
  shift_ = std::countl_zero(count) + 1;
  const PagedArray<Slot> old = std::exchange(slots_, {});
  slots_.extend(count);
  std::fill_n(slots_.data(), count, Slot{});
  for (const Slot& slot : std::span(old.data(), old.size()))
    if (slot.member != none)
      put(slot);
}

void MemberIndex::add(const void* key, std::uint32_t member, std::uint32_t element) {
  if (2 * std::size_t{++size_} > slots_.size())
    resize(std::max(fewest_slots, 2 * slots_.size()));
  put({.code = code_of(key), .member = member, .element = element});
}

void MemberIndex::remove(const void* key) {
  // Each later slot of the run moves into the gap, unless that would put it before its first place.
  const std::size_t mask = slots_.size() - 1;
  std::size_t gap = place_of(code_of(key), key);
  for (std::size_t place = next_place(gap); slots_[place].member != none; place = next_place(place))
    if (((place - first_place(slots_[place].code)) & mask) >= ((place - gap) & mask))
      slots_[std::exchange(gap, place)] = slots_[place];
  slots_[gap] = {};
  constexpr std::size_t sparsest = 16;
  if (sparsest * --size_ < slots_.size() && slots_.size() > sparsest)
    resize(slots_.size() / 2);
}

} // namespace devs
