#pragma once

// What one rank tells another about a run.

#include "experiment/run.h"

#include <exception>
#include <string>
#include <string_view>

namespace devs {

std::string encode_result(const RunResult& result);
/// For a run that could not be done at all, in this rank.
std::string encode_failure(const std::exception_ptr& failure, unsigned rank);

/// Throws BadInput for a failure, and std::bad_alloc for a lack of memory.
RunResult decode_result(std::string_view bytes);

} // namespace devs
