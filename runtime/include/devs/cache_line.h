#pragma once

#include <cstdint>

namespace devs {

/// In bytes. It is fixed, since a record's layout must not depend on the machine that compiles it.
inline constexpr std::uint32_t cache_line = 64;

} // namespace devs
