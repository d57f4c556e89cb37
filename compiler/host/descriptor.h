#pragma once

#include <string_view>
#include <unistd.h>

namespace devsc::host {

/// Owns a file descriptor, which is negative if opening failed.
class Descriptor {
public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }

  /// False, with errno set, on failure.
  [[nodiscard]] bool write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const auto written = ::write(number_, bytes.data(), bytes.size());
      if (written < 0)
        return false;
      bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
  }

  /// False, with errno set, if a delayed write failed.
  bool close() {
    const bool closed = !is_open() || ::close(number_) == 0;
    number_ = -1;
    return closed;
  }

private:
  int number_;
};

} // namespace devsc::host
