#pragma once

#include "io/descriptor.h"

#include <string>

namespace devs {

/// Buffered output that throws BadInput rather than lose anything.
class OutputFile {
public:
  /// `-` is standard output.
  explicit OutputFile(const std::string& path);
  /// Writes what it still can, for a file that an error elsewhere kept from being closed.
  ~OutputFile();

  /// Append to this, then call `appended`.
  std::string& buffer() { return buffer_; }
  void appended() {
    if (buffer_.size() >= flush_size)
      flush();
  }

  /// For a file of lines, after a fault: a value that was too large to write has left the start of its line.
  void drop_open_line() { buffer_.resize(buffer_.rfind('\n') + 1); }

  void flush();
  void close();
  bool is_terminal() const;

private:
  static constexpr std::size_t flush_size = 64 << 10;

  std::string name_;
  Descriptor descriptor_;
  std::string buffer_;
};

} // namespace devs
