#include "archive/unpacker.h"

#define bool bool // or the header makes it `unsigned`
extern "C" {
#include <mpack.h>
}
#undef bool

namespace devs {
namespace {

constexpr const char* wrong_item = "an item is not of the kind that belongs there";
constexpr const char* unfinished_item = "an item is unfinished";

mpack_token_t take_token(std::string_view& rest) {
  mpack_tokbuf_t state{};
  mpack_token_t token;
  const char* next = rest.data();
  std::size_t left = rest.size();
  require_sound(left != 0 && mpack_read(&state, &next, &left, &token) == MPACK_OK, unfinished_item);
  rest = {next, left};
  return token;
}

mpack_token_t take_token(std::string_view& rest, mpack_token_type_t type) {
  const mpack_token_t token = take_token(rest);
  require_sound(token.type == type, wrong_item);
  return token;
}

std::size_t length_within(const mpack_token_t& token, std::string_view rest) {
  require_sound(token.length <= rest.size(), unfinished_item);
  return token.length;
}

std::string_view take_body(std::string_view& rest, const mpack_token_t& token) {
  const std::string_view body = rest.substr(0, length_within(token, rest));
  rest.remove_prefix(body.size());
  return body;
}

std::uint64_t bits_in(const mpack_token_t& token) {
  return (std::uint64_t{token.data.value.hi} << 32U) | token.data.value.lo;
}

} // namespace

bool Unpacker::nil() {
  const bool is_nil = rest_.starts_with('\xc0');
  rest_.remove_prefix(is_nil ? 1 : 0);
  return is_nil;
}

bool Unpacker::is_at_natural() const {
  std::string_view ahead = rest_;
  return take_token(ahead).type == MPACK_TOKEN_UINT;
}

bool Unpacker::boolean() { return take_token(rest_, MPACK_TOKEN_BOOLEAN).data.value.lo != 0; }

std::int64_t Unpacker::integer() {
  const mpack_token_t token = take_token(rest_);
  if (token.type == MPACK_TOKEN_SINT)
    return mpack_unpack_sint(token);
  require_sound(token.type == MPACK_TOKEN_UINT && bits_in(token) <= INT64_MAX, wrong_item);
  return static_cast<std::int64_t>(bits_in(token));
}

std::uint64_t Unpacker::natural() { return bits_in(take_token(rest_, MPACK_TOKEN_UINT)); }

std::uint64_t Unpacker::below(std::uint64_t end) {
  const std::uint64_t number = natural();
  require_sound(number < end, "a number is too large");
  return number;
}

double Unpacker::real() { return mpack_unpack_float_fast(take_token(rest_, MPACK_TOKEN_FLOAT)); }

std::string_view Unpacker::text() { return take_body(rest_, take_token(rest_, MPACK_TOKEN_STR)); }

std::string_view Unpacker::bytes() { return take_body(rest_, take_token(rest_, MPACK_TOKEN_BIN)); }

std::size_t Unpacker::array() {
  const mpack_token_t token = take_token(rest_, MPACK_TOKEN_ARRAY);
  return length_within(token, rest_);
}

std::size_t Unpacker::map() {
  const mpack_token_t token = take_token(rest_, MPACK_TOKEN_MAP);
  return length_within(token, rest_);
}

Unpacker& Unpacker::array(std::size_t size) {
  require_sound(array() == size, "an array has the wrong size");
  return *this;
}

Unpacker& Unpacker::map(std::size_t size) {
  require_sound(map() == size, "a map has the wrong size");
  return *this;
}

Unpacker& Unpacker::key(std::string_view name) {
  if (text() != name)
    throw Damage(cited(name) + " is missing");
  return *this;
}

std::vector<std::string> Unpacker::texts() {
  std::vector<std::string> all(array());
  for (std::string& one : all)
    one = text();
  return all;
}

std::string_view Unpacker::skip() {
  const std::string_view start = rest_;
  for (std::uint64_t left = 1; left > 0; --left) {
    const mpack_token_t token = take_token(rest_);
    if (token.type == MPACK_TOKEN_ARRAY || token.type == MPACK_TOKEN_MAP)
      left += length_within(token, rest_) * (token.type == MPACK_TOKEN_MAP ? 2 : 1);
    else if (token.type == MPACK_TOKEN_STR || token.type == MPACK_TOKEN_BIN || token.type == MPACK_TOKEN_EXT)
      take_body(rest_, token);
  }
  return start.substr(0, start.size() - rest_.size());
}

} // namespace devs
