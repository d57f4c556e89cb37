#pragma once

// What the rest of the runtime can learn about the processes of a component. processes/ has the answers.

#include "devs/process_info.h"
#include "kernel/fault.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace devs {

class Simulation;

/// The parameters of a process, and where their values are.
struct ProcessArguments {
  Slice<FieldInfo> fields{};
  const void* frame = nullptr;
};

/// A process has been started, goes on, is suspended or has ended.
struct ProcessEvent {
  enum class Kind : std::uint8_t { Begin, Run, Wait, End };

  Kind kind;
  Time time;
  const Component& component;
  std::string path;
  const char* name;
  std::size_t row;            ///< no other process of the component that is under way has the same
  ProcessArguments arguments; ///< as it begins
  std::string detail;         ///< the text of those, or what it waits for
  const Site* site;           ///< null at its end
  std::optional<Time> due;    ///< of a `wait d`
};

struct Units {
  std::int64_t resource, amount;
};

/// What a process holds, and all that its pending request names.
struct Claims {
  std::vector<Units> held, wanted;
};

struct ResourceCounts {
  static constexpr std::array<const char*, 3> names{"capacity", "busy", "waiting"};

  std::string resource;
  std::array<std::int64_t, names.size()> counts{};
  bool has_changed = true; ///< since they were last read
};

/// What is said of the requests that are pending when a run ends.
struct RequestWarnings {
  enum Kind : std::uint8_t { Deadlock, NeverGranted, Overdue, KindCount };

  struct Warning {
    std::string text;             ///< about the first component that has it: some lines, the last not ended
    std::string position;         ///< of that component, in a split run
    std::uint64_t components = 0; ///< that have it
  };

  /// Empty if there is none of this kind.
  std::string text(std::size_t kind) const {
    const std::uint64_t count = of_kinds[kind].components;
    return of_kinds[kind].text + (count <= 1 ? ""
                                             : "\n  and likewise in " + std::to_string(count - 1) +
                                                   (count == 2 ? " other component" : " other components"));
  }

  std::array<Warning, KindCount> of_kinds;
};

class ProcessInspector {
public:
  struct RunEnd {
    Time time;
    bool is_final;    ///< nothing is scheduled, and no input is to come
    bool is_measured; ///< statistics have been gathered
  };

  /// The lines of a fault's report that are about the component's processes.
  virtual std::string explain(const ProgramInfo& program, const Component& component, Fault::Kind kind) const = 0;
  /// Brings `resources` up to date. It is empty the first time.
  virtual void read_resources(const ProgramInfo& program, const Component& component,
                              std::vector<ResourceCounts>& resources) const = 0;
  /// While listeners are told of the event.
  virtual Claims claims(const ProgramInfo& program, const ProcessEvent& event) const = 0;
  virtual RequestWarnings warnings(const Simulation& simulation, RunEnd end) const = 0;

protected:
  ~ProcessInspector() = default;
};

/// Null if the model has no processes or resources.
inline const ProcessInspector* inspector_of(const ModelInfo& model) {
  return model.processes ? model.processes->inspector() : nullptr;
}

/// Null if no model has.
inline const ProcessInspector* inspector_of(const ProgramInfo& program) {
  for (const ModelInfo& model : program.models)
    if (model.processes)
      return inspector_of(model);
  return nullptr;
}

} // namespace devs
