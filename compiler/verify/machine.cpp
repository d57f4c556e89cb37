#include "verify/machine.h"

#include <fmt/core.h>

namespace devsc::verify {
namespace {

/// States that lengthen at every step cost quadratic time, and would take hours to reach the limit on vertices.
constexpr std::size_t most_growth_in_bytes = 8192;
/// A zone is quadratic in these.
constexpr std::size_t most_clocks = 1000, most_instants = 64;

} // namespace

Machine::Machine(const devs::ProgramInfo& program, const Abstraction& abstraction, Arguments arguments,
                 const Precision& precision, bool notes_senders)
    : program_(program), abstraction_(abstraction), arguments_(arguments), notes_senders_(notes_senders),
      times_(precision, choices_), oracle_(abstraction.asks(), times_, choices_), keeper_(times_) {
  entries_.intern({});
}

void Machine::start(Budget& budget) {
  const Zone no_clocks;
  Interner<Time> seen;
  choices_.follow({});
  do {
    budget.spend();
    choices_.begin_run();
    times_.begin(&no_clocks, {});
    oracle_.begin(true);
    if (!try_start()) {
      starts_ = {{.place = no_id, .course = course()}};
      return;
    }
    Start start{.place = place_of(slots_), .course = course()};
    start.zone.rearrange(times_.zone(), origins_);
    start.zone.shift(shifts_);
    std::vector<Time> key(start.zone.bounds().begin(), start.zone.bounds().end());
    key.push_back(start.place);
    if (seen.intern(key).second)
      starts_.push_back(std::move(start));
    budget.count_vertices(starts_.size(), starts_.size());
  } while (choices_.advance());
}

bool Machine::try_start() {
  origins_.clear();
  shifts_.clear();
  if (!simulation_.emplace(program_, devs::Settings{.listeners = {this}, .oracle = &oracle_}).start(arguments_))
    return false;
  const std::uint32_t count = simulation_->component_count();
  components_.clear();
  changed_.clear();
  loaded_.assign(count, no_id);
  slots_.resize(count);
  held_.resize(count);
  timers_.resize(count);
  instants_.resize(count);
  has_changed_.assign(count, 0);
  for (std::uint32_t id = 0; id < count; ++id) {
    const devs::Component& component = *components_.emplace_back(&simulation_->component(id));
    const Time elapsed = simulation_->first_elapsed(component);
    changed_.push_back({id, true, add_bounds(component.due, elapsed), elapsed});
  }
  capture_changed();
  return true;
}

void Machine::get_timers(PlaceId place, Timers& timers) const {
  timers.components.clear();
  timers.lifespans.clear();
  timers.any_due = false;
  for (const Slot slot : places_[place]) {
    const Local& local = locals_[slot / 2];
    timers.any_due |= is_due(slot);
    for (std::uint32_t clock = 0, count = clock_count(slot); clock < count; ++clock) {
      const bool is_timer = clock == local.instants || (clock == local.timer && !is_due(slot));
      timers.components.push_back(local.component);
      timers.lifespans.push_back(is_timer ? local.lifespan : infinity);
    }
  }
  if (timers.components.size() > most_clocks)
    throw Undecided(fmt::format("more than {} timers run at once", most_clocks));
}

std::string_view Machine::state_of(std::uint32_t local) const {
  return {local_keys_[local].data(), local_keys_[local].size() - sizeof(Local)};
}

const devs::Component& Machine::show_local(std::uint32_t local) {
  const std::uint32_t id = locals_[local].component;
  if (loaded_[id] != local) {
    std::string_view state = state_of(local);
    simulation_->load_state(*components_[id], state);
    loaded_[id] = local;
  }
  return *components_[id];
}

void Machine::load(std::span<const Slot> slots, std::span<const std::uint32_t> expired, const Zone* moment) {
  slots_.assign(slots.begin(), slots.end());
  auto next_expired = expired.begin();
  for (std::uint32_t id = 0, clock = 1; id < slots_.size(); ++id) {
    Slot& slot = slots_[id];
    const Local& local = locals_[slot / 2];
    show_local(slot / 2);
    held_[id] = {entries_[local.entries], clock};
    timers_[id] = {.plus = clock + std::min(local.timer, local.instants)};
    clock += clock_count(slot);
    if (next_expired != expired.end() && *next_expired < clock) {
      ++next_expired;
      ++slot;
    }
    components_[id]->due = is_due(slot) ? 0 : std::max<Time>(local.lifespan, 1);
  }
  simulation_->resume_at(0);
  choices_.begin_run();
  times_.begin(moment, held_);
  oracle_.begin(false);
}

PlaceId Machine::step(PlaceId from, std::span<const std::uint32_t> expired, const Zone& moment,
                      std::span<const devs::Message> inputs, const OutputHandler& on_output) {
  load(places_[from], expired, &moment);
  on_output_ = &on_output;
  changed_.clear();
  senders_.clear();
  origins_.clear();
  shifts_.clear();
  if (!simulation_->step(0, inputs)) {
    recover_from_fault();
    return no_id;
  }
  for (Changed& changed : changed_)
    changed.lifespan =
        changed.rescheduled ? components_[changed.component]->due : locals_[slots_[changed.component] / 2].lifespan;
  if (entries_.size() > 1)
    add_aged();
  capture_changed();
  return place_of(slots_);
}

/// Without this, a clock that no transition touches would grow for ever.
void Machine::add_aged() {
  for (std::uint32_t id = 0; id < slots_.size(); ++id)
    if (std::ranges::count(changed_, id, &Changed::component) == 0 && keeper_.has_aged(id, held_[id]))
      changed_.push_back({id, false, locals_[slots_[id] / 2].lifespan});
}

void Machine::capture_changed() {
  keeper_.begin();
  drafted_.clear();
  for (const Changed& changed : changed_) {
    const devs::Component& component = *components_[changed.component];
    key_.clear();
    simulation_->save_state(component, key_);
    has_changed_[component.id] = 1;
    instants_[component.id].clear();
    if (changed.rescheduled)
      timers_[component.id] = {.plus = 0, .offset = -changed.elapsed};
    if (!abstraction_.layout(component.model).is_plain() || abstraction_.has_symbolic_lifespan(component.model) ||
        (component.id == 0 && times_.precision().origin_horizon)) {
      draft(changed);
    } else {
      settle(changed, {.lifespan = changed.lifespan, .component = component.id});
      loaded_[component.id] = slots_[component.id] / 2;
    }
  }
  auto changed = drafted_.begin();
  keeper_.finish([&](const KeptState& kept) {
    if (kept.instants.size() > most_instants)
      throw Outgrown(fmt::format("{} holds more than {} times at once", simulation_->path(*components_[kept.component]),
                                 most_instants),
                     "Give its collections a bound");
    key_ = kept.bytes;
    instants_[kept.component] = kept.instants;
    loaded_[kept.component] = no_id;
    const Local local{.lifespan = kept.timer == no_id ? changed->lifespan : 0,
                      .component = kept.component,
                      .entries = entries_.intern(kept.entries).first,
                      .instants = static_cast<std::uint32_t>(kept.instants.size()),
                      .timer = kept.timer};
    settle(*changed++, local);
  });
  find_origins();
}

/// A timer that runs on stays of the kind that it is.
void Machine::draft(const Changed& changed) {
  const devs::Component& component = *components_[changed.component];
  std::optional<Form> due;
  bool needs_clock = false;
  if (component.due != 0 && component.due != infinity) {
    if (changed.rescheduled)
      due = oracle_.due(component.id);
    else if (locals_[slots_[component.id] / 2].timer != no_id)
      due = timers_[component.id];
    needs_clock = due.has_value();
    if (!due && changed.rescheduled)
      due = Form{.plus = 0, .offset = component.due};
  }
  keeper_.add(component.id, abstraction_.layout(component.model), key_, due, needs_clock);
  drafted_.push_back(changed);
}

/// `key_` has the fields.
void Machine::settle(const Changed& changed, Local local) {
  if (starts_.empty())
    entry_for(first_sizes_, changed.component) = key_.size();
  else if (key_.size() > first_sizes_[changed.component] + most_growth_in_bytes)
    throw Outgrown(fmt::format("the state of {} has grown by more than {} bytes",
                               simulation_->path(*components_[changed.component]), most_growth_in_bytes),
                   "Give its collections a bound");
  slots_[changed.component] = (2 * intern_key(local)) + (components_[changed.component]->due == 0 ? 1 : 0);
}

std::uint32_t Machine::intern_key(const Local& local) {
  static_assert(std::has_unique_object_representations_v<Local> && std::has_unique_object_representations_v<Entry>);
  key_.append(reinterpret_cast<const char*>(&local), sizeof local);
  const auto [number, is_new] = local_keys_.intern(key_);
  if (is_new)
    locals_.push_back(local);
  return number;
}

std::uint32_t Machine::local_like(std::uint32_t local, std::uint32_t component, std::string_view state) {
  Local like = locals_[local];
  like.component = component;
  key_ = state;
  return intern_key(like);
}

void Machine::find_origins() {
  const auto add = [&](Form instant) {
    origins_.push_back(instant.plus);
    shifts_.push_back(-instant.offset);
    if (instant.offset != 0)
      times_.zone();
  };
  for (std::uint32_t id = 0; id < slots_.size(); ++id) {
    if (std::exchange(has_changed_[id], 0) != 0)
      std::ranges::for_each(instants_[id], add);
    else
      for (std::uint32_t instant = 0; instant < locals_[slots_[id] / 2].instants; ++instant)
        add({.plus = held_[id].first_clock + instant});
    if (has_own_timer(slots_[id]))
      add(timers_[id]);
  }
}

bool Machine::may_end_instant(std::span<const Slot> slots) {
  load(slots, {}, nullptr);
  if (simulation_->end_instant())
    return true;
  recover_from_fault();
  return false;
}

void Machine::recover_from_fault() {
  std::ranges::fill(loaded_, no_id);
  if (const devs::Fault& fault = *simulation_->fault(); fault.kind == devs::Fault::Kind::Limit)
    throw Undecided(fmt::format("{} reached a limit of the simulator: {}", fault.path, fault.rule));
}

void Machine::emitted(const devs::Component& sender, const devs::Message& /*message*/) {
  if (senders_.empty() || senders_.back() != sender.id)
    senders_.push_back(sender.id);
}

void Machine::transitioned(const devs::Component& component, devs::Transition /*kind*/, bool rescheduled) {
  changed_.push_back({.component = component.id, .rescheduled = rescheduled});
}

} // namespace devsc::verify
