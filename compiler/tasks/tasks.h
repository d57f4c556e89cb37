#pragma once

#include <cstddef>
#include <functional>

namespace devsc::tasks {

/// Calls `task(i)` once for each i below `count`, on several cores if there are any, and returns when all have ended.
/// If some throw, it throws what the one with the least i did.
void run_each(std::size_t count, const std::function<void(std::size_t)>& task);

} // namespace devsc::tasks
