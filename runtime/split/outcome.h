#pragma once

// How the results of the parts of a split run become one.

#include "experiment/run.h"
#include "kernel/partition.h"

#include <exception>
#include <optional>
#include <span>
#include <string>

namespace devs {

/// A rank's *report* is one of these for each of its parts, or else a failure.
void put_part_report(std::string& report, const RunResult& result, const std::optional<Fault>& fault,
                     std::uint64_t letters_sent_away);
std::string report_of_failure(const std::exception_ptr& failure, unsigned rank);

struct Merged {
  RunResult result;
  std::optional<std::string> fault_stamp; ///< of the first fault
  std::uint64_t letters_sent_away = 0;
};

/// Throws what a rank has reported as a failure.
Merged merge_reports(std::span<const std::string> reports, std::int64_t ticks_per_second);

std::string summary_of_split(const Partition& partition, std::uint64_t windows, const Merged& merged,
                             std::int64_t ticks_per_second);

} // namespace devs
