#include "driver/commands.h"
#include "driver/output.h"
#include "host/failure.h"
#include "host/thread.h"

#include <csignal>

int main(int argc, char** argv) {
  auto status = devsc::driver::ExitStatus::BadUsage;
  try {
    const devsc::host::DeepThread thread([&] { status = devsc::driver::run_devsc({argv + 1, argv + argc}); });
    // Signals go to the working thread, so that a command can take them itself.
    sigset_t signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  } catch (const devsc::host::Failure& failure) {
    devsc::driver::print_error(failure.what());
  }
  return static_cast<int>(status);
}
