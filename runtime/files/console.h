#pragma once

#include <chrono>
#include <mutex>
#include <string_view>

namespace devs {

/// Standard error, shared by threads: messages, and on a terminal a progress bar below them.
class Console {
public:
  Console() = default;
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { hide_progress(); }

  /// Whole lines, with their ends.
  void say(std::string_view lines);
  void warn(std::string_view message);

  /// The bar appears only once the work has taken a while.
  void show_progress();
  void hide_progress();
  /// Another `share` of the whole, which is 1, is done.
  void advance(double share);

private:
  using Clock = std::chrono::steady_clock;

  void erase_bar();

  std::mutex mutex_;
  bool wants_bar_ = false, has_bar_ = false;
  double done_ = 0;
  Clock::time_point began_, next_drawing_;
};

} // namespace devs
