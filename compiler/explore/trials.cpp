#include "explore/trials.h"

#include "explore/network_run.h"
#include "explore/routes.h"
#include "explore/samples.h"

#include <algorithm>
#include <utility>

namespace devsc::explore {
namespace {

using evaluate::Message;
using evaluate::Value;

constexpr std::size_t most_networks = 6;
constexpr std::uint64_t network_attempts = 16;
constexpr std::size_t transitions_per_effort = 400;
constexpr std::int64_t fuel_per_effort = 60'000;
/// Short runs come first, for the sake of short stories and of what is drawn at the start. Each gets one part in
/// `parts_of_a_budget`, and the runs after them get all that is left.
constexpr std::uint64_t short_runs = 6, most_runs = 32;
constexpr std::size_t parts_of_a_budget = 16;
constexpr int effort_of_one_run = 2;
constexpr std::size_t most_entrances = 2;

/// The surroundings of the top model in one run, which send it sample messages at random.
class Outside {
public:
  Outside(const ir::Program& program, const Network& network, std::uint64_t run)
      : second_(program.ticks_per_second), chance_{run}, is_ordinary_(run % 2 == 0), odds_(run % 4 < 2 ? 2 : 8) {
    const ir::Model& top = program.models[network.instances.front().model];
    for (std::uint32_t port = 0; network.is_whole && port < top.inputs.size(); ++port) {
      const ir::TypeId type = top.inputs[port].type;
      const Value::Items& bounds = network.instances.front().bounds;
      Value::Items values = samples(program, type, bounds);
      std::erase_if(values,
                    [&](const Value& value) { return is_ordinary_ && !is_ordinary(program, value, type, bounds); });
      const std::int64_t size = top.inputs[port].is_array ? network.input_sizes.at(port) : 1;
      if (size > 0 && !values.empty())
        ports_.push_back({port, size, std::move(values)});
    }
  }

  bool is_silent() const { return ports_.empty(); }
  bool sends_only_ordinary_messages() const { return is_ordinary_ || is_silent(); }

  /// Runs one instant, and says whether there was one.
  bool run_instant(NetworkRun& run) {
    const devs::Time due = run.next_due();
    if (is_silent() || (due != devs::infinity && below(odds_) != 0)) {
      if (due != devs::infinity)
        run.run_instant(due);
      return due != devs::infinity;
    }
    const devs::Time wait = std::min(second_, (due - run.now()) / 2);
    const bool ties = wait == 0 || (due != devs::infinity && below(4) == 0);
    if (ties && due == devs::infinity)
      return false;
    std::vector<Message> inputs;
    while (inputs.empty() || below(8) == 0) {
      const Input& input = ports_[below(ports_.size())];
      const std::int64_t index = below(2) == 0 ? 0 : input.size - 1;
      inputs.push_back({input.port, index, input.values[below(input.values.size())]});
    }
    run.run_instant(ties ? due : run.now() + wait, inputs);
    return true;
  }

private:
  struct Input {
    std::uint32_t port = 0;
    std::int64_t size = 0;
    Value::Items values;
  };

  std::size_t below(std::size_t count) { return chance_.next() % count; }

  devs::Time second_;
  devs::Stream chance_;
  bool is_ordinary_;
  std::size_t odds_; ///< against input before the next instant that is due
  std::vector<Input> ports_;
};

void try_network(evaluate::Machine& machine, const Network& network, std::size_t budget, Explorations& found) {
  // Input that reaches nobody makes no transition, so an instant is paid for too.
  std::size_t spent = 0;
  for (std::uint64_t number = 0; number < most_runs && spent < budget && machine.fuel() > 0; ++number) {
    Outside outside(machine.program(), network, number);
    NetworkRun run(machine, network, found, {.luck = number});
    const std::size_t starts = run.transitions();
    const auto is_the_only_run = [&] { return outside.is_silent() && !run.has_drawn(); };
    // Short runs of a large network would spend all on starting it.
    const bool is_short = number < short_runs && starts * 2 < budget / parts_of_a_budget;
    std::size_t cost = 0;
    for (std::size_t instants = 1; !run.has_ended() && outside.run_instant(run); ++instants) {
      cost = std::max(instants, run.transitions() - starts);
      if (spent + cost >= budget || (is_short && cost >= budget / parts_of_a_budget && !is_the_only_run()))
        break;
    }
    if (outside.sends_only_ordinary_messages())
      run.note_stalls();
    if (is_the_only_run())
      return;
    spent += starts + cost;
  }
}

} // namespace

std::vector<Network> sample_networks(const ir::Program& program) {
  const ir::Model& top = program.models[*program.top];
  evaluate::Machine machine(program, run_limits);
  std::vector<Network> networks;
  std::vector<Value::Items> tried;
  const auto offer = [&](const std::optional<Value::Items>& parameters) {
    const auto is_same = [&](const Value::Items& known) { return same_values(known, *parameters); };
    if (!parameters || networks.size() == most_networks || std::ranges::any_of(tried, is_same))
      return;
    tried.push_back(*parameters);
    if (std::optional<Network> network = build_network(program, *program.top, *parameters))
      networks.push_back(std::move(*network));
  };
  for (std::uint64_t attempt = 0; networks.empty() && attempt < network_attempts; ++attempt)
    offer(with_defaults(machine, top, attempt));
  if (networks.empty() || !networks.front().is_whole)
    return networks;
  const Value::Items usual = networks.front().instances.front().arguments;
  for (std::size_t i = 0; i < usual.size(); ++i) {
    const ir::TypeId type = top.parameters[i].type;
    if (program.types.kind(type) != ir::TypeKind::Bool && program.types.kind(type) != ir::TypeKind::Enum)
      continue;
    for (const Value& other : samples(program, type)) {
      Value::Items first(usual.begin(), usual.begin() + static_cast<std::ptrdiff_t>(i));
      first.push_back(other);
      offer(with_defaults(machine, top, 0, std::move(first)));
    }
  }
  return networks;
}

Explorations try_networks(const ir::Program& program, std::span<const Network> networks, int effort) {
  Explorations found;
  evaluate::Machine machine(program, run_limits);
  for (const Network& network : networks) {
    // The first has as much as the others together.
    const int others = static_cast<int>(networks.size()) - 1;
    const int parts = others == 0 ? 1 : 2 * (&network == networks.data() ? 1 : others);
    machine.refuel(effort * fuel_per_effort / parts);
    try_network(machine, network, effort * transitions_per_effort / parts, found);
  }
  return found;
}

Explorations try_once(const ir::Program& program, const Network& network, bool is_crowded) {
  Explorations found;
  evaluate::Machine machine(program, run_limits);
  machine.refuel(effort_of_one_run * fuel_per_effort);
  Outside outside(program, network, 0);
  NetworkRun run(machine, network, found, {.is_crowded = is_crowded});
  const std::size_t budget = run.transitions() + (effort_of_one_run * transitions_per_effort);
  for (std::size_t instants = 0; std::max(instants, run.transitions()) < budget && !run.has_ended(); ++instants)
    if (!outside.run_instant(run))
      break;
  return found;
}

std::vector<Entrance> find_entrances(const ir::Program& program, std::span<const Network> networks, ir::ModelId model) {
  std::vector<Entrance> entrances;
  for (const Network& network : networks) {
    std::map<std::uint32_t, std::map<Terminal, Terminal>> inputs;
    for (const Route& route : find_routes(program, network, Senders::Outside).routes)
      if (network.instances[route.to.instance].model == model &&
          program.types.same_shape(port_at(program, network, route.from).type,
                                   port_at(program, network, route.to).type))
        inputs[route.to.instance].emplace(route.to, route.from);
    for (auto& [instance, ways] : inputs)
      if (network.is_whole && entrances.size() < most_entrances)
        entrances.push_back({&network, instance, std::move(ways)});
  }
  return entrances;
}

std::vector<Witness> try_from_outside(const ir::Program& program, const Entrance& entrance, const Run& alone) {
  const Network& network = *entrance.network;
  evaluate::Machine machine(program, run_limits);
  std::map<devs::Time, std::vector<Message>> inputs;
  for (const Event& event : alone.events) {
    for (const Message& message : event.step.bag) {
      const auto way = entrance.inputs.find({entrance.instance, false, message.port, message.index});
      if (way == entrance.inputs.end() ||
          machine.range_problem(message.value, port_at(program, network, way->second).type,
                                network.instances.front().bounds))
        return {};
      inputs[event.step.time].push_back({way->second.port, way->second.index, message.value});
    }
  }
  if (inputs.empty())
    return {};
  inputs.try_emplace(alone.events.back().step.time);
  Explorations found;
  NetworkRun run(machine, network, found, {});
  for (const auto& [time, messages] : inputs) {
    run.run_before(time, transitions_per_effort);
    if (run.has_ended() || run.next_due() < time)
      break;
    run.run_instant(time, messages);
  }
  return std::move(found[network.instances[entrance.instance].model].witnesses);
}

} // namespace devsc::explore
