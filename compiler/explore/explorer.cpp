#include "explore/explorer.h"

#include "explore/trials.h"
#include "ir/walk.h"

#include <algorithm>

namespace devsc::explore {
namespace {

/// Short runs take one unit of effort for each atomic model, and long ones this much more.
constexpr int effort_of_long_runs = 6;

} // namespace

std::span<const Network> Explorer::networks() {
  return networks_.get([&] { return has_coupled_top() ? sample_networks(program_) : std::vector<Network>(); });
}

const LoneExploration& Explorer::alone(ir::ModelId model) {
  return alone_[ir::index_of(model)].get([&] { return explore_alone(program_, model); });
}

const Exploration& Explorer::in_use(ir::ModelId model) {
  return has_coupled_top() ? in_network(short_runs_, 0, model) : alone(model).found;
}

const Exploration& Explorer::in_long_use(ir::ModelId model) {
  return in_network(long_runs_, effort_of_long_runs, model);
}

const Exploration& Explorer::in_network(Once<Explorations>& runs, int more_effort, ir::ModelId model) {
  const Explorations& found = runs.get([&] {
    const auto models = std::ranges::count_if(ir::reachable_models(program_, *program_.top),
                                              [&](ir::ModelId id) { return program_.models[id].atomic(); });
    return try_networks(program_, networks(), static_cast<int>(models) + more_effort);
  });
  const auto exploration = found.find(model);
  return exploration == found.end() ? nothing_ : exploration->second;
}

} // namespace devsc::explore
