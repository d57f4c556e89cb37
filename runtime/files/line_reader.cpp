#include "files/line_reader.h"

#include "base/bad_input.h"
#include "base/unicode.h"
#include "devs/limits.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fcntl.h>

namespace devs {

LineReader::LineReader(const std::string& path, const Interrupt* interrupt, std::string* copy)
    : name_(path == "-" ? "standard input" : path),
      descriptor_(copy && !copy->empty() ? -1
                  : path == "-"          ? dup(STDIN_FILENO)
                                         : open(path.c_str(), O_RDONLY | O_CLOEXEC)),
      interrupt_(interrupt) {
  if (copy && !copy->empty()) {
    buffer_ = *copy;
    at_end_ = true;
    return;
  }
  if (!descriptor_.is_open())
    fail_to("read", name_);
  if (path == "-" || lseek(descriptor_.number(), 0, SEEK_CUR) < 0)
    copy_ = copy;
}

void LineReader::fail_at(std::uint64_t line, const std::string& cause) const {
  throw BadInput(name_ + ":" + std::to_string(line) + ": " + cause);
}

bool LineReader::read(std::string& line) {
  wait_for_line(Clock::time_point::max());
  if (start_ == buffer_.size())
    return false;
  std::string_view text(buffer_.data() + start_, scanned_ - start_);
  after_carriage_return_ = buffer_[scanned_] == '\r';
  start_ = scanned_ = std::min(scanned_ + 1, buffer_.size());
  ++lines_read_;
  if (text.starts_with(byte_order_mark)) // on any line, as files get joined
    text.remove_prefix(byte_order_mark.size());
  check_encoding(text);
  line = text;
  return true;
}

bool LineReader::wait_for_line(Clock::time_point deadline) {
  while (!has_line()) {
    if (before_waiting_)
      before_waiting_();
    if (!wait_until_readable(descriptor_.number(), deadline, interrupt_))
      return false;
    fill();
  }
  return true;
}

bool LineReader::has_line() {
  if (start_ < buffer_.size() && std::exchange(after_carriage_return_, false) && buffer_[start_] == '\n')
    scanned_ = ++start_;
  while (scanned_ < buffer_.size() && buffer_[scanned_] != '\n' && buffer_[scanned_] != '\r')
    ++scanned_;
  return scanned_ < buffer_.size() || at_end_;
}

void LineReader::fill() {
  buffer_.erase(0, start_);
  scanned_ -= std::exchange(start_, 0);
  if (std::cmp_greater(buffer_.size(), limits::collection_length))
    fail_at(lines_read_ + 1, "a line is limited to " + std::to_string(limits::collection_length) + " bytes");
  std::array<char, 64 << 10> bytes;
  const ssize_t count = ::read(descriptor_.number(), bytes.data(), bytes.size());
  if (count < 0 && errno != EINTR && errno != EAGAIN)
    fail_to("read", name_);
  at_end_ = count == 0;
  buffer_.append(bytes.data(), std::max<ssize_t>(count, 0));
  if (copy_)
    copy_->append(bytes.data(), std::max<ssize_t>(count, 0));
}

void LineReader::check_encoding(std::string_view line) const {
  if (std::ranges::all_of(line, [](unsigned char byte) { return byte != 0 && byte < 0x80; }))
    return;
  if (line.starts_with("PK\3\4"))
    fail_at(lines_read_, "this is a workbook or an archive, not text; save it as CSV UTF-8");
  if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF"))
    fail_at(lines_read_, "the file is UTF-16; save it as CSV UTF-8");
  while (!line.empty()) {
    const std::optional<CodePoint> next = decode_utf8(line);
    if (!next || next->value == 0)
      fail_at(lines_read_, "this line is not UTF-8 text; save the file as CSV UTF-8");
    line.remove_prefix(next->size);
  }
}

} // namespace devs
