#pragma once

#include "system/interrupt.h"

#include <chrono>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace devsc::verify {

/// Ends a search that cannot go on. The message says why, for the user.
class Undecided : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// The same, where the cause is the size of the graph.
class Outgrown : public Undecided {
public:
  Outgrown(const std::string& cause, const char* remedy) : Undecided(cause), remedy(remedy) {}

  const char* remedy; ///< how to make room
};

/// What a search may use. It also shows the search's progress, if standard error is a terminal.
class Budget {
public:
  Budget(std::uint64_t max_vertices, std::uint64_t free_bytes, const devs::Interrupt& interrupt);
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;
  ~Budget();

  /// Notes a small piece of work. Throws Undecided after an interrupt, and Outgrown before memory runs out.
  void spend() {
    constexpr std::uint32_t work_between_looks = 64;
    if (++work_ % work_between_looks == 0)
      look_around();
  }

  bool is_interrupted() const { return interrupt_.requested(); }

  /// Throws Outgrown if they are too many.
  void count_vertices(std::uint64_t vertices, std::uint64_t unexplored);

private:
  using Clock = std::chrono::steady_clock;

  void look_around();

  const devs::Interrupt& interrupt_;
  std::uint64_t max_vertices_, free_bytes_;
  std::uint64_t vertices_ = 0, unexplored_ = 0;
  std::uint32_t work_ = 0;
  Clock::time_point began_ = Clock::now(), next_look_ = began_;
  bool shows_progress_ = false;
};

} // namespace devsc::verify
