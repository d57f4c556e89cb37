#pragma once

namespace devs {

/// The number of cores that this process may use.
unsigned available_cores();

} // namespace devs
