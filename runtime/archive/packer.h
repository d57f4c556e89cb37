#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace devs {

/// Writes MessagePack, one item at a time. The items of an array or map follow its head.
class Packer {
public:
  Packer& nil();
  Packer& boolean(bool truth);
  Packer& integer(std::int64_t number);
  Packer& natural(std::uint64_t number);
  Packer& real(double number);
  Packer& text(std::string_view text);
  Packer& bytes(std::string_view bytes);
  Packer& array(std::size_t size);
  Packer& map(std::size_t size);
  /// Items that are packed already.
  Packer& raw(std::string_view items);

  template <class Texts>
  Packer& texts(const Texts& all) {
    array(all.end() - all.begin());
    for (const auto& one : all)
      text(one);
    return *this;
  }

  std::string_view packed() const { return {room_.data(), size_}; }
  void clear() { size_ = 0; }

private:
  template <class Pack>
  Packer& put(Pack pack);

  std::string room_;
  std::size_t size_ = 0;
};

} // namespace devs
