#include "verify/narrator.h"

#include "kernel/network.h"
#include "random/distribution.h"
#include "segment/segment_writer.h"
#include "text/csv.h"
#include "text/format.h"

#include <fmt/core.h>
#include <map>

namespace devsc::verify {
namespace {

constexpr std::uint64_t most_steps_told = 200;

std::vector<devs::DrawRow> draw_rows_of(const Stage& stage, const Script& script, const Witness& witness) {
  std::vector<devs::DrawRow> rows;
  std::map<std::uint32_t, std::uint64_t> in_loop;
  for (const Script::Outcome& draw : script.draws) {
    rows.push_back({.time = script.time_of(draw.step), .path = stage.machine.path(draw.component)});
    devs::append_word(rows.back().value, draw.kind, draw.word, stage.program.ticks_per_second);
    if (witness.kind == Witness::Kind::ZeroTimeLoop && draw.step + witness.loop_steps > script.steps.size())
      ++in_loop[draw.component];
  }
  for (const auto& [component, count] : in_loop)
    rows.push_back({script.steps.back().time, stage.machine.path(component), std::to_string(count), count});
  return rows;
}

void append_row(std::string& text, const std::string& time, const std::string& port, const std::string& value) {
  text += time;
  for (const std::string* cell : {&port, &value}) {
    const std::size_t start = (text += ',').size();
    devs::close_cell(text += *cell, start);
  }
  text += '\n';
}

} // namespace

Narrator::Narrator(const Stage& stage, const Script& script, const Witness& witness)
    : stage_(stage), last_step_(script.steps.size()), loop_start_(last_step_ - witness.loop_steps + 1),
      draw_rows_(draw_rows_of(stage, script, witness)), draws_(draw_rows_, "the counterexample") {
  std::vector<devs::Message> messages;
  for (const Script::Step& step : script.steps) {
    stage.bags->get(step.bag, messages);
    for (const devs::Message& message : messages)
      inputs_.emplace_back(step.time, message);
  }
  if (last_step_ > most_steps_told)
    story_ = fmt::format("({} earlier steps are not shown)\n", last_step_ - most_steps_told);
}

std::string Narrator::segment() const {
  std::string text = "time,port,value\n";
  auto draw = draw_rows_.begin();
  const auto add_draws_before = [&](Time time) {
    for (; draw != draw_rows_.end() && draw->time < time; ++draw)
      append_row(text, time_text(draw->time),
                 std::string(draw->repeats == 0 ? devs::DrawRow::draw_word : devs::DrawRow::repeat_word) + draw->path,
                 draw->value);
  };
  for (const auto& [time, message] : inputs_) {
    add_draws_before(time);
    const devs::PortInfo& port = stage_.program.models[0].inputs[message.port];
    std::string name, value;
    devs::append_port(name, port, message.index);
    devs::append_value(value, *port.type, message.value, stage_.program.ticks_per_second);
    append_row(text, time_text(time), name, value);
  }
  add_draws_before(infinity);
  return text;
}

std::optional<Time> Narrator::waiting_since() const {
  std::optional<Time> since;
  for (const auto& [order, event] : heard_) {
    if (event.is_answer)
      since.reset();
    if (event.is_request && !since)
      since = event.time;
  }
  return since;
}

void Narrator::begin_step() {
  if (std::exchange(told_step_, step()) != step())
    story_ +=
        step() == 0 ? "at the start\n" : fmt::format("step {}, at time {}\n", step(), time_text(simulation_->now()));
}

std::string Narrator::time_text(Time time) const {
  std::string text;
  devs::append_time(text, time, stage_.program.ticks_per_second);
  return text;
}

devs::Message Narrator::take() {
  const devs::Message& message = inputs_[next_input_++].second;
  hear(false, message);
  return message;
}

void Narrator::output(const devs::Message& message) { hear(true, message); }

void Narrator::hear(bool is_output, const devs::Message& message) {
  tell((is_output ? "output " : "input ") + event_text(stage_.program, is_output, message));
  if (const Question* question = stage_.question)
    heard_.insert({{step(), !is_output},
                   {question->request.matches(is_output, message), question->answer.matches(is_output, message),
                    simulation_->now()}});
}

std::optional<std::uint64_t> Narrator::outcome(const devs::Context& context, const devs::Distribution& distribution) {
  const std::optional<std::uint64_t> word = draws_.outcome(context, distribution);
  if (word) {
    std::string line = context.network->path(*context.current) + " draws ";
    devs::append_word(line, distribution.result, *word, stage_.program.ticks_per_second);
    tell(line);
  }
  return word;
}

void Narrator::transitioned(const devs::Component& component, devs::Transition kind, bool rescheduled) {
  if (step() > last_step_)
    return;
  const std::string path = simulation_->path(component);
  const bool is_external = kind == devs::Transition::External;
  if (!is_external && step() >= loop_start_)
    loop_members_.insert(path);
  const char* timed = kind == devs::Transition::Internal ? "δint" : "δcon";
  std::string line = fmt::format("{} {} -> ", path, is_external ? "δext" : timed);
  devs::append_fields(line, simulation_->model_of(component).fields, &component, stage_.program.ticks_per_second);
  if (component.due == infinity)
    line += ", passive";
  else
    line += fmt::format(", {}due at {}", rescheduled ? "" : "still ", time_text(component.due));
  tell(line);
}

void Narrator::tell(const std::string& line) {
  if (step() > last_step_ || step() + most_steps_told <= last_step_)
    return;
  begin_step();
  story_ += "  " + line + "\n";
}

} // namespace devsc::verify
