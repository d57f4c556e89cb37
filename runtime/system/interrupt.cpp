#include "system/interrupt.h"

#include "base/bad_input.h"
#include "system/deep_thread.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>

namespace devs {
namespace {

constexpr int milliseconds_between_beats = 20;

enum class Event : std::uint8_t { Done, Signal, Timeout };

/// Keeps the pulse beating until the work is done, a signal is pending, or so many beats have passed.
Event await(Interrupt& interrupt, int done, int signals, std::int64_t beats) {
  std::array<pollfd, 2> watched{{{.fd = done, .events = POLLIN}, {.fd = signals, .events = POLLIN}}};
  for (; beats > 0; --beats) {
    if (poll(watched.data(), watched.size(), milliseconds_between_beats) > 0)
      return watched[0].revents != 0 ? Event::Done : Event::Signal;
    interrupt.beat();
  }
  return Event::Timeout;
}

/// As `nohup` leaves SIGHUP.
bool is_ignored(int signal) {
  struct sigaction action{};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

/// 0 if none is pending.
int take_signal(const Descriptor& signals) {
  signalfd_siginfo info{};
  return read(signals.number(), &info, sizeof info) > 0 ? static_cast<int>(info.ssi_signo) : 0;
}

} // namespace

Interrupt::Interrupt() : event_(eventfd(0, EFD_CLOEXEC)) {
  if (!event_.is_open())
    fail_to("make", "an event descriptor");
}

void Interrupt::request() {
  requested_ = true;
  beat();
  eventfd_write(event_.number(), 1);
}

bool wait_until_readable(int descriptor, std::chrono::steady_clock::time_point deadline, const Interrupt* interrupt) {
  using Clock = std::chrono::steady_clock;
  std::array<pollfd, 2> watched{
      {{.fd = descriptor, .events = POLLIN}, {.fd = interrupt ? interrupt->descriptor() : -1, .events = POLLIN}}};
  int ready = 0;
  do {
    const std::int64_t left = std::max<std::int64_t>(std::chrono::nanoseconds(deadline - Clock::now()).count(), 0);
    const timespec timeout{.tv_sec = left / std::nano::den, .tv_nsec = left % std::nano::den};
    ready = ppoll(watched.data(), watched.size(), &timeout, nullptr);
  } while (ready < 0 && errno == EINTR);
  if (watched[1].revents != 0)
    throw Interrupt::Raised();
  return ready != 0;
}

int run_interruptibly(const std::function<int(const Interrupt&)>& work) {
  sigset_t endings;
  sigemptyset(&endings);
  sigaddset(&endings, SIGINT);
  sigaddset(&endings, SIGTERM);
  if (!is_ignored(SIGHUP))
    sigaddset(&endings, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);
  const Descriptor signals(signalfd(-1, &endings, SFD_CLOEXEC | SFD_NONBLOCK));
  if (!signals.is_open())
    fail_to("watch for", "signals");

  Interrupt interrupt, done;
  int status = 0;
  DeepThread thread([&] { status = work(interrupt); }, [&] { done.request(); });
  if (await(interrupt, done.descriptor(), signals.number(), INT64_MAX) == Event::Done) {
    thread.join();
    return status;
  }

  const int signalled = 128 + take_signal(signals);
  interrupt.request();
  constexpr int echo_beats = 300 / milliseconds_between_beats, grace_beats = 10'000 / milliseconds_between_beats;
  // A signal sent to a process and then to its group comes twice, but is one request.
  if (await(interrupt, done.descriptor(), -1, echo_beats) != Event::Done) {
    take_signal(signals);
    const std::int64_t beats = interrupt.has_long_ending() ? INT64_MAX : grace_beats;
    if (await(interrupt, done.descriptor(), signals.number(), beats) != Event::Done)
      _exit(signalled);
  }
  thread.join();
  return signalled;
}

} // namespace devs
