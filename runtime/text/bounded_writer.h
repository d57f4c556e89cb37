#pragma once

#include "collections/descent.h"
#include "collections/value.h"
#include "devs/limits.h"

#include <string>
#include <utility>

namespace devs {

/// What the writers of one value's text share. Shared parts can make the text far larger than the value.
class BoundedWriter {
public:
  BoundedWriter(std::string& out, std::int64_t ticks_per_second)
      : out_(out), ticks_per_second_(ticks_per_second), start_(out.size()) {}

protected:
  /// Writes a collection in brackets, calling `write_entry` for each entry. Throws LimitReached.
  template <class WriteEntry>
  void entries(const TypeInfo& type, const Block* block, std::string_view separator, WriteEntry write_entry) {
    const Descent::Level level(descent_);
    out_ += '[';
    std::string_view before;
    for (const void* entry : ordered_entries(type, block)) {
      if (std::cmp_greater(out_.size() - start_, limits::collection_length))
        throw LimitReached("the text of a value would be longer than " + std::to_string(limits::collection_length) +
                           " bytes");
      out_ += std::exchange(before, separator);
      write_entry(entry);
    }
    out_ += ']';
  }

  std::string& out_;
  std::int64_t ticks_per_second_;

private:
  std::size_t start_;
  Descent descent_;
};

} // namespace devs
