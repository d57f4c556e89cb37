#pragma once

#include "lower/processes/starts.h"

namespace devsc::lower {

/// Something besides the conditions that must hear of changes: to `members`, and to whatever the `functions` read.
struct Reader {
  std::set<std::uint32_t> members;
  std::vector<ir::FunctionId> functions;
  ir::FunctionId notice{}; ///< is called before each
};

/// Gives the scheduler the conditions that processes wait for, and has whatever changes something that one reads tell
/// it so. Gives the number of channels that are not addressed.
std::int64_t lower_conditions(Host& host, const Machines& all, const Usage& usage, const Reader& other);

} // namespace devsc::lower
