#include "io/output_file.h"

#include "io/error.h"

#include <fcntl.h>

namespace devs {

OutputFile::OutputFile(const std::string& path)
    : name_(path == "-" ? "standard output" : path),
      descriptor_(path == "-" ? dup(STDOUT_FILENO)
                              : open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)) {
  if (!descriptor_.is_open())
    fail_to("write", name_);
}

OutputFile::~OutputFile() { descriptor_.write(buffer_); }

void OutputFile::flush() {
  const bool written = descriptor_.write(buffer_);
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
