#pragma once

#include "explore/exploration.h"
#include "explore/network.h"

#include <span>
#include <vector>

namespace devsc::explore {

/// What the coupled top model builds: first with its defaults, and ordinary values where it has none, then with a few
/// other values of its bools and enums.
std::vector<Network> sample_networks(const ir::Program& program);

/// Runs each network a few times, with sample messages on the top's inputs. A unit of effort costs about as much as
/// exploring one model alone.
Explorations try_networks(const ir::Program& program, std::span<const Network> networks, int effort);

/// One run, with ordinary messages on the top's inputs. See NetworkRun::Options for a crowded one.
Explorations try_once(const ir::Program& program, const Network& network, bool is_crowded);

/// The ways by which the top's inputs lead to one component.
struct Entrance {
  const Network* network = nullptr;
  std::uint32_t instance = 0;
  /// From an input of the component to an input of the top, of the same shape, that may feed it.
  std::map<Terminal, Terminal> inputs;
};

/// Those of the first few components of the model that have any.
std::vector<Entrance> find_entrances(const ir::Program& program, std::span<const Network> networks, ir::ModelId model);

/// Sends the top the messages of a run that a component has made alone, at their times. Gives what then fails in
/// components of that model.
std::vector<Witness> try_from_outside(const ir::Program& program, const Entrance& entrance, const Run& alone);

} // namespace devsc::explore
