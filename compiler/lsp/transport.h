#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace devsc::lsp {

/// Takes messages from standard input. Each is some header lines, an empty line, and `Content-Length` bytes.
class Inbox {
public:
  /// Waits for a message. Nothing at the end of the input.
  std::optional<std::string> receive();

  /// Whether `receive` would have to wait, also after this much silence.
  [[nodiscard]] bool is_idle(std::chrono::milliseconds silence = {});

private:
  /// False at the end of the input.
  bool read_more();
  /// Moves a message from `bytes_` to `next_`, if a whole one has arrived.
  bool has_message();

  std::string bytes_;
  std::optional<std::size_t> length_; ///< of the message whose header has been taken
  std::optional<std::string> next_;
};

/// Writes one message to standard output.
void send_message(std::string_view content);

} // namespace devsc::lsp
