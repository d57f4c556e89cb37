#include "files/output_file.h"

#include "base/bad_input.h"

#include <fcntl.h>
#include <new>
#include <sys/stat.h>

namespace devs {

OutputFile::OutputFile(const std::string& path)
    : name_(path == "-" ? "standard output" : path),
      descriptor_(path == "-" ? dup(STDOUT_FILENO)
                              : open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)) {
  if (!descriptor_.is_open())
    fail_to("write", name_);
  struct stat status{};
  takes_drafts_ = path != "-" && fstat(descriptor_.number(), &status) == 0 && S_ISREG(status.st_mode);
}

OutputFile::~OutputFile() {
  try {
    write_out();
  } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the file stays as it was last flushed
  }
}

void OutputFile::add_draft(std::uint64_t number, std::string text) {
  drafts_.emplace(number, std::move(text));
  has_new_drafts_ = true;
}

bool OutputFile::settle_draft(std::uint64_t number) {
  const auto draft = drafts_.extract(number);
  if (draft)
    buffer_ += draft.mapped();
  return !draft.empty();
}

bool OutputFile::write_out() {
  if (!std::exchange(has_new_drafts_, false) && buffer_.empty())
    return true;
  // In one write, as the new text alone would end in the middle of an old draft.
  std::string text = std::exchange(buffer_, {});
  const std::ptrdiff_t settled = std::ssize(text);
  for (const auto& [number, draft] : drafts_)
    text += draft;
  const bool written = descriptor_.write(text) &&
                       (drafts_.empty() || lseek(descriptor_.number(), settled - std::ssize(text), SEEK_CUR) >= 0);
  text.clear();
  buffer_ = std::move(text); // for its capacity
  return written;
}

void OutputFile::flush() {
  if (!write_out())
    fail_to("write", name_);
}

void OutputFile::close() {
  flush();
  if (!descriptor_.close())
    fail_to("write", name_);
}

bool OutputFile::is_terminal() const { return isatty(descriptor_.number()) != 0; }

} // namespace devs
