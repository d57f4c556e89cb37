#pragma once

// What one rank tells another about a run. All ranks run the same program, so plain data goes as it lies in memory.

#include "experiment/run.h"

#include <string>
#include <string_view>

namespace devs {

std::string encode_result(const RunResult& result);
/// For a run that could not be done at all.
std::string encode_failure(std::string_view message);
std::string encode_lack_of_memory();

/// Throws BadInput for a failure, and std::bad_alloc for a lack of memory.
RunResult decode_result(std::string_view bytes);

} // namespace devs
