#pragma once

// How generated code describes its values to the runtime.

#include <cstddef>
#include <cstdint>

namespace devs {

template <class T>
struct Slice {
  const T* data;
  std::size_t size;

  const T* begin() const { return data; }
  const T* end() const { return data + size; }
  const T& operator[](std::size_t index) const { return data[index]; }
};

enum class TypeKind : std::uint8_t { Signal, Bool, Int, Real, Time, String, Enum, Struct, List, Heap, Map, Dist };

/// The kinds of key for which heaps and maps have code of their own. A word is an int or a time, alone or in a struct.
enum class KeyOrder : std::uint8_t { General, Word, TwoWords, Words, Real };

/// An enum with payloads, and an optional, are structs. The first field is the *tag*: a plain enum that names the
/// variant, or for an optional a bool that says whether there is a value. The fields of every variant follow, and are
/// all zero bytes except for those of the variant that the tag names.
enum class StructForm : std::uint8_t { Plain, Variants, Optional };

/// The `variant` of a field that is always in use.
inline constexpr std::uint32_t every_variant = UINT32_MAX;

struct TypeInfo;

struct FieldInfo {
  const char* name;
  const TypeInfo* type;
  std::uint32_t offset;
  std::uint32_t variant = every_variant; ///< the value of the tag with which it is in use
  /// For a field of a struct, writes the value that it has when omitted to `value`; null for a field of a state.
  void (*write_start)(struct Context* context, void* value);
};

/// A signal takes no bytes; a bool, int, time or enum is a signed integer of `size` bytes; a real is a double; a struct
/// holds its fields in place; anything else is a `Block*`. Zero bytes are a valid, empty value of any type.
struct TypeInfo {
  const char* name; ///< as a modeller writes it
  TypeKind kind;
  bool managed;       ///< holds blocks, so that copying and dropping it must count references
  bool ranged;        ///< holds an int with a bound, at any depth
  KeyOrder key_order; ///< Heap, Map
  StructForm form;    ///< Struct
  std::uint32_t size;

  std::int64_t low, high; ///< Int: inclusive bounds
  /// Int: where a bound that depends on parameters is, or 0: in a component's record, or among an instance's bounds.
  std::uint32_t low_offset, high_offset;

  Slice<const char*> variants; ///< Enum
  Slice<FieldInfo> fields;     ///< Struct
  const TypeInfo* key;         ///< Heap, Map: at the start of each entry
  const TypeInfo* element;     ///< List, Heap, Map: at `element_offset` in each entry. Dist: what it gives
  std::uint32_t element_offset;
  std::uint32_t stride; ///< the size of an entry; 1 for a string or dist
};

/// Where the bound of that number is among an instance's bounds.
constexpr std::uint32_t bound_offset(std::uint32_t number) { return (number + 1) * sizeof(std::int64_t); }

/// The shared, copy-on-write storage of a string, collection or dist; its entries follow it. An empty value may be
/// null.
struct Block {
  static constexpr std::uint32_t tree_mark = 1U << 31;

  std::uint32_t references; ///< atomic where threads share it; 0 for a literal, which is never written or freed
  std::uint32_t length;
  /// Where the first entry of a ring is; a tree's root, with `tree_mark`; a heap's next arrival number; or how many
  /// bytes of a string only continue a character.
  std::uint32_t head;
  std::uint32_t capacity;

  std::byte* entries() { return reinterpret_cast<std::byte*>(this + 1); }
  const std::byte* entries() const { return reinterpret_cast<const std::byte*>(this + 1); }
};

/// Each entry of a heap or map ends in this many bytes of the collection's own.
inline constexpr std::uint32_t entry_trailer_size = 8;

} // namespace devs
