#include "tasks/tasks.h"

#include "base/bad_input.h"
#include "system/cores.h"
#include "system/deep_thread.h"

#include <algorithm>
#include <atomic>
#include <list>
#include <sys/resource.h>
#include <vector>

namespace devsc::tasks {
namespace {

bool is_limited(int resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.rlim_cur != RLIM_INFINITY;
}

unsigned most_threads() {
  constexpr unsigned enough = 4; // a compile is seldom alone on a large machine
  // Tasks need less memory in turn than at once, and RLIMIT_AS also counts each thread's whole stack, used or not.
  return is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA) ? 1 : std::min(enough, devs::available_cores());
}

} // namespace

void run_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = 0; (index = next++) < count;) {
      try {
        task(index);
      } catch (...) {
        failures[index] = std::current_exception();
      }
    }
  };
  std::list<devs::DeepThread> helpers;
  try {
    while (helpers.size() + 1 < std::min<std::size_t>(count, most_threads()))
      helpers.emplace_back(work);
  } catch (const devs::BadInput&) { // NOLINT(bugprone-empty-catch): fewer threads give the same results
  }
  work();
  helpers.clear();
  for (const std::exception_ptr& failure : failures)
    if (failure)
      std::rethrow_exception(failure);
}

} // namespace devsc::tasks
