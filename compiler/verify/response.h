#pragma once

#include "verify/moves.h"

#include <optional>

namespace devsc::verify {

struct Response {
  Time least = infinity;
  Time most = infinity; ///< `infinity` if the answer can be put off without limit; `least` is then not sought
};

/// For a network that is legal and legitimate. Nothing if the request never occurs. Throws Undecided.
std::optional<Response> measure_response(System& system, const Question& question);

} // namespace devsc::verify
