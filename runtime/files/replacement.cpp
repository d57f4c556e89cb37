#include "files/replacement.h"

#include "base/bad_input.h"

#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <memory>
#include <sys/stat.h>

namespace devs {
namespace {

std::string file_behind(const std::string& path) {
  const std::unique_ptr<char, decltype(&std::free)> real(realpath(path.c_str(), nullptr), std::free);
  return real ? real.get() : path;
}

int create_draft(const std::string& draft, const std::string& target, const std::string& name) {
  struct stat old{};
  const bool exists = stat(target.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode))
    throw BadInput("cannot replace " + name + ", which is not an ordinary file");
  unlink(draft.c_str());
  const int number = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (number < 0)
    fail_to("write", name);
  if (exists)
    fchmod(number, old.st_mode & 0777U);
  return number;
}

} // namespace

Replacement::Replacement(const std::string& path)
    : name_(cited(path)), target_(file_behind(path)), draft_(target_ + ".part"),
      descriptor_(create_draft(draft_, target_, name_)) {}

Replacement::~Replacement() {
  if (!draft_.empty())
    unlink(draft_.c_str());
}

void Replacement::write(std::string_view bytes) {
  if (!descriptor_.write(bytes))
    fail_to("write", name_);
}

void Replacement::commit() {
  if (fsync(descriptor_.number()) != 0 || !descriptor_.close() || std::rename(draft_.c_str(), target_.c_str()) != 0)
    fail_to("write", name_);
  draft_.clear();
}

} // namespace devs
