#include "collections/encoding.h"

#include "collections/descent.h"
#include "collections/value.h"

#include <bit>
#include <cmath>
#include <limits>

namespace devs {
namespace {

// Numbers are written seven bits to a byte, with the sign in the lowest bit, so that small ones take one byte.
constexpr unsigned group_bits = 7, more_follows = 1U << group_bits;

void decode_value(Pool& pool, const TypeInfo& type, std::string_view& in, void* value, Descent& descent);

Block* decode_collection(Pool& pool, const TypeInfo& type, std::string_view& in, Descent& descent) {
  const Descent::Level level(descent);
  Block* block = nullptr;
  for (std::int64_t left = decode_number(in); left > 0; --left) {
    Value key(pool, type.key ? *type.key : *type.element);
    Value element(pool, *type.element);
    if (type.key)
      decode_value(pool, *type.key, in, key.data(), descent);
    decode_value(pool, *type.element, in, element.data(), descent);
    add_entry(pool, type, block, key.data(), element.data());
  }
  return block;
}

void encode_value(const TypeInfo& type, const void* value, std::string& out, Descent& descent) {
  switch (type.kind) {
  case TypeKind::Signal:
    break;
  case TypeKind::Bool:
  case TypeKind::Int:
  case TypeKind::Time:
  case TypeKind::Enum:
    encode_number(load_integer(type, value), out);
    break;
  case TypeKind::Real: {
    const double real = *static_cast<const double*>(value);
    encode_number(std::bit_cast<std::int64_t>(std::isnan(real) ? std::numeric_limits<double>::quiet_NaN() : real), out);
    break;
  }
  case TypeKind::String:
  case TypeKind::Dist:
    encode_number(length_of(block_of(value)), out);
    out += bytes_of(block_of(value));
    break;
  case TypeKind::Struct:
    for (const FieldInfo& field : type.fields)
      encode_value(*field.type, field_of(value, field.offset), out, descent);
    break;
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
    const Descent::Level level(descent);
    encode_number(length_of(block_of(value)), out);
    for (const void* entry : ordered_entries(type, block_of(value))) {
      if (type.key)
        encode_value(*type.key, entry, out, descent);
      encode_value(*type.element, field_of(entry, type.element_offset), out, descent);
    }
    break;
  }
}

void decode_value(Pool& pool, const TypeInfo& type, std::string_view& in, void* value, Descent& descent) {
  switch (type.kind) {
  case TypeKind::Signal:
    break;
  case TypeKind::Bool:
  case TypeKind::Int:
  case TypeKind::Time:
  case TypeKind::Enum:
    store_integer(type, value, decode_number(in));
    break;
  case TypeKind::Real:
    *static_cast<double*>(value) = std::bit_cast<double>(decode_number(in));
    break;
  case TypeKind::String:
  case TypeKind::Dist: {
    const auto length = static_cast<std::size_t>(decode_number(in));
    block_of(value) = make_bytes(pool, in.substr(0, length));
    in.remove_prefix(length);
    break;
  }
  case TypeKind::Struct:
    for (const FieldInfo& field : type.fields)
      decode_value(pool, *field.type, in, field_of(value, field.offset), descent);
    break;
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
    block_of(value) = decode_collection(pool, type, in, descent);
    break;
  }
}

} // namespace

void encode_number(std::int64_t number, std::string& out) {
  std::uint64_t rest = (static_cast<std::uint64_t>(number) << 1) ^ static_cast<std::uint64_t>(number >> 63);
  for (; rest >= more_follows; rest >>= group_bits)
    out.push_back(static_cast<char>(rest | more_follows));
  out.push_back(static_cast<char>(rest));
}

std::int64_t decode_number(std::string_view& in) {
  std::uint64_t bits = 0;
  for (unsigned shift = 0;; shift += group_bits) {
    const auto byte = static_cast<unsigned char>(in.front());
    in.remove_prefix(1);
    bits |= std::uint64_t{byte % more_follows} << shift;
    if (byte < more_follows)
      return static_cast<std::int64_t>((bits >> 1) ^ (0 - (bits & 1)));
  }
}

void encode(const TypeInfo& type, const void* value, std::string& out) {
  Descent descent;
  encode_value(type, value, out, descent);
}

void decode(Pool& pool, const TypeInfo& type, std::string_view& in, void* value) {
  Descent descent;
  decode_value(pool, type, in, value, descent);
}

} // namespace devs
