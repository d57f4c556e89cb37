#pragma once

#include "host/files.h"

#include <span>
#include <string>

namespace devsc::driver {

/// Rules for Make or Ninja, which say that `target` is made from `inputs`. The first input is the model. Each of the
/// others gets an empty rule, so that Make goes on when one has been deleted. Both tools tell files by their spelling,
/// so the paths are written as they are given. Throws host::Failure if one holds a line end.
std::string dependency_rules(const host::Path& target, std::span<const host::Path> inputs);

} // namespace devsc::driver
