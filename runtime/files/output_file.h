#pragma once

#include "base/descriptor.h"

#include <cstdint>
#include <map>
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
    if (buffer_.size() >= flush_size && drafts_.empty())
      flush();
  }

  /// For a file of lines, after a fault: a value that was too large to write has left the start of its line.
  void drop_open_line() { buffer_.resize(buffer_.rfind('\n') + 1); }

  // A draft is text that is ready before its turn. `flush` writes the drafts after all else, in the order of their
  // numbers, so that a process that is killed has not lost them. What is appended later pushes them back.

  /// Only a regular file of its own can be written over.
  bool takes_drafts() const { return takes_drafts_; }
  bool has_draft(std::uint64_t number) const { return drafts_.contains(number); }
  void add_draft(std::uint64_t number, std::string text);
  /// Appends the draft, whose turn has come. False if there is none.
  bool settle_draft(std::uint64_t number);

  void flush();
  void close();
  bool is_terminal() const;

private:
  static constexpr std::size_t flush_size = 64 << 10;

  /// False, with `errno` set, if it fails.
  bool write_out();

  std::string name_;
  Descriptor descriptor_;
  std::string buffer_;
  std::map<std::uint64_t, std::string> drafts_;
  bool takes_drafts_ = false, has_new_drafts_ = false;
};

} // namespace devs
