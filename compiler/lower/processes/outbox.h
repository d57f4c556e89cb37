#pragma once

#include "lower/processes/host.h"
#include <set>

namespace devsc::lower {

/// The messages that processes have emitted and λ is still to send, and a `stop()` that waits for that.
class Outbox {
public:
  /// Replaces each Emit and Stop of the model, and gives it its λ.
  explicit Outbox(Host& host);

  ExprId is_empty(const Builder& builder) const;
  /// Whether it is empty and the run is to go on.
  ExprId is_quiet(const Builder& builder) const;
  /// For the start of a transition that follows λ.
  ir::Block after_sending(const Builder& builder) const;
  /// For the end of any transition.
  ir::Block after_settling(const Builder& builder) const;

private:
  void define_letters(const std::set<std::uint32_t>& ports);
  StmtId post(const Builder& builder, const ir::Stmt& emit) const;
  void define_output();

  Host& host_;
  TypeId letter_{};                              ///< an enum with a variant for each port in use
  std::vector<std::uint32_t> ports_;             ///< by variant
  std::optional<std::uint32_t> letters_, stops_; ///< members
};

} // namespace devsc::lower
