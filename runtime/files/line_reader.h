#pragma once

#include "base/descriptor.h"
#include "system/interrupt.h"

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

namespace devs {

/// The lines of a UTF-8 file, pipe or terminal, as they come. They may end in LF, CRLF or CR.
class LineReader {
public:
  using Clock = std::chrono::steady_clock;

  /// `-` is standard input. An interrupt ends any wait with `Interrupt::Raised`. A file that cannot be read twice
  /// leaves its bytes in `copy`, and a copy that holds any is read in place of the file.
  explicit LineReader(const std::string& path, const Interrupt* interrupt = nullptr, std::string* copy = nullptr);

  /// False at the end of the file.
  bool read(std::string& line);
  /// Waits until `read` would not; false if the deadline comes first.
  bool wait_for_line(Clock::time_point deadline);

  /// For whoever should send what they hold before more input is awaited.
  void before_waiting(std::function<void()> action) { before_waiting_ = std::move(action); }

  const std::string& name() const { return name_; }
  /// Throws BadInput.
  [[noreturn]] void fail_at(std::uint64_t line, const std::string& cause) const;

private:
  bool has_line();
  void fill();
  void check_encoding(std::string_view line) const;

  std::string name_;
  Descriptor descriptor_;
  const Interrupt* interrupt_;
  std::string* copy_ = nullptr;
  std::function<void()> before_waiting_;
  std::string buffer_;
  std::size_t start_ = 0, scanned_ = 0; ///< the next line starts at one, and has no end before the other
  std::uint64_t lines_read_ = 0;
  bool after_carriage_return_ = false, at_end_ = false;
};

} // namespace devs
