#include "accept/journal.h"

#include "random/stream.h"

#include <cstring>
#include <utility>

namespace devs {
namespace {

void append_total_state(std::string& out, const Simulation& simulation, const Component& component) {
  const Simulation::Schedule schedule = simulation.schedule(component);
  out.append(reinterpret_cast<const char*>(&schedule), sizeof schedule);
  simulation.save_state(component, out);
}

void toggle(Journal::Digest& digest, std::uint32_t id, const std::string& state) {
  for (std::size_t half = 0; half < digest.size(); ++half) {
    std::uint64_t hash = derive_key(derive_key(half, id), state.size());
    for (std::size_t at = 0; at < state.size(); at += sizeof hash) {
      std::uint64_t word = 0;
      state.copy(reinterpret_cast<char*>(&word), sizeof word, at);
      hash = derive_key(hash, word);
    }
    digest[half] ^= hash;
  }
}

} // namespace

Journal::Digest Journal::digest_of_all(const Simulation& simulation) {
  std::string state;
  simulation.describe_members(state);
  for (const Component* component : simulation.components())
    append_total_state(state, simulation, *component);
  Digest digest{};
  toggle(digest, 0, state);
  return digest;
}

Journal::Journal(Simulation& simulation) : simulation_(simulation), has_changed_(simulation.component_count()) {
  for (std::uint32_t id = 0; id < simulation.component_count(); ++id) {
    saved_.push_back(save(id));
    toggle_in_digest(id);
  }
}

void Journal::note_change(const Component& component) {
  if (!has_changed_[component.id]) {
    has_changed_[component.id] = true;
    changed_.push_back(component.id);
  }
}

std::size_t Journal::mark() {
  for (const std::uint32_t id : changed_) {
    has_changed_[id] = false;
    history_.push_back({id, replace_saved(id, save(id))});
  }
  changed_.clear();
  return history_.size();
}

void Journal::go_back(std::size_t mark) {
  for (; history_.size() > mark; history_.pop_back()) {
    replace_saved(history_.back().id, std::move(history_.back().before));
    note_change(simulation_.component(history_.back().id));
  }
  if (simulation_.fault()) // a transition that did not finish is told to no listener
    for (std::uint32_t id = 0; id < saved_.size(); ++id)
      note_change(simulation_.component(id));
  for (const std::uint32_t id : changed_) {
    has_changed_[id] = false;
    load(id);
  }
  changed_.clear();
}

std::string Journal::save(std::uint32_t id) const {
  std::string state;
  append_total_state(state, simulation_, simulation_.component(id));
  return state;
}

void Journal::load(std::uint32_t id) {
  Simulation::Schedule schedule;
  std::memcpy(&schedule, saved_[id].data(), sizeof schedule);
  std::string_view state = std::string_view(saved_[id]).substr(sizeof schedule);
  simulation_.load_state(simulation_.component(id), state);
  simulation_.set_schedule(simulation_.component(id), schedule);
}

std::string Journal::replace_saved(std::uint32_t id, std::string state) {
  toggle_in_digest(id);
  std::swap(saved_[id], state);
  toggle_in_digest(id);
  return state;
}

void Journal::toggle_in_digest(std::uint32_t id) { toggle(digest_, id, saved_[id]); }

} // namespace devs
