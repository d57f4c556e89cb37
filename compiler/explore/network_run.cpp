#include "explore/network_run.h"

#include <algorithm>

namespace devsc::explore {
namespace {

using evaluate::Message;
using evaluate::Value;

/// An instant with more steps than this is taken to have no end.
constexpr std::size_t most_steps_in_an_instant = 500;
/// A component keeps such an instant busy if it has this many transitions in it.
constexpr std::size_t busy_transitions = 64;
constexpr int lucks_in_a_crowd = 8;

/// Ends a run at a fault of a coupling, which is no obligation and so needs no witness.
[[noreturn]] void miss_receiver() { throw evaluate::Abort{evaluate::Fault{}}; }

} // namespace

NetworkRun::NetworkRun(evaluate::Machine& machine, const Network& network, Explorations& found, Options options)
    : machine_(machine), network_(network), found_(found), options_(options), lucks_{options.luck},
      latest_(network.instances.size()) {
  try {
    for (std::uint32_t instance = 0; instance < latest_.size(); ++instance)
      if (model_of(instance).atomic())
        move(instance, {});
  } catch (const evaluate::Abort&) {
    has_ended_ = true;
  }
}

const ir::Model& NetworkRun::model_of(std::uint32_t instance) const {
  return machine_.program().models[network_.instances[instance].model];
}

void NetworkRun::run_instant(devs::Time time, const std::vector<Message>& inputs) {
  std::span<const Message> waiting = inputs;
  try {
    if (time > now_)
      watch_moved(); // the states from the start have lasted
    now_ = time;
    for (std::size_t steps = 0; !has_ended_ && (next_due() == now_ || !waiting.empty()); ++steps) {
      if (steps == most_steps_in_an_instant) {
        has_ended_ = has_stalled_ = true;
        return;
      }
      std::size_t arriving = waiting.size();
      if (model_of(0).classic)
        arriving = next_due() == now_ ? 0 : 1;
      step(waiting.first(arriving));
      waiting = waiting.subspan(arriving);
    }
    watch_moved();
  } catch (const evaluate::Abort&) {
    has_ended_ = true;
    has_stalled_ = machine_.fuel() < 0;
  }
}

void NetworkRun::run_before(devs::Time time, std::size_t most_transitions) {
  while (!has_ended_ && next_due() < time && transitions_ < most_transitions)
    run_instant(next_due());
}

void NetworkRun::note_stalls() {
  if (!has_stalled_)
    return;
  for (const std::uint32_t instance : moved_) {
    std::vector<const Visit*> visits;
    for (const Visit* visit = latest_[instance]; visit && visit->state.due() == now_; visit = visit->previous)
      if (visit->state.lifespan == 0)
        visits.push_back(visit);
    std::vector<const Visit*>& stalls = found_[network_.instances[instance].model].possible_stalls;
    if (visits.size() >= busy_transitions)
      stalls.insert(stalls.end(), visits.rbegin(), visits.rend());
  }
}

std::vector<std::uint32_t> NetworkRun::choose_imminent() const {
  std::vector<std::uint32_t> due;
  for (auto entry = agenda_.begin(); entry != agenda_.end() && entry->first == now_; ++entry)
    due.push_back(entry->second);
  const std::vector<Instance>& instances = network_.instances;
  // By classic instance: the first of its children that hold a due component.
  std::map<std::uint32_t, std::uint32_t> chosen;
  for (const std::uint32_t instance : due) {
    for (std::uint32_t child = instance; child != 0; child = instances[child].parent) {
      if (!model_of(instances[child].parent).classic)
        continue;
      std::uint32_t& first = chosen.try_emplace(instances[child].parent, child).first->second;
      if (instances[child].precedence < instances[first].precedence)
        first = child;
    }
  }
  if (!chosen.empty())
    machine_.refuel(machine_.fuel() - std::ssize(due)); // most of them are looked at again in the next step
  std::erase_if(due, [&](std::uint32_t child) {
    for (; child != 0; child = instances[child].parent)
      if (const auto first = chosen.find(instances[child].parent); first != chosen.end() && first->second != child)
        return true;
    return false;
  });
  return due;
}

void NetworkRun::step(std::span<const Message> inputs) {
  for (const std::uint32_t instance : choose_imminent())
    send_output(instance);
  for (const Message& input : inputs)
    route({0, false, input.port, input.index}, input.value);
  for (auto& [instance, visit] : std::exchange(coming_, {}))
    move(instance, std::move(visit));
}

void NetworkRun::send_output(std::uint32_t instance) {
  Visit& visit = coming_[instance];
  try {
    visit.sent = evaluate::output(machine_, model_of(instance), latest_[instance]->state);
  } catch (const evaluate::Abort& abort) {
    note_fault({.previous = latest_[instance], .event = {{now_, true}}, .network = &network_, .instance = instance},
               abort);
    throw;
  }
  visit.event.step.imminent = visit.event.step.has_sent = true;
  for (const Message& message : visit.sent)
    route({instance, true, message.port, message.index}, message.value);
}

void NetworkRun::route(const Terminal& from, const Value& message) {
  const auto links = network_.links.find(from);
  if (!network_.is_whole || links == network_.links.end())
    return;
  for (const Link& link : links->second) {
    const ir::Coupling& coupling = *link.coupling;
    machine_.refuel(machine_.fuel() - 1);
    machine_.surroundings().model = &model_of(link.owner);
    machine_.surroundings().now = Value::of_integer(now_);
    for (const auto& [local, value] : link.locals)
      machine_.set_local(local, value);
    machine_.set_local(coupling.message, message);
    if (coupling.filter && machine_.evaluate(*coupling.filter).integer() == 0)
      continue;
    const auto to = link.to ? link.to : find_terminal(machine_, network_, link.owner, coupling.to, false);
    if (!to || machine_.fuel() < 0)
      miss_receiver();
    const bool is_bare = port_at(machine_.program(), network_, *to).type == ir::signal_type;
    const Value& as_sent = is_bare ? Value::of_integer(0) : message;
    deliver(*to, coupling.value ? machine_.evaluate(*coupling.value) : as_sent);
  }
}

void NetworkRun::deliver(const Terminal& to, const Value& message) {
  const bool is_coupled = model_of(to.instance).coupled() != nullptr;
  const ir::Port& port = port_at(machine_.program(), network_, to);
  if (port.widened &&
      machine_.range_problem(message, port.type,
                             is_coupled ? network_.instances[to.instance].bounds : latest_[to.instance]->state.members))
    miss_receiver();
  if (is_coupled)
    return route(to, message);
  if (port.is_array && (to.index < 0 || to.index >= latest_[to.instance]->state.members[port.size_member].integer()))
    miss_receiver();
  std::vector<Message>& bag = coming_[to.instance].event.step.bag;
  const auto order = [](const Message& other) { return std::pair(other.port, other.index); };
  bag.insert(std::ranges::upper_bound(bag, std::pair(to.port, to.index), {}, order), {to.port, to.index, message});
}

void NetworkRun::move(std::uint32_t instance, Visit visit) {
  const ir::Model& model = model_of(instance);
  const Value::Items& arguments = network_.instances[instance].arguments;
  const Visit* previous = visit.previous = latest_[instance];
  visit.event.step.time = now_;
  visit.event.luck = lucks_.next();
  visit.network = &network_;
  visit.instance = instance;
  try {
    arrive(machine_, model, arguments, visit);
    const bool drew = machine_.surroundings().stream->state != visit.event.luck;
    has_drawn_ |= drew;
    for (int tries = 1; drew && options_.is_crowded && model.inputs.empty() && tries < lucks_in_a_crowd; ++tries) {
      Visit other = visit;
      other.event.luck = lucks_.next();
      arrive(machine_, model, arguments, other);
      if (other.state.due() < visit.state.due())
        visit = std::move(other);
    }
  } catch (const evaluate::Abort& abort) {
    note_fault(visit, abort);
    throw;
  }
  ++transitions_;
  has_ended_ |= visit.state.stopped;
  if (previous)
    agenda_.erase({previous->state.due(), instance});
  if (network_.is_whole || model.inputs.empty()) {
    agenda_.emplace(visit.state.due(), instance);
    moved_.insert(instance);
  }
  latest_[instance] = &found_[network_.instances[instance].model].visits.emplace_back(std::move(visit));
}

void NetworkRun::watch_moved() {
  for (const std::uint32_t instance : std::exchange(moved_, {}))
    watch(instance);
}

void NetworkRun::watch(std::uint32_t instance) {
  if (model_of(instance).atomic()->watches.empty())
    return;
  const Visit& visit = *latest_[instance];
  evaluate::Surroundings& around = machine_.surroundings();
  around.model = &model_of(instance);
  around.members = visit.state.members;
  around.now = Value::of_integer(visit.state.now);
  try {
    evaluate_watches(machine_, visit.state);
  } catch (const evaluate::Abort& abort) {
    note_fault(visit, abort);
    throw;
  }
}

void NetworkRun::note_fault(const Visit& visit, const evaluate::Abort& abort) {
  const Instance& instance = network_.instances[visit.instance];
  note_failure(found_[instance.model], instance.arguments, visit, abort);
}

} // namespace devsc::explore
