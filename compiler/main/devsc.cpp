#include "base/bad_input.h"
#include "driver/commands.h"
#include "driver/output.h"
#include "system/deep_thread.h"

#include <csignal>
#include <malloc.h>

int main(int argc, char** argv) {
  // LLVM and Z3 churn through small blocks. Growing the heap in large steps, with no fast bins to tidy, saves a tenth.
  mallopt(M_TOP_PAD, 16 << 20);
  mallopt(M_MXFAST, 0);

  // A write past `ulimit -f` then fails as on a full disk, with a message.
  std::signal(SIGXFSZ, SIG_IGN);

  auto status = devsc::driver::ExitStatus::BadUsage;
  try {
    // The phases recurse over programs as deep as their limits allow.
    devs::DeepThread thread([&] { status = devsc::driver::run_devsc({argv + 1, argv + argc}); });
    // Signals go to the working thread, so that a command can take them itself.
    sigset_t signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    thread.join();
  } catch (const devs::BadInput& failure) {
    devsc::driver::print_error(failure.what());
  }
  return static_cast<int>(status);
}
