#pragma once

#include <stdexcept>
#include <string>
#include <system_error>

/// What the compiler needs of the operating system. The phases themselves do no I/O.
namespace devsc::host {

/// Bad usage, or a file that cannot be read or written. The message is for the user.
class Failure : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;

  /// `attempt: reason`, for a value of errno.
  Failure(const std::string& attempt, int error)
      : std::runtime_error(attempt + ": " + std::generic_category().message(error)) {}
};

} // namespace devsc::host
