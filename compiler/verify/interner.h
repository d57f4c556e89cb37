#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

namespace devsc::verify {

inline constexpr std::uint32_t no_id = UINT32_MAX;

/// Keys are short and hashed at every step, where the standard library's hash took a tenth of the search.
inline std::uint32_t hash_bytes(std::span<const std::byte> bytes) {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  std::uint64_t hash = bytes.size(), word = 0;
  const auto mix = [&] { hash = (std::rotl(hash, 29) ^ word) * golden_ratio; };
  for (std::size_t at = 0; bytes.size() >= sizeof word && at < bytes.size(); at += sizeof word) {
    std::memcpy(&word, &bytes[std::min(at, bytes.size() - sizeof word)], sizeof word);
    mix();
  }
  if (bytes.size() < sizeof word)
    for (const std::byte byte : bytes)
      word = (word << 8) | std::to_integer<std::uint64_t>(byte);
  mix();
  return hash >> 32;
}

/// Keeps each distinct sequence once, and numbers them from 0 in order of arrival. What it holds never moves.
template <class T>
class Interner {
public:
  using Items = std::span<const T>;

  /// The number of the sequence, and whether it is new.
  std::pair<std::uint32_t, bool> intern(Items items) {
    if (entries_.size() * 4 >= slots_.size() * 3)
      grow();
    const std::uint32_t hash = hash_bytes(std::as_bytes(items));
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    for (; slots_[at].id != no_id; at = (at + 1) & mask)
      if (slots_[at].hash == hash && std::ranges::equal((*this)[slots_[at].id], items))
        return {slots_[at].id, false};
    slots_[at] = {.hash = hash, .id = size()};
    entries_.push_back(keep(items));
    return {slots_[at].id, true};
  }

  Items operator[](std::uint32_t id) const { return entries_[id]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }

  void clear() {
    constexpr std::size_t few = 1024; // a table that was large once must not slow every later use
    slots_.assign(std::min(slots_.size(), few), Slot{});
    entries_.clear();
    chunks_.resize(std::min<std::size_t>(chunks_.size(), 1));
    for (std::vector<T>& chunk : chunks_)
      chunk.clear();
  }

private:
  struct Slot {
    std::uint32_t hash = 0, id = no_id;
  };

  Items keep(Items items) {
    constexpr std::size_t chunk_items = (std::size_t{1} << 18) / sizeof(T);
    if (chunks_.empty() || chunks_.back().capacity() - chunks_.back().size() < items.size())
      chunks_.emplace_back().reserve(std::max(chunk_items, items.size()));
    std::vector<T>& chunk = chunks_.back();
    chunk.insert(chunk.end(), items.begin(), items.end());
    return Items(chunk).last(items.size());
  }

  void grow() {
    std::vector<Slot> slots(std::max<std::size_t>(slots_.size() * 2, 16));
    for (const Slot slot : slots_) {
      if (slot.id == no_id)
        continue;
      std::size_t at = slot.hash & (slots.size() - 1);
      while (slots[at].id != no_id)
        at = (at + 1) & (slots.size() - 1);
      slots[at] = slot;
    }
    slots_ = std::move(slots);
  }

  std::vector<Slot> slots_;
  std::vector<Items> entries_;
  std::vector<std::vector<T>> chunks_;
};

/// The element for an id, of a table that is filled in as ids appear.
template <class T>
T& entry_for(std::vector<T>& table, std::size_t id, const T& initial = {}) {
  if (id >= table.size())
    table.resize(id + 1, initial);
  return table[id];
}

} // namespace devsc::verify
