#pragma once

#include "segment/column_choices.h"

#include <map>
#include <string>

namespace devs {

/// The files of a run, and how they are read.
class Sources : public Conventions {
public:
  /// A pipe's bytes are kept, in case the calendar needs them read again.
  LineReader open(const std::string& path, const Interrupt& interrupt) {
    return LineReader(path, &interrupt, &piped_[path]);
  }

  /// Calls `read`, which reads every input, and once more if it had to guess at dates.
  template <class Read>
  void read_until_sure(Read read) {
    read();
    const bool has_guessed = calendar.has_guessed();
    calendar.settle();
    if (has_guessed)
      read();
    piped_.clear();
  }

private:
  std::map<std::string, std::string> piped_;
};

} // namespace devs
