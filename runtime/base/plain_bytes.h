#pragma once

// Data for another process that runs the same program, so that plain data can go as it lies in memory.

#include <string>
#include <string_view>
#include <type_traits>

namespace devs {

template <class T>
void put(std::string& out, const T& plain) {
  static_assert(std::is_trivially_copyable_v<T>);
  out.append(reinterpret_cast<const char*>(&plain), sizeof plain);
}

inline void put(std::string& out, const std::string& text) {
  put(out, text.size());
  out += text;
}

template <class T>
T take(std::string_view& in) {
  if constexpr (std::is_same_v<T, std::string>) {
    const auto size = take<std::size_t>(in);
    std::string text(in.substr(0, size));
    in.remove_prefix(size);
    return text;
  } else {
    T plain{};
    in.remove_prefix(in.copy(reinterpret_cast<char*>(&plain), sizeof plain));
    return plain;
  }
}

} // namespace devs
