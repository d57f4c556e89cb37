#pragma once

#include "kernel/network.h"

#include <cstdint>
#include <span>

namespace devs {

/// Finds the members of one family by their keys: a hash table with linear probing.
class MemberIndex {
public:
  struct Slot {
    std::uint64_t code = 0; ///< a bool, int, time or enum itself; the hash of any other key
    std::uint32_t member = none;
    std::uint32_t element = none; ///< the number of its record or instance
  };

  MemberIndex(const Network& network, const TypeInfo& key);

  const TypeInfo& key_type() const { return *key_; }
  /// Whether codes are in the order of their keys, as signed numbers.
  bool has_plain_codes() const { return has_plain_codes_; }
  std::size_t size() const { return size_; }
  /// Free ones too, in no order.
  std::span<const Slot> slots() const { return {slots_.data(), slots_.size()}; }

  /// An absent key has a slot with no member.
  Slot find(const void* key) const { return size_ == 0 ? Slot{} : slots_[place_of(code_of(key), key)]; }
  void fetch(const void* key) const {
    if (size_ != 0)
      __builtin_prefetch(&slots_[first_place(code_of(key))]);
  }
  /// The key must be absent.
  void add(const void* key, std::uint32_t member, std::uint32_t element);
  /// The key must be present.
  void remove(const void* key);

private:
  std::uint64_t code_of(const void* key) const {
    return key_->kind == TypeKind::Int ? *static_cast<const std::uint64_t*>(key) : code_of_any(key);
  }
  std::uint64_t code_of_any(const void* key) const;
  std::size_t first_place(std::uint64_t code) const {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return (code * golden_ratio) >> shift_;
  }
  std::size_t next_place(std::size_t place) const { return (place + 1) & (slots_.size() - 1); }
  bool has_key(std::uint32_t member, const void* key) const;

  std::size_t place_of(std::uint64_t code, const void* key) const {
    std::size_t place = first_place(code);
    for (; slots_[place].member != none; place = next_place(place))
      if (slots_[place].code == code && (has_plain_codes_ || has_key(slots_[place].member, key)))
        break;
    return place;
  }

  void put(Slot slot);
  void resize(std::size_t count);

  const Network* network_;
  const TypeInfo* key_;
  PagedArray<Slot> slots_;
  std::uint32_t size_ = 0;
  std::uint8_t shift_ = 0;
  bool has_plain_codes_;
};

} // namespace devs
