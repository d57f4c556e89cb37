#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace devs {

/// The bytes that this process holds.
std::uint64_t resident_memory();

enum class Swap : std::uint8_t { Counts, DoesNotCount };

/// The bytes that Linux can still give this process: what the machine has free, within the limits of the process's
/// control groups. Nothing if Linux does not say. `root` holds `proc` and `sys`.
std::optional<std::uint64_t> available_memory(Swap swap, const std::string& root = "");

/// Makes an allocation fail where Linux would grant it and later kill the process. A limit that the user has set stays
/// as it is.
void cap_memory();

} // namespace devs
