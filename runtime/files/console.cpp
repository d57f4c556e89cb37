#include "files/console.h"

#include "base/descriptor.h"

#include <algorithm>
#include <string>

namespace devs {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view erase_line = "\r\x1b[K";

std::string rough_duration(double seconds) {
  const auto whole = [](double x) { return std::to_string(static_cast<long long>(std::min(x + 1, 1e9))); };
  if (seconds < 120)
    return whole(seconds) + " s";
  return seconds < 7200 ? whole(seconds / 60) + " min" : whole(seconds / 3600) + " h";
}

} // namespace

void Console::say(std::string_view lines) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  write_all(STDERR_FILENO, lines);
}

void Console::warn(std::string_view message) { say("warning: " + std::string(message) + "\n"); }

void Console::show_progress() {
  const std::scoped_lock lock(mutex_);
  wants_bar_ = isatty(STDERR_FILENO) != 0;
  began_ = Clock::now();
  next_drawing_ = began_ + 500ms;
}

void Console::hide_progress() {
  const std::scoped_lock lock(mutex_);
  wants_bar_ = false;
  erase_bar();
}

void Console::advance(double share) {
  const std::scoped_lock lock(mutex_);
  done_ = std::min(done_ + share, 1.0);
  if (!wants_bar_ || done_ <= 0 || Clock::now() < next_drawing_)
    return;
  next_drawing_ = Clock::now() + 100ms;
  constexpr std::size_t width = 30;
  std::string bar(static_cast<std::size_t>(done_ * width), '#');
  bar.resize(width, '.');
  const double spent = std::chrono::duration<double>(Clock::now() - began_).count();
  write_all(STDERR_FILENO, std::string(erase_line) + "[" + bar + "] " + std::to_string(static_cast<int>(done_ * 100)) +
                               "%, " + rough_duration(spent * (1 - done_) / done_) + " left");
  has_bar_ = true;
}

void Console::erase_bar() {
  if (std::exchange(has_bar_, false))
    write_all(STDERR_FILENO, erase_line);
}

} // namespace devs
