#pragma once

#include "files/output_file.h"
#include "kernel/simulation.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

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
};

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

  /// Before any event, with the ids of the traced components. Not called if start-up fails.
  virtual void begin(const Simulation& /*simulation*/, std::span<const std::uint32_t> /*traced*/) {}
  virtual void state(const StateEvent& event) = 0;
  virtual void message(const MessageEvent& event) = 0;
  /// The run is over at `time`; the simulation has its fault, if there was one.
  virtual void end(const Simulation& /*simulation*/, Time /*time*/) {}
};

using TraceWriterMaker = std::unique_ptr<TraceWriter> (*)(const ProgramInfo& program, OutputFile& file);

/// By the file's extension. Throws BadInput if that names no format, or not the one that `strict_vcd` needs.
TraceWriterMaker trace_format_of(const std::string& path, bool strict_vcd);

} // namespace devs
