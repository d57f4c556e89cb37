#pragma once

#include "lower/processes/host.h"

#include <optional>
#include <ranges>
#include <set>

namespace devsc::lower {

/// An operation, and which of its operands vary; see ir::Continuity.
struct Varying {
  const ir::Expr& expr;
  std::vector<bool> operands;
};

/// Gives what is to stand for an operation with an operand that varies, or nothing to leave it. A call comes here only
/// if it is of an `extern` function.
using Rewrite = std::optional<ExprId> (*)(const Builder& builder, const Varying& operation);

/// Makes rewritten copies of functions, and of those that they call: one for each set of parameters that vary.
class Copies {
public:
  /// `suffix` ends their names.
  Copies(Host& host, std::string suffix, Rewrite rewrite)
      : host_(host), suffix_(std::move(suffix)), rewrite_(rewrite) {}

  ir::FunctionId of(ir::FunctionId source, const std::set<std::uint32_t>& varying_parameters = {});

private:
  void rewrite(ir::Function& copy, const std::set<std::uint32_t>& varying_parameters);

  Host& host_;
  std::string suffix_;
  Rewrite rewrite_;
  std::map<std::pair<ir::FunctionId, std::set<std::uint32_t>>, ir::FunctionId> made_;
};

/// Holds values in locals, within an expression, so that each can be read several times.
class Bindings {
public:
  explicit Bindings(const Builder& builder) : builder_(builder) {}

  Builder::Local hold(ExprId value) { return held_.emplace_back(builder_.local(builder_.type_of(value)), value).first; }
  ExprId around(ExprId result) const {
    for (const auto& [local, value] : std::views::reverse(held_))
      result = builder_.bind(local, value, result);
    return result;
  }

private:
  const Builder& builder_;
  std::vector<std::pair<Builder::Local, ExprId>> held_;
};

} // namespace devsc::lower
