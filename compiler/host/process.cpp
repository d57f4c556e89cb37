#include "host/process.h"

#include "base/descriptor.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

namespace devsc::host {
namespace {

std::vector<char*> as_argv(const std::vector<std::string>& arguments) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (const auto& argument : arguments)
    argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);
  return argv;
}

struct Pipe {
  devs::Descriptor reader, writer;
};

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw Failure("cannot make a pipe", errno);
  return {devs::Descriptor(ends[0]), devs::Descriptor(ends[1])};
}

pid_t start(const Process& process, const Pipe& output, const Pipe& errors) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output.writer.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.writer.number(), STDERR_FILENO);
  if (!process.folder.empty())
    posix_spawn_file_actions_addchdir_np(&actions, process.folder.c_str());
  const auto argv = as_argv(process.arguments);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw Failure("cannot run " + process.arguments[0], error);
  return child;
}

/// Appends what is ready, and stops watching a stream that has ended.
void drain(pollfd& stream, std::string& text) {
  if (stream.revents == 0)
    return;
  std::array<char, 1 << 16> block;
  const auto count = read(stream.fd, block.data(), block.size());
  if (count > 0)
    text.append(block.data(), static_cast<std::size_t>(count));
  else
    stream.fd = -1;
}

Outcome capture(const Pipe& output, const Pipe& errors, std::chrono::seconds time_limit) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + time_limit;
  std::array<pollfd, 2> streams{{{output.reader.number(), POLLIN, 0}, {errors.reader.number(), POLLIN, 0}}};
  Outcome outcome;
  while (outcome.end == Outcome::End::Exited && (streams[0].fd >= 0 || streams[1].fd >= 0)) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    if (left <= 0) {
      outcome.end = Outcome::End::OutOfTime;
    } else if (poll(streams.data(), streams.size(), static_cast<int>(left)) > 0) {
      drain(streams[0], outcome.output);
      drain(streams[1], outcome.errors);
      if (outcome.output.size() + outcome.errors.size() > max_captured_bytes)
        outcome.end = Outcome::End::TooMuchOutput;
    }
  }
  return outcome;
}

} // namespace

Outcome run(const Process& process) {
  Pipe output = open_pipe();
  Pipe errors = open_pipe();
  const pid_t child = start(process, output, errors);
  output.writer.close();
  errors.writer.close();

  Outcome outcome = capture(output, errors, process.time_limit);
  if (outcome.end != Outcome::End::Exited)
    kill(child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);
  if (outcome.end == Outcome::End::Exited && WIFSIGNALED(status))
    outcome.end = Outcome::End::Signalled;
  outcome.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  return outcome;
}

void become(std::string_view image, const std::vector<std::string>& arguments) {
  const devs::Descriptor file(memfd_create("simulator", MFD_CLOEXEC));
  std::fflush(nullptr);
  if (file.is_open() && file.write(image))
    fexecve(file.number(), as_argv(arguments).data(), environ);
  throw Failure("cannot start the simulator", errno);
}

} // namespace devsc::host
