#pragma once

#include "base/bad_input.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

/// What is wrong with the contents of a snapshot. `SnapshotFile::reading` adds its name.
class Damage : public BadInput {
public:
  using BadInput::BadInput;
};

inline void require_sound(bool is_sound, const char* otherwise) {
  if (!is_sound) [[unlikely]]
    throw Damage(otherwise);
}

/// Reads MessagePack, one item at a time and with no tree. Throws Damage if the next item is not of the kind asked for.
class Unpacker {
public:
  explicit Unpacker(std::string_view packed) : rest_(packed) {}

  std::string_view rest() const { return rest_; }
  /// Takes the next item only if it is nil.
  bool nil();
  bool is_at_natural() const;
  bool boolean();
  std::int64_t integer();
  std::uint64_t natural();
  std::uint64_t below(std::uint64_t end);
  double real();
  std::string_view text();
  std::string_view bytes();
  /// These give the size, which is no more than the bytes that are left.
  std::size_t array();
  std::size_t map();
  Unpacker& array(std::size_t size);
  Unpacker& map(std::size_t size);
  /// Takes the next key of a map, which must be this one.
  Unpacker& key(std::string_view name);
  std::vector<std::string> texts();
  /// Gives the next item whole, as it is packed.
  std::string_view skip();

private:
  std::string_view rest_;
};

} // namespace devs
