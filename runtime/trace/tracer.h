#pragma once

#include "trace/trace_writer.h"

#include <map>
#include <string>
#include <vector>

namespace devs {

/// Turns what a simulation does into the events of a trace file.
class Tracer : public Listener {
public:
  /// With no patterns, every component is traced.
  Tracer(const ProgramInfo& program, const std::string& path, TraceWriterMaker make_writer,
         std::vector<std::string> patterns);

  Interests interests() const override { return {.messages = true, .transitions = true, .processes = true}; }

  /// Throws BadInput if a pattern covers no component.
  void started(Simulation& simulation) override;
  void emitted(const Component& sender, const Message& message) override;
  void delivered(const Component* sender, const Component& receiver, const Message& message) override;
  void process_changed(const ProcessEvent& event) override;
  void transitioned(const Component& component, Transition kind, bool rescheduled) override;

  void finish(const Simulation& simulation, Time end);

private:
  /// What is remembered of a component with processes.
  struct Processes {
    std::map<std::string_view, std::uint64_t> started; ///< how many, by name
    std::vector<std::uint64_t> numbers;                ///< by row: which of its name the process is
    std::vector<ResourceCounts> resources;
  };

  bool covers(const std::string& path) const;
  std::vector<std::uint32_t> choose_components();
  void write_state(const Component& component, StateEvent::Kind kind, bool rescheduled);
  void write_curve(const CurvePoint& point);
  const std::string& path_of(const Component& component);
  /// The one under way, which is not counted yet.
  std::uint64_t step() const { return simulation_->counts().steps + 1; }

  OutputFile file_;
  std::unique_ptr<TraceWriter> writer_;
  std::vector<std::string> patterns_;
  const Simulation* simulation_ = nullptr;
  std::vector<bool> is_traced_;
  std::vector<std::string> paths_;               ///< by component, made when first needed
  std::map<std::uint32_t, Processes> processes_; ///< by component
  CurveSampler curves_{[this](const CurvePoint& point) { write_curve(point); }};
};

} // namespace devs
