#pragma once

#include "files/output_file.h"
#include "kernel/process_inspector.h"
#include "kernel/simulation.h"
#include "trace/curve_sampler.h"
#include "trace/destination.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

/// A component has its first state, or has made a transition. Its fields are at their offsets from it.
struct StateEvent {
  enum class Kind : std::uint8_t { Start, Internal, External, Confluent };

  Time time;
  std::uint64_t step; ///< of the run, from 1; 0 for start-up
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
  std::string_view sender_path; ///< of a received message; empty if it came from outside
  std::optional<Time> sent;     ///< of a received message that was delayed
};

/// A coupling with `after` has taken a message.
struct PostEvent {
  Time time;
  std::uint64_t step;
  std::string_view path; ///< of the destination
  const Destination& destination;
  const Posting& posting;
  const Component* sender; ///< null unless it is traced and has just emitted the message
};

/// A member of a family has been made or deleted.
struct MemberEvent {
  enum class Kind : std::uint8_t { Create, Delete };

  Time time;
  std::uint64_t step;
  Kind kind;
  std::string_view path;
  /// Those that are traced, and lie in no member within it. Once it is deleted, others may get their ids.
  std::span<Component* const> components;
};

/// One format of trace. It is told only about the components that are traced, in the order of the run.
class TraceWriter {
public:
  TraceWriter() = default;
  TraceWriter(const TraceWriter&) = delete;
  TraceWriter& operator=(const TraceWriter&) = delete;
  virtual ~TraceWriter() = default;

  /// Before any event but those of processes in s0, with the traced components that lie in no member. Not called if
  /// start-up fails.
  virtual void begin(const Simulation& /*simulation*/, std::span<Component* const> /*traced*/) {}
  virtual void state(const StateEvent& event) = 0;
  virtual void message(const MessageEvent& event) = 0;
  virtual void curve(const CurveRow& row) = 0;
  virtual void process(const ProcessRow& /*row*/) {}
  virtual void post(const PostEvent& /*event*/) {}
  /// The first states of a new member's components follow, but what their processes did in s0 has come before.
  virtual void member(const MemberEvent& event) = 0;
  /// The run is over at `time`; the simulation has its fault, if there was one.
  virtual void end(const Simulation& /*simulation*/, Time /*time*/) {}
  /// About what the file leaves out, if the reader cannot see that; else empty.
  virtual std::string warning() const { return ""; }
};

using TraceWriterMaker = std::unique_ptr<TraceWriter> (*)(const ProgramInfo& program, OutputFile& file);

/// By the file's extension. Throws BadInput if that names no format, or not the one that `strict_vcd` needs.
TraceWriterMaker trace_format_of(const std::string& path, bool strict_vcd);

} // namespace devs
