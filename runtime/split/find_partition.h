#pragma once

#include "experiment/plan.h"
#include "kernel/partition.h"

#include <cstdint>
#include <string>
#include <variant>

namespace devs {

/// Divides the network of a plan's single run into at most so many parts, or says why it should stay whole. Every rank
/// finds the same.
std::variant<Partition, std::string> find_partition(const Plan& plan, std::uint32_t most_parts);

} // namespace devs
