#include "kernel/simulation.h"

#include "collections/encoding.h"
#include "collections/value.h"
#include "kernel/engine.h"
#include "kernel/violation.h"

#include <cstring>
#include <utility>

namespace devs {
namespace {

constexpr TypeInfo stream_state{.name = "int", .kind = TypeKind::Int, .size = sizeof(std::uint64_t)};

template <class Engine, class Work>
bool without_fault(Engine& engine, Work work) {
  if (engine.fault)
    return false;
  // Each call may come from another thread than the last.
  engine.context.stack_floor = nullptr;
  try {
    work();
  } catch (...) {
    engine.record_fault();
  }
  return !engine.fault;
}

} // namespace

Simulation::Simulation(const ProgramInfo& program, Settings settings)
    : engine_(std::make_unique<Engine>(program, std::move(settings))) {}

Simulation::~Simulation() = default;

bool Simulation::start(std::span<const void* const> arguments) {
  return without_fault(*engine_, [&] {
    engine_->build(arguments);
    engine_->reporter.started(*this);
  });
}

bool Simulation::restore(std::span<const void* const> arguments, const Restorer& restorer) {
  return without_fault(*engine_, [&] {
    engine_->restore(arguments, restorer);
    engine_->reporter.started(*this);
  });
}

Context& Simulation::context() const { return engine_->context; }
Simulation::Progress Simulation::progress() const { return engine_->progress(); }

void Simulation::limit_steps(std::uint64_t atomics) { engine_->limit_steps(atomics); }

Simulation::Status Simulation::run(Time until, InputSource* inputs, std::uint64_t budget) {
  Status status = Status::Faulted;
  without_fault(*engine_, [&] { status = engine_->run(until, inputs, budget); });
  return status;
}

Time Simulation::next_time() { return engine_->next_time(); }

bool Simulation::is_at_rest() {
  bool is_resting = true;
  without_fault(*engine_, [&] { is_resting = engine_->is_at_rest(); });
  return is_resting;
}

bool Simulation::step(Time time, std::span<const Message> inputs) {
  return without_fault(*engine_, [&] { engine_->step_at(time, inputs); });
}

bool Simulation::end_instant() {
  return without_fault(*engine_, [&] { engine_->end_instant(); });
}

Time Simulation::now() const { return engine_->context.now; }
bool Simulation::stopped() const { return engine_->context.stop; }
bool Simulation::passed_last_tick() const { return engine_->context.passed_last_tick; }
const std::optional<Fault>& Simulation::fault() const { return engine_->fault; }
const Counts& Simulation::counts() const { return engine_->counts(); }
const ProgramInfo& Simulation::program() const { return engine_->network.program; }

std::uint32_t Simulation::input_size(std::uint32_t port) const { return engine_->network.input_routes[port].size(); }
std::uint32_t Simulation::output_size(std::uint32_t port) const { return engine_->network.output_sizes[port]; }

const void* Simulation::top_bounds() const {
  return program().models[0].is_atomic ? &component(0) : engine_->network.bounds_of(0);
}

std::uint32_t Simulation::component_count() const { return engine_->network.component_count; }
Component& Simulation::component(std::uint32_t id) const { return engine_->network.component(id); }
const Network& Simulation::network() const { return engine_->network; }

std::vector<Component*> Simulation::components() const {
  std::vector<Component*> all;
  all.reserve(component_count());
  engine_->network.for_each_component([&](Component& component) { all.push_back(&component); });
  engine_->sort(all);
  return all;
}

const ModelInfo& Simulation::model_of(const Component& component) const { return program().models[component.model]; }
std::string Simulation::path(const Component& component) const { return engine_->network.path(component); }
Time Simulation::first_elapsed(const Component& component) const { return engine_->first_elapsed(component); }

bool Simulation::is_idle(const Component& component) const {
  if (!program().may_idle || component.due == infinity || component.due == now())
    return false;
  const ModelInfo& model = model_of(component);
  if (!model.count_awake)
    return true;
  // Only changes are counted, so a copy is counted as passive, and then as it is.
  std::vector<std::byte> record(model.record_size);
  auto* const copy = static_cast<Component*>(std::memcpy(record.data(), &component, record.size()));
  Context context = engine_->context;
  context.current = copy;
  context.reporter = nullptr; // for `print`
  const auto count_if_due = [&](Time due) {
    copy->due = due;
    model.count_awake(&context, copy);
    return context.awake;
  };
  const std::int64_t others = count_if_due(infinity);
  try {
    return count_if_due(component.due) == others;
  } catch (const Violation&) {
    return false;
  } catch (const LimitReached&) {
    return false;
  }
}

std::optional<std::int64_t> Simulation::epoch() const { return engine_->context.epoch; }
std::string Simulation::instance_path(std::uint32_t instance) const { return engine_->network.instance_path(instance); }
Meters* Simulation::meters() const { return engine_->context.meter_store; }

void Simulation::save_state(const Component& component, std::string& out) const {
  const ModelInfo& model = model_of(component);
  for (const FieldInfo& field : model.state)
    encode(*field.type, field_of(&component, field.offset), out);
  if (model.stream_offset != 0)
    encode(stream_state, field_of(&component, model.stream_offset), out);
}

void Simulation::load_state(Component& component, std::string_view& in) {
  const ModelInfo& model = model_of(component);
  for (const FieldInfo& field : model.state) {
    release(engine_->pool, *field.type, field_of(&component, field.offset));
    decode(engine_->pool, *field.type, in, field_of(&component, field.offset));
  }
  if (model.stream_offset != 0)
    decode(engine_->pool, stream_state, in, field_of(&component, model.stream_offset));
}

void Simulation::describe_members(std::string& out) const {
  if (const Population* population = engine_->context.population)
    population->describe(out);
}

Simulation::Schedule Simulation::schedule(const Component& component) const {
  const std::uint32_t offset = model_of(component).last_offset;
  return {.last = offset != 0 ? slot_of<Time>(component, offset) : 0, .due = component.due};
}

void Simulation::set_schedule(Component& component, Schedule schedule) const {
  component.due = schedule.due;
  if (const std::uint32_t offset = model_of(component).last_offset)
    slot_of<Time>(component, offset) = schedule.last;
}

void Simulation::resume_at(Time time, std::uint64_t steps_taken) { engine_->resume_at(time, steps_taken); }

void write_field_start(const ProgramInfo& program, Pool& pool, const FieldInfo& field, Time now,
                       std::optional<std::int64_t> epoch, void* value) {
  Context context{.now = now, .pool = &pool, .program = &program, .epoch = epoch};
  field.write_start(&context, value);
}

} // namespace devs
