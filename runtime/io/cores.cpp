#include "io/cores.h"

#include <sched.h>
#include <thread>

namespace devs {

unsigned available_cores() {
  cpu_set_t cores;
  // The call fails on a machine with more cores than the set holds.
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : std::thread::hardware_concurrency();
}

} // namespace devs
