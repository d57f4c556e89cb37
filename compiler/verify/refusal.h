#pragma once

#include "source/span.h"

#include <optional>
#include <string>

namespace devsc::verify {

/// Is thrown when a run does something that puts its model outside the class.
struct Refusal {
  std::string what; ///< completes "a model that ... cannot be verified"
  std::string help;
  std::optional<source::Span> span;
  std::string path; ///< of the component, if one was running
};

} // namespace devsc::verify
