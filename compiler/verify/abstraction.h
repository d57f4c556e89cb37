#pragma once

#include "verify/asks.h"
#include "verify/flows.h"
#include "verify/stencil.h"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace devsc::verify {

/// Counters of tickets start here, so that a ticket can be told from what else its field may hold.
inline constexpr std::int64_t first_ticket = 0x35a7'1c3e'0000'0000;

using IsInLibrary = std::function<bool(source::Span)>;

/// The program that is searched in place of a simulator's: one that has finitely many states where that only counts,
/// keeps statistics or reads the clock, and that leaves draws and the order of times to an oracle.
class Abstraction {
public:
  /// `heard` are the outputs of the top model whose values matter.
  Abstraction(const ir::Program& original, std::span<const std::uint32_t> heard, const IsInLibrary& is_in_library);
  Abstraction(const Abstraction&) = delete;
  Abstraction& operator=(const Abstraction&) = delete;

  const ir::Program& program() const { return program_; }
  /// Whether that does just what the original does.
  bool is_exact() const { return is_exact_; }
  /// Of the program as it was before the asks were put in.
  const Flows& flows() const { return flows_; }
  std::span<const Ask> asks() const { return asks_; }
  /// By the number of a model in the compiled program.
  const Layout& layout(std::uint32_t model) const { return layouts_[model]; }
  bool has_symbolic_lifespan(std::uint32_t model) const { return has_symbolic_lifespan_[model]; }
  /// Whether it has resources, and no code that changes a capacity.
  bool has_fixed_resources(std::uint32_t model) const;

private:
  void find_needed(std::span<const std::uint32_t> heard, const IsInLibrary& is_in_library);
  void find_symbolic();
  void find_vague();
  std::vector<Node> find_tickets(const IsInLibrary& is_in_library);
  void for_each_field(const std::function<void(ir::ModelId, std::uint32_t, const ir::Member&)>& visit) const;

  ir::Program program_;
  std::vector<ir::ModelId> models_;
  Flows flows_;
  std::vector<Ask> asks_;
  std::vector<Layout> layouts_;
  std::vector<bool> has_symbolic_lifespan_;
  bool is_exact_ = true;
};

} // namespace devsc::verify
