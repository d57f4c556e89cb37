#pragma once

#include <cstddef>
#include <cstdint>

/// What the checker refuses, so that no input exhausts the stack, the memory or the modeller's patience.
namespace devsc::check::limits {

/// Files that import each other in a chain.
inline constexpr std::size_t import_depth = 100;
/// Expressions, blocks, types and declarations that wait for each other to be checked.
inline constexpr std::size_t nesting = 1500;
/// Generic declarations that use each other with ever new type arguments.
inline constexpr std::size_t instance_depth = 32;
/// Uses of generic declarations with different type arguments, in a whole program.
inline constexpr std::size_t instances = 4096;
/// The types that one type is written with, as the three of `map<int, bool>`.
inline constexpr std::size_t type_parts = 128;
/// The fields of a struct, with those of the structs that it holds outside collections.
inline constexpr std::size_t struct_fields = 4096;
/// The patterns of a `match`, the branches of an `if`, and the arguments of a call.
inline constexpr std::size_t alternatives = 1000;
/// The statements and expressions of a process, with a copy of each process that it calls in the place of the call.
inline constexpr std::size_t process_size = 100'000;
/// Processes that call each other in a chain.
inline constexpr std::size_t process_depth = 100;
/// The work spent on finding out whether a model starts in the illegal state; beyond it, that is left to the run.
inline constexpr std::int64_t start_fuel = 200'000;

} // namespace devsc::check::limits
