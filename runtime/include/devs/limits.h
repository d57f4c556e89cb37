#pragma once

#include <cstddef>
#include <cstdint>

/// Past any of these a run ends with a message that names the limit.
namespace devs::limits {

inline constexpr std::int64_t collection_length = std::int64_t{1} << 28; ///< also the bytes of a string
inline constexpr std::size_t collection_bytes = std::size_t{4} << 30;
inline constexpr std::int64_t components = 50'000'000; ///< atomic and coupled together, at one time
inline constexpr std::int64_t letters = 50'000'000;    ///< delayed messages that are on their way at one time
inline constexpr std::int64_t statistics = 50'000'000; ///< watches and tallies together
inline constexpr std::int64_t member_rows = 1'000'000; ///< of statistics, once the members of each family are pooled
/// Past this many terms in the sums of observers a run goes on, but adds the others up anew.
inline constexpr std::uint32_t kept_terms = 20'000'000;
/// Past this many operations in one rate, or entries in a matrix, a component goes on by the explicit method.
inline constexpr std::size_t stiff_entries = 20'000'000;
inline constexpr std::int64_t ports = 400'000'000;
inline constexpr std::int64_t routes = 400'000'000;
inline constexpr std::uint32_t model_depth = 10'000;
inline constexpr std::uint32_t call_depth = 10'000;
inline constexpr std::uint32_t value_depth = 100'000; ///< collections within each other
inline constexpr std::uint64_t messages_in_a_step = 2'000'000'000;

} // namespace devs::limits
