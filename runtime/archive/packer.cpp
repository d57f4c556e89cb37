#include "archive/packer.h"

#include <cstring>
#include <msgpack/pack.h>

namespace devs {

/// Inlined, so that the call back from the library is too.
template <class Pack>
[[gnu::always_inline]] inline Packer& Packer::put(Pack pack) {
  constexpr std::size_t longest_head = 9;
  if (room_.size() - size_ < longest_head) [[unlikely]]
    room_.resize(2 * (size_ + longest_head));
  char* end = room_.data() + size_;
  msgpack_packer packer{.data = static_cast<void*>(&end),
                        .callback = [](void* data, const char* bytes, std::size_t size) {
                          char*& next = *static_cast<char**>(data);
                          std::memcpy(next, bytes, size);
                          next += size;
                          return 0;
                        }};
  pack(&packer);
  size_ = end - room_.data();
  return *this;
}

Packer& Packer::nil() { return put(msgpack_pack_nil); }

Packer& Packer::boolean(bool truth) { return truth ? put(msgpack_pack_true) : put(msgpack_pack_false); }

Packer& Packer::integer(std::int64_t number) {
  return put([&](msgpack_packer* packer) { msgpack_pack_int64(packer, number); });
}

Packer& Packer::natural(std::uint64_t number) {
  return put([&](msgpack_packer* packer) { msgpack_pack_uint64(packer, number); });
}

Packer& Packer::real(double number) {
  return put([&](msgpack_packer* packer) { msgpack_pack_double(packer, number); });
}

Packer& Packer::text(std::string_view text) {
  return put([&](msgpack_packer* packer) { msgpack_pack_str(packer, text.size()); }).raw(text);
}

Packer& Packer::bytes(std::string_view bytes) {
  return put([&](msgpack_packer* packer) { msgpack_pack_bin(packer, bytes.size()); }).raw(bytes);
}

Packer& Packer::array(std::size_t size) {
  return put([&](msgpack_packer* packer) { msgpack_pack_array(packer, size); });
}

Packer& Packer::map(std::size_t size) {
  return put([&](msgpack_packer* packer) { msgpack_pack_map(packer, size); });
}

Packer& Packer::raw(std::string_view items) {
  if (room_.size() - size_ < items.size()) [[unlikely]]
    room_.resize((2 * size_) + items.size());
  size_ += items.copy(room_.data() + size_, items.size());
  return *this;
}

} // namespace devs
