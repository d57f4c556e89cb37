#include "trace/tracer.h"

#include "base/bad_input.h"
#include "kernel/network.h"
#include "trace/path_pattern.h"

#include <algorithm>

namespace devs {

Tracer::Tracer(const ProgramInfo& program, const std::string& path, TraceWriterMaker make_writer,
               std::vector<std::string> patterns)
    : file_(path), writer_(make_writer(program, file_)), patterns_(std::move(patterns)), is_used_(patterns_.size()) {}

void Tracer::started(Simulation& simulation) {
  simulation_ = &simulation;
  const Network& network = simulation.network();
  std::vector<Component*> fixed;
  std::vector<std::vector<Component*>> of_members(network.members.size());
  for (Component* component : simulation.components()) {
    const std::uint32_t member = network.member_of(component->id);
    (member == none ? fixed : of_members[member]).push_back(component);
  }
  const std::vector<Component*> traced = choose(fixed);
  if (!simulation.program().make_population)
    refuse_unused_patterns(fixed);
  writer_->begin(simulation, traced);
  for (const Component* component : traced)
    write_state(*component, StateEvent::Kind::Start, true);
  // None has been deleted yet, so they are numbered as they were made.
  for (std::size_t member = 0; member < of_members.size(); ++member)
    created(network.path({.group = network.members[member].group, .element = 0}), of_members[member]);
}

bool Tracer::covers(std::string_view path) {
  bool is_covered = patterns_.empty();
  for (std::size_t i = 0; i < patterns_.size(); ++i)
    if (pattern_covers(patterns_[i], path))
      is_covered = is_used_[i] = true;
  return is_covered;
}

/// Gives those of the new components that are traced.
std::vector<Component*> Tracer::choose(std::span<Component* const> components) {
  standings_.resize(simulation_->network().id_count());
  paths_.resize(standings_.size());
  std::vector<Component*> traced;
  for (Component* component : components) {
    const bool is_covered = patterns_.empty() || covers(simulation_->path(*component));
    standings_[component->id] = is_covered ? Standing::Traced : Standing::LeftOut;
    if (is_covered)
      traced.push_back(component);
  }
  return traced;
}

void Tracer::refuse_unused_patterns(std::span<Component* const> components) {
  const auto unused = std::find(is_used_.begin(), is_used_.end(), false);
  if (unused == is_used_.end())
    return;
  constexpr std::size_t most_offered = 1000;
  std::vector<std::string> offered;
  for (const Component* component : components.first(std::min(components.size(), most_offered)))
    offered.push_back(path_of(*component));
  const std::string& pattern = patterns_[unused - is_used_.begin()];
  throw BadInput("--trace-only: no component matches " + cited(pattern) + name_hint(pattern, offered));
}

void Tracer::write_member(MemberEvent::Kind kind, const std::string& path, std::span<Component* const> traced) {
  if (covers(path) || !traced.empty())
    writer_->member(
        {.time = simulation_->now(), .step = last_step(), .kind = kind, .path = path, .components = traced});
}

void Tracer::created(const std::string& path, std::span<Component* const> components) {
  curves_.advance(simulation_->now());
  const std::vector<Component*> traced = choose(components);
  write_member(MemberEvent::Kind::Create, path, traced);
  for (const Component* component : traced)
    write_state(*component, StateEvent::Kind::Start, true);
}

void Tracer::deleted(const std::string& path, std::span<Component* const> components) {
  std::vector<Component*> traced;
  curves_.advance(simulation_->now());
  for (Component* component : components) {
    if (is_traced(*component))
      traced.push_back(component);
    curves_.end(component->id, simulation_->now());
    standings_[component->id] = Standing::Unknown;
    paths_[component->id].clear();
    processes_.erase(component->id);
  }
  write_member(MemberEvent::Kind::Delete, path, traced);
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
                  .step = kind == StateEvent::Kind::Start ? last_step() : step(),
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

void Tracer::process_changed(const ProcessEvent& event) {
  const bool is_in_s0 = event.component.id >= standings_.size() || standings_[event.component.id] == Standing::Unknown;
  if (!(is_in_s0 ? covers(event.path) : is_traced(event.component)))
    return;
  curves_.advance(event.time);
  Processes& known = processes_[event.component.id];
  known.numbers.resize(std::max(known.numbers.size(), event.row + 1));
  // One that began before a snapshot gets its number when it first goes on.
  if (event.kind == ProcessEvent::Kind::Begin || known.numbers[event.row] == 0)
    known.numbers[event.row] = ++known.started[event.name];
  writer_->process({.time = event.time,
                    .step = is_in_s0 ? last_step() : step(),
                    .kind = event.kind,
                    .path = event.path,
                    .process = event.name + ("#" + std::to_string(known.numbers[event.row])),
                    .place = event.site ? place_of(*event.site) : "",
                    .source = event});
}

void Tracer::transitioned(const Component& component, Transition kind, bool rescheduled) {
  static_assert(static_cast<int>(Transition::Internal) == static_cast<int>(StateEvent::Kind::Internal) &&
                static_cast<int>(Transition::Confluent) == static_cast<int>(StateEvent::Kind::Confluent));
  if (is_traced(component))
    write_state(component, static_cast<StateEvent::Kind>(kind), rescheduled);
}

void Tracer::emitted(const Component& sender, const Message& message) {
  curves_.advance(simulation_->now());
  if (is_traced(sender))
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
  if (!is_traced(receiver))
    return;
  MessageEvent event{.time = simulation_->now(),
                     .step = step(),
                     .kind = MessageEvent::Kind::Receive,
                     .component = receiver,
                     .path = path_of(receiver),
                     .port = simulation_->model_of(receiver).inputs[message.port],
                     .message = message};
  if (arrival_) {
    event.sender_path = arrival_->sender_path;
    event.sent = arrival_->sent;
  } else if (sender) {
    event.sender_path = path_of(*sender);
  }
  writer_->message(event);
}

void Tracer::posted(const Component* sender, const Posting& posting) {
  curves_.advance(simulation_->now());
  const Destination destination(*simulation_, posting);
  if (covers(destination.path) || (!posting.sender_path.empty() && covers(posting.sender_path)))
    writer_->post({.time = simulation_->now(),
                   .step = step(),
                   .path = destination.path,
                   .destination = destination,
                   .posting = posting,
                   .sender = sender && is_traced(*sender) ? sender : nullptr});
}

void Tracer::arriving(const Posting* posting) {
  arrival_.reset();
  if (posting)
    arrival_ = {.sender_path = std::string(posting->sender_path), .sent = posting->sent};
}

std::vector<std::string> Tracer::finish(const Simulation& simulation, Time end) {
  curves_.finish(end);
  writer_->end(simulation, end);
  file_.close();
  std::vector<std::string> warnings;
  for (std::size_t i = 0; simulation_ && i < patterns_.size(); ++i)
    if (!is_used_[i])
      warnings.push_back("--trace-only: no component of the run matched " + cited(patterns_[i]));
  if (std::string warning = writer_->warning(); !warning.empty())
    warnings.push_back(std::move(warning));
  return warnings;
}

} // namespace devs
