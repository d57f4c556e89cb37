#include "lsp/transport.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <poll.h>
#include <unistd.h>
#include <utility>

namespace devsc::lsp {
namespace {

/// Zero if the header does not say. That makes an empty message, which is answered as bad JSON.
std::size_t content_length(std::string header) {
  constexpr std::string_view field = "content-length:";
  std::ranges::transform(header, header.begin(), [](unsigned char each) { return std::tolower(each); });
  const std::size_t at = header.rfind(field);
  return at == std::string::npos ? 0 : std::max(0L, std::strtol(&header[at + field.size()], nullptr, 10));
}

} // namespace

std::optional<std::string> Inbox::receive() {
  while (!has_message())
    if (!read_more())
      return std::nullopt;
  return std::exchange(next_, std::nullopt);
}

bool Inbox::is_idle(std::chrono::milliseconds silence) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  while (!has_message()) {
    if (poll(&input, 1, static_cast<int>(silence.count())) <= 0)
      return true;
    if (!read_more())
      break;
  }
  return false;
}

bool Inbox::read_more() {
  std::array<char, 65536> chunk{};
  const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
  if (count > 0)
    bytes_.append(chunk.data(), count);
  return count > 0 || (count < 0 && errno == EINTR);
}

bool Inbox::has_message() {
  constexpr std::string_view header_end = "\r\n\r\n";
  if (next_)
    return true;
  if (!length_) {
    const std::size_t end = bytes_.find(header_end);
    if (end == std::string::npos)
      return false;
    length_ = content_length(bytes_.substr(0, end));
    bytes_.erase(0, end + header_end.size());
  }
  if (bytes_.size() < *length_)
    return false;
  next_ = bytes_.substr(0, *length_);
  bytes_.erase(0, *length_);
  length_.reset();
  return true;
}

void send_message(std::string_view content) {
  std::printf("Content-Length: %zu\r\n\r\n", content.size());
  std::fwrite(content.data(), 1, content.size(), stdout);
  std::fflush(stdout);
}

} // namespace devsc::lsp
