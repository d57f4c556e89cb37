#include "driver/commands.h"
#include "driver/output.h"
#include "host/failure.h"

#include <csignal>
#include <pthread.h>

namespace {

using devsc::driver::ExitStatus;

/// The phases recurse over programs as deep as their limits allow. Only the pages that they touch cost memory.
constexpr std::size_t stack_bytes = 256 * devsc::host::megabyte;

struct Job {
  std::vector<std::string> arguments;
  ExitStatus status = ExitStatus::InternalError;
};

void* work(void* pointer) {
  auto& job = *static_cast<Job*>(pointer);
  job.status = devsc::driver::run_devsc(std::move(job.arguments));
  return nullptr;
}

} // namespace

int main(int argc, char** argv) {
  Job job{.arguments = {argv + 1, argv + argc}};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_t thread{};
  if (const int error = pthread_create(&thread, &attributes, work, &job)) {
    devsc::driver::print_error(devsc::host::Failure("cannot start a thread", error).what());
    return static_cast<int>(ExitStatus::BadUsage);
  }
  // Signals go to the working thread, so that a command can take them itself.
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  pthread_join(thread, nullptr);
  return static_cast<int>(job.status);
}
