#include "tasks/tasks.h"

#include "io/cores.h"
#include "io/deep_thread.h"
#include "io/error.h"

#include <algorithm>
#include <atomic>
#include <list>
#include <vector>

namespace devsc::tasks {

void run_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  constexpr std::size_t most_threads = 4; // a compile is seldom alone on a large machine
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
    while (helpers.size() + 1 < std::min({count, most_threads, std::size_t{devs::available_cores()}}))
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
