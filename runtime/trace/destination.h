#pragma once

#include "kernel/simulation.h"

#include <string>

namespace devs {

/// Where a delayed message is bound, and what it carries.
struct Destination {
  Destination(const Simulation& simulation, const Posting& posting);

  /// Nothing for a signal and for `delete`; for `new`, the arguments as a struct.
  void append_value(std::string& out, std::int64_t ticks_per_second) const;
  void append_json(std::string& out, std::int64_t ticks_per_second) const;

  std::string path; ///< may be of a coupled component, or of a member that does not exist
  std::string port; ///< or `(new)` or `(delete)`

private:
  const void* contents_;
  Slice<FieldInfo> carried_; ///< the fields of the contents that are no part of the address
  bool is_birth_;
};

} // namespace devs
