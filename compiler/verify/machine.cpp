#include "verify/machine.h"

#include "verify/budget.h"

#include <fmt/core.h>

namespace devsc::verify {
namespace {

/// States that lengthen at every step cost quadratic time, and would take hours to reach the limit on vertices.
constexpr std::size_t most_growth_in_bytes = 8192;
/// A zone is quadratic in these.
constexpr std::size_t most_clocks = 1000;

template <class T>
void append_bytes(std::string& out, T value) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

} // namespace

Machine::Machine(const devs::ProgramInfo& program, Arguments arguments) : simulation_(program, {.listeners = {this}}) {
  if (!simulation_.start(arguments))
    return;
  const std::uint32_t count = simulation_.component_count();
  loaded_.resize(count);
  clocks_.resize(count);
  for (std::uint32_t id = 0; id < count; ++id) {
    const devs::Component& component = *components_.emplace_back(&simulation_.component(id));
    const Time elapsed = simulation_.first_elapsed(component);
    slots_.push_back(capture(id, add_bounds(component.due, elapsed)));
    first_sizes_.push_back(key_.size());
    if (has_clock(slots_.back()))
      first_elapsed_.push_back(elapsed);
  }
  places_.intern(slots_);
}

void Machine::get_timers(PlaceId place, Timers& timers) const {
  timers.components.clear();
  timers.lifespans.clear();
  timers.any_due = false;
  for (const Slot slot : places_[place]) {
    timers.any_due |= is_due(slot);
    if (has_clock(slot)) {
      timers.components.push_back(locals_[slot / 2].component);
      timers.lifespans.push_back(locals_[slot / 2].lifespan);
    }
  }
  if (timers.components.size() > most_clocks)
    throw Undecided(fmt::format("more than {} components have a timer running at once", most_clocks));
}

const devs::Component& Machine::show_local(std::uint32_t local) {
  const std::uint32_t id = locals_[local].component;
  if (loaded_[id] != local) {
    std::string_view key(local_keys_[local].data(), local_keys_[local].size());
    simulation_.load_state(*components_[id], key);
    loaded_[id] = local;
  }
  return *components_[id];
}

void Machine::load(PlaceId place, std::span<const std::uint32_t> expired) {
  slots_.assign(places_[place].begin(), places_[place].end());
  auto next_expired = expired.begin();
  for (std::uint32_t id = 0, clock = 0; id < slots_.size(); ++id) {
    Slot& slot = slots_[id];
    show_local(slot / 2);
    clocks_[id] = has_clock(slot) ? ++clock : 0;
    if (next_expired != expired.end() && *next_expired == clocks_[id]) {
      ++next_expired;
      ++slot;
    }
    components_[id]->due = is_due(slot) ? 0 : locals_[slot / 2].lifespan;
  }
  simulation_.resume_at(0);
}

Machine::Slot Machine::capture(std::uint32_t component, Time lifespan) {
  key_.clear();
  simulation_.save_state(*components_[component], key_);
  append_bytes(key_, lifespan);
  append_bytes(key_, component);
  const auto [local, is_new] = local_keys_.intern(key_);
  if (is_new)
    locals_.push_back({.lifespan = lifespan, .component = component});
  loaded_[component] = local;
  return (2 * local) + (components_[component]->due == 0 ? 1 : 0);
}

PlaceId Machine::step(PlaceId from, std::span<const std::uint32_t> expired, std::span<const devs::Message> inputs,
                      const OutputHandler& on_output) {
  load(from, expired);
  on_output_ = &on_output;
  transitioned_.clear();
  origins_.clear();
  if (!simulation_.step(0, inputs)) {
    recover_from_fault();
    return no_id;
  }
  for (const auto [id, rescheduled] : transitioned_) {
    slots_[id] = capture(id, rescheduled ? components_[id]->due : locals_[slots_[id] / 2].lifespan);
    if (rescheduled)
      clocks_[id] = 0;
    if (key_.size() > first_sizes_[id] + most_growth_in_bytes)
      throw Outgrown(fmt::format("the state of {} has grown by more than {} bytes", simulation_.path(*components_[id]),
                                 most_growth_in_bytes),
                     "Give its collections a bound");
  }
  for (std::uint32_t id = 0; id < slots_.size(); ++id)
    if (has_clock(slots_[id]))
      origins_.push_back(clocks_[id]);
  return places_.intern(slots_).first;
}

bool Machine::may_end_instant(PlaceId place) {
  load(place, {});
  if (simulation_.end_instant())
    return true;
  recover_from_fault();
  return false;
}

void Machine::recover_from_fault() {
  std::ranges::fill(loaded_, no_id);
  if (const devs::Fault& fault = *simulation_.fault(); fault.kind == devs::Fault::Kind::Limit)
    throw Undecided(fmt::format("{} reached a limit of the simulator: {}", fault.path, fault.rule));
}

void Machine::output(const devs::Message& message) { (*on_output_)(message); }

void Machine::transitioned(const devs::Component& component, devs::Transition /*kind*/, bool rescheduled) {
  transitioned_.push_back({.component = component.id, .rescheduled = rescheduled});
}

} // namespace devsc::verify
