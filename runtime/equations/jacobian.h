#pragma once

#include "equations/system.h"

#include <bit>
#include <cmath>
#include <cstdint>

namespace devs {

/// Finds the Jacobian, and so its sparsity, from one run of the linked rates.
///
/// In that code a real that depends on the unknowns is a *link*: a NaN whose low bits are the number of an unknown or
/// an operation. So it passes through lists, structs and calls as any real does. The compiler supplies the slopes of
/// each operation, and one sweep back over the operations of a rate multiplies them out.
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
    const std::uint32_t number = number_of(real);
    return number == no_link ? real : number < unknowns() ? present_[number] : nodes_[number - unknowns()].value;
  }

  double link(double value, double a, double a_slope, double b, double b_slope) {
    const std::uint32_t from_a = number_of(a), from_b = number_of(b);
    if (from_a == no_link && from_b == no_link)
      return value;
    // An infinite slope, as of sqrt at 0, is of no use to a step.
    return add({value, std::isfinite(a_slope) ? a_slope : 0, std::isfinite(b_slope) ? b_slope : 0, from_a, from_b});
  }

  /// Adds the row of the next rate, given its result, and forgets its operations.
  void end_rate(double result);

private:
  static constexpr std::uint32_t no_link = UINT32_MAX;
  static constexpr std::uint64_t link_mark = 0x7FFD'E75C'0000'0000;

  /// An operation.
  struct Node {
    double value, a_slope, b_slope;
    std::uint32_t a, b;
    double influence = 0; ///< on the rate
  };

  explicit Linker(const Reals& present)
      : present_(present), nodes_(present.get_allocator()), entries_(present.get_allocator()) {}

  std::size_t unknowns() const { return present_.size(); }
  static double link_to(std::size_t number) { return std::bit_cast<double>(link_mark + number); }
  /// The unknowns come first, and then the nodes.
  std::uint32_t number_of(double real) const {
    const std::uint64_t number = std::bit_cast<std::uint64_t>(real) - link_mark;
    return number < unknowns() + nodes_.size() ? static_cast<std::uint32_t>(number) : no_link;
  }
  double add(const Node& node);

  const Reals& present_;
  Scratch<Node> nodes_;
  Entries entries_;
  std::uint32_t row_ = 0;
};

} // namespace devs
