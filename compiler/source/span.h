#pragma once

#include <compare>
#include <cstdint>

namespace devsc::source {

enum class FileId : std::uint32_t {};

/// The bytes [begin, end) of one source file.
struct Span {
  FileId file{};
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  friend auto operator<=>(const Span&, const Span&) = default;
};

} // namespace devsc::source
