#pragma once

#include "segment/column_choices.h"

#include <map>
#include <string>
#include <sys/stat.h>

namespace devs {

/// The files of a run, and how they are read.
class Sources : public Conventions {
public:
  /// A pipe's bytes are kept, in case the calendar needs them read again.
  LineReader open(const std::string& path, const Interrupt& interrupt) {
    struct stat status{};
    if (path == "-" || stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) // a copy is whole only at its end
      calendar.allow_fresh_starts(false);
    return LineReader(path, &interrupt, &piped_[path]);
  }

  /// Calls `read`, which reads every input, and once more if it had to guess at dates.
  template <class Read>
  void read_until_sure(Read read) {
    calendar.allow_fresh_starts(true);
    while (!reaches_end(read)) {
    }
    const bool has_guessed = calendar.has_guessed();
    calendar.settle();
    if (has_guessed)
      read();
    piped_.clear();
  }

private:
  template <class Read>
  static bool reaches_end(Read& read) {
    try {
      read();
      return true;
    } catch (const Calendar::FreshStart&) {
      return false;
    }
  }

  std::map<std::string, std::string> piped_;
};

} // namespace devs
