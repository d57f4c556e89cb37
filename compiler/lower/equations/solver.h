#pragma once

#include "lower/processes/conditions.h"

namespace devsc::lower {

/// Joins the equations of a model to its scheduler. The solver follows its curve before each transition, is told when
/// the curve is void, and plans its next step when the transition has settled.
class Solver {
public:
  /// Before the conditions are lowered.
  Solver(Host& host, const Machines& all);

  Reader as_reader() const { return reader_; }
  /// Once the sections are defined, adds its part to them. `is_quiet` makes a test that nothing is to be sent and that
  /// the run goes on.
  void join_sections(const std::function<ExprId(const Builder&)>& is_quiet);

private:
  ExprId solution_field(const Builder& builder, std::string_view name) const;
  /// Runs `action` with each process that waits on a continuous condition, and the point of that.
  ir::Block for_each_waiter(const Builder& builder, const std::function<StmtId(ExprId, ExprId)>& action) const;
  ir::Block keep_lengths(const Builder& builder);
  void make_copies();
  void join_time_advance();
  void join_idle(const std::function<ExprId(const Builder&)>& is_quiet);

  Host& host_;
  ir::Equations& equations_;
  std::set<std::uint32_t> points_; ///< whose conditions are continuous
  std::optional<ir::FunctionId> written_idle_;
  std::map<std::uint32_t, std::uint32_t> lengths_; ///< for each continuous list, the member that has its length
  Reader reader_;
};

} // namespace devsc::lower
