#pragma once

#include "files/output_file.h"
#include "kernel/process_inspector.h"
#include "kernel/simulation.h"
#include "trace/curve_sampler.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

/// A component has its first state, or has made a transition. Its fields are at their offsets from it.
struct StateEvent {
  enum class Kind : std::uint8_t { Start, Internal, External, Confluent };

  Time time;
  std::uint64_t step; ///< of the run, from 1; 0 for `Start`
  Kind kind;
  const Component& component;
  std::string_view path;
  bool rescheduled; ///< false if it left through `keep`
  Time due;
  std::span<const ResourceCounts> resources;
};

/// A process event, as a trace shows it.
struct ProcessRow {
  Time time;
  std::uint64_t step; ///< 0 during s0
  ProcessEvent::Kind kind;
  std::string_view path;
  std::string process; ///< `visit#3` is the third `visit` that its component has started
  std::string place;   ///< `file:line`; empty at its end
  const ProcessEvent& source;
};

/// A point of a curve, as a trace shows it.
struct CurveRow {
  enum class Kind : std::uint8_t { Point };

  Time time;
  std::uint64_t step; ///< that of the transition which follows at the same time, or else no later than the next
  std::string_view path;
  const CurvePoint& point;
  Kind kind = Kind::Point;
};

std::string_view event_name(ProcessEvent::Kind kind);

/// The names of the counts of a component's resources, in order: `beds.capacity`, `beds.busy`, and so on.
std::vector<std::string> resource_quantities(const Simulation& simulation, const Component& component);

/// A component has emitted or received a message.
struct MessageEvent {
  enum class Kind : std::uint8_t { Emit, Receive };

  Time time;
  std::uint64_t step;
  Kind kind;
  const Component& component;
  std::string_view path;
  const PortInfo& port;
  const Message& message;
  const Component* sender;      ///< of a received message; null if it came from outside
  std::string_view sender_path; ///< empty without a sender
};

/// One format of trace. It is told only about the components that are traced, in the order of the run.
class TraceWriter {
public:
  TraceWriter() = default;
  TraceWriter(const TraceWriter&) = delete;
  TraceWriter& operator=(const TraceWriter&) = delete;
  virtual ~TraceWriter() = default;

  /// Before any event but those of processes in s0, with the ids of the traced components. Not called if start-up
  /// fails.
  virtual void begin(const Simulation& /*simulation*/, std::span<const std::uint32_t> /*traced*/) {}
  virtual void state(const StateEvent& event) = 0;
  virtual void message(const MessageEvent& event) = 0;
  virtual void curve(const CurveRow& row) = 0;
  virtual void process(const ProcessRow& /*row*/) {}
  /// The run is over at `time`; the simulation has its fault, if there was one.
  virtual void end(const Simulation& /*simulation*/, Time /*time*/) {}
};

using TraceWriterMaker = std::unique_ptr<TraceWriter> (*)(const ProgramInfo& program, OutputFile& file);

/// By the file's extension. Throws BadInput if that names no format, or not the one that `strict_vcd` needs.
TraceWriterMaker trace_format_of(const std::string& path, bool strict_vcd);

} // namespace devs
