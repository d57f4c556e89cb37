#include "trace/tracer.h"

#include "base/bad_input.h"
#include "trace/path_pattern.h"

#include <algorithm>

namespace devs {

Tracer::Tracer(const ProgramInfo& program, const std::string& path, TraceWriterMaker make_writer,
               std::vector<std::string> patterns)
    : file_(path), writer_(make_writer(program, file_)), patterns_(std::move(patterns)) {}

void Tracer::started(Simulation& simulation) {
  simulation_ = &simulation;
  paths_.resize(simulation.component_count());
  const std::vector<std::uint32_t> traced = choose_components();
  writer_->begin(simulation, traced);
  for (const std::uint32_t id : traced)
    write_state(simulation.component(id), StateEvent::Kind::Start, true);
}

std::vector<std::uint32_t> Tracer::choose_components() {
  is_traced_.assign(paths_.size(), patterns_.empty());
  std::vector<bool> is_used(patterns_.size());
  std::vector<std::uint32_t> traced;
  for (std::uint32_t id = 0; id < paths_.size(); ++id) {
    const std::string path = patterns_.empty() ? "" : simulation_->path(simulation_->component(id));
    for (std::size_t i = 0; i < patterns_.size(); ++i)
      if (pattern_covers(patterns_[i], path))
        is_traced_[id] = is_used[i] = true;
    if (is_traced_[id])
      traced.push_back(id);
  }
  if (const auto unused = std::find(is_used.begin(), is_used.end(), false); unused != is_used.end()) {
    constexpr std::size_t most_offered = 1000;
    std::vector<std::string> offered;
    for (std::uint32_t id = 0; id < std::min(paths_.size(), most_offered); ++id)
      offered.push_back(path_of(simulation_->component(id)));
    const std::string& pattern = patterns_[unused - is_used.begin()];
    throw BadInput("--trace-only: no component matches " + cited(pattern) + name_hint(pattern, offered));
  }
  return traced;
}

const std::string& Tracer::path_of(const Component& component) {
  std::string& path = paths_[component.id];
  if (path.empty())
    path = simulation_->path(component);
  return path;
}

void Tracer::write_state(const Component& component, StateEvent::Kind kind, bool rescheduled) {
  curves_.advance(simulation_->now());
  if (simulation_->model_of(component).equations)
    curves_.follow(*simulation_, component);
  std::span<const ResourceCounts> resources;
  if (const ProcessInspector* inspector = inspector_of(simulation_->model_of(component))) {
    std::vector<ResourceCounts>& known = processes_[component.id].resources;
    inspector->read_resources(simulation_->program(), component, known);
    resources = known;
  }
  writer_->state({.time = simulation_->now(),
                  .step = kind == StateEvent::Kind::Start ? 0 : step(),
                  .kind = kind,
                  .component = component,
                  .path = path_of(component),
                  .rescheduled = rescheduled,
                  .due = simulation_->schedule(component).due,
                  .resources = resources});
}

void Tracer::write_curve(const CurvePoint& point) {
  writer_->curve({.time = point.time,
                  .step = point.time == simulation_->now() ? step() : simulation_->counts().steps,
                  .path = paths_[point.id],
                  .point = point});
}

bool Tracer::covers(const std::string& path) const {
  return patterns_.empty() ||
         std::ranges::any_of(patterns_, [&](const std::string& pattern) { return pattern_covers(pattern, path); });
}

void Tracer::process_changed(const ProcessEvent& event) {
  if (!(simulation_ ? is_traced_[event.component.id] : covers(event.path)))
    return;
  curves_.advance(event.time);
  Processes& known = processes_[event.component.id];
  if (event.kind == ProcessEvent::Kind::Begin) {
    known.numbers.resize(std::max(known.numbers.size(), event.row + 1));
    known.numbers[event.row] = ++known.started[event.name];
  }
  writer_->process({.time = event.time,
                    .step = simulation_ ? step() : 0,
                    .kind = event.kind,
                    .path = event.path,
                    .process = event.name + ("#" + std::to_string(known.numbers[event.row])),
                    .place = event.site ? place_of(*event.site) : "",
                    .source = event});
}

void Tracer::transitioned(const Component& component, Transition kind, bool rescheduled) {
  static_assert(static_cast<int>(Transition::Internal) == static_cast<int>(StateEvent::Kind::Internal) &&
                static_cast<int>(Transition::Confluent) == static_cast<int>(StateEvent::Kind::Confluent));
  if (is_traced_[component.id])
    write_state(component, static_cast<StateEvent::Kind>(kind), rescheduled);
}

void Tracer::emitted(const Component& sender, const Message& message) {
  curves_.advance(simulation_->now());
  if (is_traced_[sender.id])
    writer_->message({.time = simulation_->now(),
                      .step = step(),
                      .kind = MessageEvent::Kind::Emit,
                      .component = sender,
                      .path = path_of(sender),
                      .port = simulation_->model_of(sender).outputs[message.port],
                      .message = message});
}

void Tracer::delivered(const Component* sender, const Component& receiver, const Message& message) {
  curves_.advance(simulation_->now());
  if (is_traced_[receiver.id])
    writer_->message({.time = simulation_->now(),
                      .step = step(),
                      .kind = MessageEvent::Kind::Receive,
                      .component = receiver,
                      .path = path_of(receiver),
                      .port = simulation_->model_of(receiver).inputs[message.port],
                      .message = message,
                      .sender = sender,
                      .sender_path = sender ? path_of(*sender) : std::string_view()});
}

void Tracer::finish(const Simulation& simulation, Time end) {
  curves_.finish(end);
  writer_->end(simulation, end);
  file_.close();
}

} // namespace devs
