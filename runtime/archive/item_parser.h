#pragma once

// msgpack-c's parser, which is a template over callbacks. These make it take one item, or only the head of an array or
// map, where the library's own would build a tree.

#include <cstdint>
#include <msgpack/unpack.h>
#include <msgpack/unpack_define.h>
#include <string_view>

namespace devs::item_parser {

struct Item {
  enum class Kind : std::uint8_t { Other, Nil, Bool, Natural, Negative, Real, Text, Bytes, Array, Map };

  Kind kind = Kind::Other;
  std::uint64_t number = 0; ///< the bits of a value, or a size
  const char* body = nullptr;
};

struct Nothing {};

inline constexpr int paused = -100;

inline int note(Item* item, Item found) {
  *item = found;
  return found.kind == Item::Kind::Array || found.kind == Item::Kind::Map ? paused : 0;
}

using enum Item::Kind;

inline Nothing on_root(Item* /*item*/) { return {}; }
inline int on_nil(Item* item, Nothing* /*tree*/) { return note(item, {Nil}); }
inline int on_false(Item* item, Nothing* /*tree*/) { return note(item, {Bool, 0}); }
inline int on_true(Item* item, Nothing* /*tree*/) { return note(item, {Bool, 1}); }
inline int on_uint64(Item* item, std::uint64_t number, Nothing* /*tree*/) { return note(item, {Natural, number}); }
inline int on_int64(Item* item, std::int64_t number, Nothing* /*tree*/) {
  return note(item, {number < 0 ? Negative : Natural, static_cast<std::uint64_t>(number)});
}
inline int on_double(Item* item, double number, Nothing* /*tree*/) {
  return note(item, {Real, __builtin_bit_cast(std::uint64_t, number)});
}
inline int on_str(Item* item, const char* /*all*/, const char* body, unsigned size, Nothing* /*tree*/) {
  return note(item, {Text, size, body});
}
inline int on_bin(Item* item, const char* /*all*/, const char* body, unsigned size, Nothing* /*tree*/) {
  return note(item, {Bytes, size, body});
}
inline int on_array(Item* item, unsigned size, Nothing* /*tree*/) { return note(item, {Array, size}); }
inline int on_map(Item* item, unsigned size, Nothing* /*tree*/) { return note(item, {Map, size}); }

inline constexpr auto on_uint8 = on_uint64, on_uint16 = on_uint64, on_uint32 = on_uint64;
inline constexpr auto on_int8 = on_int64, on_int16 = on_int64, on_int32 = on_int64;
inline constexpr auto on_float = on_double;
inline constexpr auto on_ext = [](auto... /*any*/) { return int{MSGPACK_UNPACK_PARSE_ERROR}; };
inline constexpr auto on_array_item = on_ext, on_map_item = on_ext;

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses): the template's own names
#define msgpack_unpack_struct(name) struct parser##name
#define msgpack_unpack_func(result, name) [[gnu::always_inline]] inline result parser##name
#define msgpack_unpack_callback(name) on##name
#define msgpack_unpack_object Nothing
#define msgpack_unpack_user Item
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
#include <msgpack/unpack_template.h>

/// Of the kind `Other`, with nothing taken, if the bytes do not begin with one.
[[gnu::always_inline]] inline Item take(std::string_view& rest) {
  parser_context parser;
  parser_init(&parser);
  std::size_t used = 0;
  const int outcome = parser_execute(&parser, rest.data(), rest.size(), &used);
  if (outcome != paused && outcome <= 0)
    return {};
  rest.remove_prefix(used + (outcome == paused ? 1 : 0)); // it pauses on the last byte of a head
  return parser.user;
}

} // namespace devs::item_parser
