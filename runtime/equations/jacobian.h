#pragma once

#include "equations/system.h"

#include <bit>
#include <cmath>
#include <cstdint>

namespace devs {

/// Finds the Jacobian, and so its sparsity, from one run of the linked rates.
///
/// In that code a real that depends on the unknowns is a *link*: a NaN whose low bits are the number of a node here.
/// So it passes through lists, structs and calls as any real does. The compiler supplies the slopes of each operation,
/// and one sweep back over the nodes multiplies them out.
class Linker {
public:
  struct Entry {
    std::uint32_t row, column;
    double value;
  };
  /// Those of one place add up.
  using Entries = Scratch<Entry>;

  /// Thrown if the equations are too large or too dense for the stiff method.
  struct TooDense {};

  /// At the present values.
  static Entries jacobian(System& system);

  double value_of(double real) const {
    const std::uint32_t node = node_of(real);
    return node == no_node ? real : nodes_[node].value;
  }

  double link(double value, double a, double a_slope, double b, double b_slope) {
    const std::uint32_t from_a = node_of(a), from_b = node_of(b);
    if (from_a == no_node && from_b == no_node)
      return value;
    // An infinite slope, as of sqrt at 0, is of no use to a step.
    return add({value, std::isfinite(a_slope) ? a_slope : 0, std::isfinite(b_slope) ? b_slope : 0, from_a, from_b});
  }

private:
  static constexpr std::uint32_t no_node = UINT32_MAX;
  static constexpr std::uint64_t link_mark = 0x7FFD'E75C'0000'0000;

  struct Node {
    double value, a_slope = 0, b_slope = 0;
    std::uint32_t a = no_node, b = no_node;
    double influence = 0; ///< on the rate that it is part of
  };

  explicit Linker(Pool& pool) : nodes_(pool) {}

  std::uint32_t node_of(double real) const {
    const std::uint64_t number = std::bit_cast<std::uint64_t>(real) - link_mark;
    return number < nodes_.size() ? static_cast<std::uint32_t>(number) : no_node;
  }
  double add(const Node& node);
  Entries sweep(const Reals& rates);

  Scratch<Node> nodes_; ///< the unknowns, then the operations of each rate in turn
};

} // namespace devs
