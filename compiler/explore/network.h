#pragma once

#include "evaluate/machine.h"

#include <compare>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace devsc::explore {

/// The top model, or one component at any depth.
struct Instance {
  ir::ModelId model{};
  std::string path;
  evaluate::Value::Items arguments;
  std::uint32_t parent = 0;          ///< this and the rest mean nothing for the top
  ir::ComponentId declaration{};     ///< in the parent's model
  std::size_t precedence = SIZE_MAX; ///< its place in the parent's `select`
  evaluate::Value::Items bounds;     ///< of a coupled model's ports
};

/// A port of an instance, or one element of a port array.
struct Terminal {
  std::uint32_t instance = 0;
  bool is_output = false;
  std::uint32_t port = 0;
  std::int64_t index = 0;

  friend auto operator<=>(const Terminal&, const Terminal&) = default;
};

/// A coupling that the body of `owner` has executed.
struct Link {
  const ir::Coupling* coupling = nullptr;
  std::uint32_t owner = 0;
  std::optional<Terminal> to;                                    ///< none if the message or the time chooses it
  std::vector<std::pair<std::uint32_t, evaluate::Value>> locals; ///< those that it reads for each message
};

/// The instances that one `component` declaration has made.
struct Group {
  struct Axis {
    std::int64_t low = 0, high = 0; ///< inclusive
  };
  std::vector<Axis> axes;
  std::vector<std::uint32_t> elements;
};

/// What a coupled top model builds for one set of parameters.
struct Network {
  std::vector<Instance> instances; ///< the top, then the rest in component order
  std::map<Terminal, std::vector<Link>> links;
  std::map<std::pair<std::uint32_t, ir::ComponentId>, Group> groups; ///< by owner and declaration
  std::map<std::uint32_t, std::int64_t> input_sizes;                 ///< of the top's port arrays
  /// If not, it is only a part of the real one, which is too large for the compiler, calls a C function, or has a
  /// family, a delay or receivers with `for`.
  bool is_whole = true;
};

/// None if the parameters are not allowed, or the body fails.
std::optional<Network> build_network(const ir::Program& program, ir::ModelId top, evaluate::Value::Items parameters);

/// Evaluates the indices of one end of a coupling of `owner`. None if the network has no such component.
std::optional<Terminal> find_terminal(evaluate::Machine& machine, const Network& network, std::uint32_t owner,
                                      const ir::Endpoint& end, bool is_sender);

const ir::Port& port_at(const ir::Program& program, const Network& network, const Terminal& terminal);

/// As in `Shop.router.out[2]`.
std::string name_of(const ir::Program& program, const Network& network, const Terminal& terminal);

} // namespace devsc::explore
