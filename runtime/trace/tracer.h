#pragma once

#include "trace/trace_writer.h"

#include <map>
#include <optional>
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

  /// Throws BadInput if a pattern covers no component, and none can be made later.
  void started(Simulation& simulation) override;
  void emitted(const Component& sender, const Message& message) override;
  void delivered(const Component* sender, const Component& receiver, const Message& message) override;
  void process_changed(const ProcessEvent& event) override;
  void transitioned(const Component& component, Transition kind, bool rescheduled) override;
  void posted(const Component* sender, const Posting& posting) override;
  void arriving(const Posting* posting) override;
  void created(const std::string& path, std::span<Component* const> components) override;
  void deleted(const std::string& path, std::span<Component* const> components) override;

  /// Gives the warnings.
  std::vector<std::string> finish(const Simulation& simulation, Time end);

private:
  /// What is remembered of a component with processes.
  struct Processes {
    std::map<std::string_view, std::uint64_t> started; ///< how many, by name
    std::vector<std::uint64_t> numbers;                ///< by row: which of its name the process is
    std::vector<ResourceCounts> resources;
  };

  /// A component is `Unknown` until it has its first state.
  enum class Standing : std::uint8_t { Unknown, Traced, LeftOut };

  /// The delayed message that is being delivered.
  struct Arrival {
    std::string sender_path;
    Time sent;
  };

  bool covers(std::string_view path);
  std::vector<Component*> choose(std::span<Component* const> components);
  bool is_traced(const Component& component) const { return standings_[component.id] == Standing::Traced; }
  void refuse_unused_patterns(std::span<Component* const> components);
  void write_member(MemberEvent::Kind kind, const std::string& path, std::span<Component* const> traced);
  void write_state(const Component& component, StateEvent::Kind kind, bool rescheduled);
  void write_curve(const CurvePoint& point);
  const std::string& path_of(const Component& component);
  /// The one under way, which is not counted yet.
  std::uint64_t step() const { return simulation_->counts().steps + 1; }
  /// Members are made and deleted after their step has been counted.
  std::uint64_t last_step() const { return simulation_ ? simulation_->counts().steps : 0; }

  OutputFile file_;
  std::unique_ptr<TraceWriter> writer_;
  std::vector<std::string> patterns_;
  std::vector<bool> is_used_; ///< by pattern
  const Simulation* simulation_ = nullptr;
  std::optional<Arrival> arrival_;
  std::vector<Standing> standings_;              ///< by component
  std::vector<std::string> paths_;               ///< by component, made when first needed
  std::map<std::uint32_t, Processes> processes_; ///< by component
  CurveSampler curves_{[this](const CurvePoint& point) { write_curve(point); }};
};

} // namespace devs
