#include "trace/spool.h"

#include "base/bad_input.h"

#include <cerrno>
#include <system_error>

namespace devs {
namespace {

constexpr std::size_t spool_piece = 64 << 10;

void require_of_spool(bool has_worked) {
  if (!has_worked)
    throw BadInput("--trace: cannot use a temporary file in /tmp: " + std::generic_category().message(errno));
}

} // namespace

Spool::Spool() : file_(std::tmpfile(), std::fclose) { require_of_spool(file_ != nullptr); }

void Spool::appended() {
  if (buffer_.size() < spool_piece)
    return;
  require_of_spool(std::fwrite(buffer_.data(), buffer_.size(), 1, file_.get()) == 1);
  buffer_.clear();
}

void Spool::copy_to(OutputFile& output) {
  require_of_spool(std::fseek(file_.get(), 0, SEEK_SET) == 0);
  std::string piece(spool_piece, '\0');
  while (std::feof(file_.get()) == 0) {
    output.buffer().append(piece, 0, std::fread(piece.data(), 1, piece.size(), file_.get()));
    require_of_spool(std::ferror(file_.get()) == 0);
    output.appended();
  }
  output.buffer() += buffer_;
}

} // namespace devs
