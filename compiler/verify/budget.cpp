#include "verify/budget.h"

#include "system/memory_cap.h"

#include <cstdio>
#include <fmt/core.h>
#include <unistd.h>

namespace devsc::verify {
namespace {

constexpr std::uint64_t kilobyte = 1024;
constexpr const char* erase_line = "\r\x1b[K";

} // namespace

Budget::Budget(std::uint64_t max_vertices, std::uint64_t free_bytes, const devs::Interrupt& interrupt)
    : interrupt_(interrupt), max_vertices_(max_vertices), free_bytes_(free_bytes) {}

Budget::~Budget() {
  if (shows_progress_)
    std::fputs(erase_line, stderr);
}

void Budget::count_vertices(std::uint64_t vertices, std::uint64_t unexplored) {
  vertices_ = vertices;
  unexplored_ = unexplored;
  if (vertices > max_vertices_)
    throw Outgrown(fmt::format("the graph has more than {} vertices (--max-vertices)", max_vertices_),
                   "Raise the limit");
}

void Budget::look_around() {
  using namespace std::chrono_literals;
  if (interrupt_.requested())
    throw Undecided(fmt::format("interrupted after {} vertices", vertices_));
  const Clock::time_point now = Clock::now();
  if (now < next_look_)
    return;
  next_look_ = now + 50ms;
  const std::uint64_t bytes = devs::resident_memory(), megabytes = bytes / kilobyte / kilobyte;
  if (bytes > free_bytes_ / 2) // a table that grows is held twice for a moment
    throw Outgrown(fmt::format("{} vertices take {} MB, half of the memory that was free", vertices_, megabytes),
                   "Use a machine with more memory");
  if (now - began_ < 1s || isatty(STDERR_FILENO) == 0)
    return;
  shows_progress_ = true;
  fmt::print(stderr, "{}{} vertices, {} to explore, {} MB, {} s", erase_line, vertices_, unexplored_, megabytes,
             (now - began_) / 1s);
}

} // namespace devsc::verify
