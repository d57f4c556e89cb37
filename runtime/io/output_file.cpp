#include "io/output_file.h"

#include "io/error.h"

#include <cerrno>
#include <fcntl.h>
#include <poll.h>

namespace devs {

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) { // a parent may hand over a non-blocking pipe
      pollfd room{.fd = descriptor, .events = POLLOUT};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

OutputFile::OutputFile(const std::string& path)
    : name_(path == "-" ? "standard output" : path),
      descriptor_(path == "-" ? dup(STDOUT_FILENO)
                              : open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)) {
  if (descriptor_.number() < 0)
    fail_to("write", name_);
}

OutputFile::~OutputFile() { write_all(descriptor_.number(), buffer_); }

void OutputFile::flush() {
  const bool written = write_all(descriptor_.number(), buffer_);
  buffer_.clear();
  if (!written)
    fail_to("write", name_);
}

void OutputFile::close() {
  flush();
  if (!descriptor_.close())
    fail_to("write", name_);
}

bool OutputFile::is_terminal() const { return isatty(descriptor_.number()) != 0; }

} // namespace devs
