#include "explore/run.h"

#include "evaluate/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace devsc::explore {
namespace {

using evaluate::TotalState;
using evaluate::Value;

constexpr std::size_t longest_value_text = 60;
/// Of a longer run, the start and the last events are shown.
constexpr std::size_t longest_story = 16;
/// Of a longer array, these and the last stand for the rest.
constexpr std::int64_t watched_elements = 4;

std::string short_text(const ir::Program& program, const Value& value, ir::TypeId type) {
  if (type == ir::time_type && value.is_known())
    return evaluate::time_text(program, value.integer());
  std::string text = evaluate::to_text(program, value, type);
  if (text.size() <= longest_value_text)
    return text;
  std::size_t cut = longest_value_text;
  while ((static_cast<unsigned char>(text[cut]) & 0xC0U) == 0x80U)
    --cut;
  return text.substr(0, cut) + "...";
}

std::string fields_text(const ir::Program& program, const ir::Model& model, const Value::Items& values) {
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i)
    if (const ir::Member& member = model.atomic()->members[i];
        member.role == ir::Member::Role::Field && !member.is_hidden)
      text +=
          fmt::format("{}{}: {}", text.empty() ? "" : ", ", member.name, short_text(program, values[i], member.type));
  return "{" + text + "}";
}

std::string call_text(const ir::Program& program, const ir::Model& model, const Value::Items& arguments) {
  std::string text;
  for (std::size_t i = 0; i < arguments.size(); ++i)
    text += fmt::format("{}{}: {}", i == 0 ? "" : ", ", model.parameters[i].name,
                        short_text(program, arguments[i], model.parameters[i].type));
  return fmt::format("{}({})", model.full_name, text);
}

std::string event_text(const ir::Program& program, const ir::Model& model, const evaluate::Step& step) {
  std::string text = step.imminent ? "internal" : "";
  const char* separator = step.imminent ? " and input " : "input ";
  for (const evaluate::Message& message : step.bag) {
    const ir::Port& port = model.inputs[message.port];
    text += std::exchange(separator, ", ") + port.name;
    if (port.is_array)
      text += fmt::format("[{}]", message.index);
    if (port.type != ir::signal_type)
      text += "(" + short_text(program, message.value, port.type) + ")";
  }
  return text;
}

std::string table(std::vector<std::array<std::string, 3>> rows) {
  const std::size_t left_out = rows.size() > longest_story + 1 ? rows.size() - longest_story : 0;
  rows.erase(rows.begin() + 1, rows.begin() + 1 + static_cast<std::ptrdiff_t>(left_out));
  std::size_t time_width = 0;
  std::size_t event_width = 0;
  for (const auto& row : rows) {
    time_width = std::max(time_width, row[0].size());
    event_width = std::max(event_width, row[1].size());
  }
  std::string text;
  for (const auto& row : rows) {
    text += fmt::format("\n  at {:<{}}  {:<{}}  {}", row[0], time_width, row[1], event_width, row[2]);
    if (left_out > 0 && &row == rows.data())
      text += fmt::format("\n  ... {} more events", left_out);
  }
  return text;
}

} // namespace

TotalState begin(evaluate::Machine& machine, const ir::Model& model, const Run& run) {
  machine.surroundings().stream = devs::Stream{run.luck};
  return evaluate::start(machine, model, run.parameters);
}

TotalState follow(evaluate::Machine& machine, const TotalState& from, const Event& event,
                  evaluate::Flow* external_flow) {
  machine.surroundings().stream = devs::Stream{event.luck};
  return evaluate::advance(machine, from, event.step, external_flow);
}

void evaluate_watches(evaluate::Machine& machine, const TotalState& state) {
  if (state.due() == state.now)
    return;
  if (const auto idle = machine.surroundings().model->atomic()->idle; idle && state.due() != devs::infinity)
    machine.call(*idle);
  for (const ir::Watch& watch : machine.surroundings().model->atomic()->watches) {
    if (!watch.is_array) {
      machine.call(watch.value);
      continue;
    }
    const std::int64_t size = state.members[watch.size_member].integer();
    for (std::int64_t i = 0; i < size; i = i < watched_elements ? i + 1 : std::max(i + 1, size - 1))
      machine.call(watch.value, {Value::of_integer(state.members[watch.low_member].integer() + i)});
  }
}

bool may_lose_ties(const ir::Program& program, const ir::Model& model) {
  const auto is_classic_network = [](const ir::Model& other) { return other.classic && other.coupled(); };
  return model.classic || std::ranges::any_of(program.models, is_classic_network);
}

std::string story(const ir::Program& program, const ir::Model& model, const Run& run, bool ends_in_fault) {
  evaluate::Machine machine(program, run_limits);
  std::vector<std::array<std::string, 3>> rows;
  const auto fields = [&] { return fields_text(program, model, machine.surroundings().members); };
  const auto outcome = [&](const TotalState& state, std::uint64_t luck) {
    const devs::Time due = state.due();
    return fields() + (due == devs::infinity ? ", passive" : ", due at " + evaluate::time_text(program, due)) +
           (machine.surroundings().stream->state == luck ? "" : " (with these draws)");
  };
  try {
    rows.push_back({"0s", "start"});
    TotalState state = begin(machine, model, run);
    rows.back()[2] = outcome(state, run.luck);
    for (const Event& event : run.events) {
      rows.push_back({evaluate::time_text(program, event.step.time), event_text(program, model, event.step)});
      machine.refuel(run_limits.fuel);
      state = follow(machine, state, event);
      rows.back()[2] = outcome(state, event.luck);
    }
    if (ends_in_fault)
      evaluate_watches(machine, state);
  } catch (const evaluate::Abort&) {
    rows.back()[2] = "fails here, in " + fields();
  }
  if (!run.place)
    return fmt::format("a run of {}:{}", call_text(program, model, run.parameters), table(std::move(rows)));
  return fmt::format("`{}` in a run of {}:{}", run.place->path,
                     call_text(program, program.models[run.place->top.model], run.place->top.arguments),
                     table(std::move(rows)));
}

} // namespace devsc::explore
