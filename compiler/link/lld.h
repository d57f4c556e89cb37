#pragma once

#include <string>
#include <vector>

namespace devsc::link {

/// Runs the ELF linker in this process, and says whether it succeeded.
bool run_lld(const std::vector<std::string>& arguments, std::string& log);

} // namespace devsc::link
