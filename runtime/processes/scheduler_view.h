#pragma once

#include "kernel/process_inspector.h"
#include "processes/table.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

/// As in stdlib/detail/scheduler/rows.devs, where each table is explained.
enum class Activity : std::uint8_t { Ended, Ready, Running, Waiting, Asking, Watching, Receiving, Joining };

/// What a request asks for: all of some, and one of the alternatives if it has any.
struct Needs {
  std::vector<Units> required, alternatives;

  std::vector<Units> all() const;
};

/// Reads the scheduler of one component, for as long as that does not change. A process is its row in `processes`.
class SchedulerView {
public:
  SchedulerView(const ProgramInfo& program, const Component& component);

  std::int64_t integer(std::string_view field) const;
  Table table(std::string_view field) const;

  Activity activity(std::int64_t process) const { return activities_[activity_[process]]; }
  const PointInfo& point(std::int64_t process) const { return info.points[point_[process] - 1]; }
  const ProcessKindInfo& kind(std::int64_t process) const { return info.kinds[point(process).kind]; }
  ProcessArguments arguments(std::int64_t process) const;
  /// What it holds, with one entry for each resource.
  std::vector<Units> holdings(std::int64_t process) const;
  Needs needs(std::int64_t queue) const;
  std::string resource_name(std::int64_t resource) const;

  const Component& component;
  const ModelInfo& model;
  const ProcessesInfo& info;
  const std::int64_t ticks_per_second;
  const Table processes;

private:
  Table::Column activity_, point_;
  std::vector<Activity> activities_; ///< by variant
};

} // namespace devs
