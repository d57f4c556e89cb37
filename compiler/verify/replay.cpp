#include "verify/replay.h"

#include "segment/segment_writer.h"
#include "text/csv.h"
#include "text/format.h"

#include <fmt/core.h>
#include <set>

namespace devsc::verify {
namespace {

constexpr std::uint64_t most_steps_told = 200;

/// Feeds the inputs to a simulation, and tells its steps up to `last_step`.
class Narrator : public devs::Listener, public devs::InputSource {
public:
  Narrator(const Bags& bags, std::span<const TimedStep> steps, std::uint64_t last_step, std::uint64_t loop_steps)
      : last_step_(last_step), loop_start_(last_step - loop_steps + 1) {
    std::vector<devs::Message> messages;
    for (const TimedStep& step : steps) {
      bags.get(step.bag, messages);
      for (const devs::Message& message : messages)
        rows_.emplace_back(step.time, message);
    }
    if (last_step > most_steps_told)
      story = fmt::format("({} earlier steps are not shown)\n", last_step - most_steps_told);
  }

  std::string segment() const {
    std::string text = segment_header;
    for (const auto& [time, message] : rows_) {
      const devs::PortInfo& port = program().models[0].inputs[message.port];
      devs::append_time(text, time, program().ticks_per_second);
      devs::append_port(text += ',', port, message.index);
      const std::size_t cell = (text += ',').size();
      devs::append_value(text, *port.type, message.value, program().ticks_per_second);
      devs::close_cell(text, cell);
      text += '\n';
    }
    return text;
  }

  Time next_time() override { return next_row_ < rows_.size() ? rows_[next_row_].first : infinity; }

  devs::Message take() override {
    const devs::Message& message = rows_[next_row_++].second;
    tell("input " + event_text(program(), false, message));
    return message;
  }

  Interests interests() const override { return {.transitions = true}; }
  void started(devs::Simulation& simulation) override { simulation_ = &simulation; }
  void output(const devs::Message& message) override { tell("output " + event_text(program(), true, message)); }

  void transitioned(const devs::Component& component, devs::Transition kind, bool rescheduled) override {
    const std::string path = simulation_->path(component);
    const bool is_external = kind == devs::Transition::External;
    if (!is_external && step() >= loop_start_)
      loop_members.insert(path);
    const char* timed = kind == devs::Transition::Internal ? "δint" : "δcon";
    std::string line = fmt::format("{} {} -> ", path, is_external ? "δext" : timed);
    devs::append_fields(line, simulation_->model_of(component).fields, &component, program().ticks_per_second);
    if (component.due == infinity)
      line += ", passive";
    else
      line += fmt::format(", {}due at {}", rescheduled ? "" : "still ", time_text(component.due));
    tell(line);
  }

  /// Gives the present step its heading, once.
  void begin_step() {
    if (std::exchange(told_step_, step()) != step())
      story += fmt::format("step {}, at time {}\n", step(), time_text(simulation_->now()));
  }

  std::string time_text(Time time) const {
    std::string text;
    devs::append_time(text, time, program().ticks_per_second);
    return text;
  }

  std::string story;
  std::set<std::string> loop_members;

private:
  const devs::ProgramInfo& program() const { return simulation_->program(); }
  std::uint64_t step() const { return simulation_->counts().steps + 1; }

  void tell(const std::string& line) {
    if (step() > last_step_ || step() + most_steps_told <= last_step_)
      return;
    begin_step();
    story += "  " + line + "\n";
  }

  std::vector<std::pair<Time, devs::Message>> rows_;
  std::size_t next_row_ = 0;
  std::uint64_t last_step_, loop_start_, told_step_ = 0;
  const devs::Simulation* simulation_ = nullptr;
};

bool rests_in(devs::Simulation& simulation, Machine& machine, PlaceId place) {
  std::string reached, expected;
  for (std::uint32_t id = 0; id < simulation.component_count(); ++id) {
    simulation.save_state(simulation.component(id), reached);
    machine.simulation().save_state(machine.show(place, id), expected);
  }
  return reached == expected && simulation.next_time() == infinity;
}

std::string tell_loop(const Narrator& narrator, std::uint64_t first, std::uint64_t last, Time time) {
  std::string text =
      first == last ? fmt::format("step {} repeats", last) : fmt::format("steps {} to {} repeat", first, last);
  text = fmt::format("a zero-time loop at time {}: {} for ever", narrator.time_text(time), text);
  for (const std::string& member : narrator.loop_members)
    text += (member == *narrator.loop_members.begin() ? ", taken by " : ", ") + member;
  return text + "\n";
}

} // namespace

Counterexample replay(System& system, Arguments arguments, std::span<const TimedStep> steps, const Violation& violation,
                      PlaceId place) {
  const devs::ProgramInfo& program = system.machine.simulation().program();
  const std::uint64_t last_step = steps.size() + violation.loop_steps;
  const Time end = steps.empty() ? 0 : steps.back().time;
  Narrator narrator(system.bags, steps, last_step, violation.loop_steps);
  devs::Simulation simulation(program, {.max_steps = (2 * last_step) + 1, .listeners = {&narrator}});
  if (simulation.start(arguments))
    simulation.run(end, &narrator);

  const std::optional<devs::Fault>& fault = simulation.fault();
  bool agrees = false;
  std::string ending;
  if (violation.kind == Violation::Kind::Deadlock) {
    agrees = !fault && rests_in(simulation, system.machine, place);
    ending = fmt::format("deadlock at time {}: nothing is scheduled, and no input changes a state or a schedule\n",
                         narrator.time_text(end));
  } else if (violation.kind == Violation::Kind::ZeroTimeLoop) {
    agrees = fault && fault->kind == devs::Fault::Kind::ZeroTimeLoop;
    ending = tell_loop(narrator, steps.size() + 1, last_step, end);
  } else if (fault) {
    const std::uint64_t failed_steps = violation.kind == Violation::Kind::IllegalStep ? 1 : 0;
    agrees = fault->kind == devs::Fault::Kind::Illegal && simulation.counts().steps + failed_steps == steps.size();
    if (agrees && failed_steps > 0) // it may fail before it has anything to tell
      narrator.begin_step();
    ending = devs::describe(*fault, program.ticks_per_second);
  }
  if (!agrees)
    throw std::logic_error("the simulator does not confirm a counterexample:\n" + narrator.segment());
  return {.segment = narrator.segment(), .story = narrator.story + ending};
}

} // namespace devsc::verify
