#pragma once

// A block is copied when it is changed while something else holds it. So that `b = added(b, x)` copies nothing, a value
// is moved at its last use, or released if it has none.

#include "codegen/dead_places.h"

#include <map>
#include <set>
#include <vector>

namespace devsc::codegen {

/// What is known of one function.
struct LastUses {
  std::set<std::uint32_t> taken_parameters;           ///< that the caller hands over, rather than lends
  std::set<ir::ExprId> moves;                         ///< reads of places that may take the place's own references
  std::map<ir::StmtId, std::vector<Access>> releases; ///< blocks of locals, to be let go before a statement
  std::set<ir::StmtId> steady_loops;                  ///< whose collection outlasts the loop, unchanged
};

class LastUseFinder {
public:
  LastUseFinder(const ir::Program& program, TypeLayouts& types) : program_(program), types_(types) {}

  /// For a function that the runtime calls, which only lends its arguments.
  void add_section(ir::FunctionId function) { sections_.insert(function); }
  /// For one in which nothing may be moved.
  void leave_alone(ir::FunctionId function) { found_[function]; }

  const LastUses& of(ir::FunctionId id);

private:
  class Scan;

  const std::set<std::uint32_t>& members_used_by(ir::FunctionId function);

  const ir::Program& program_;
  TypeLayouts& types_;
  std::set<ir::FunctionId> sections_;
  std::map<ir::FunctionId, LastUses> found_;
  std::map<ir::FunctionId, std::set<std::uint32_t>> members_used_;
};

} // namespace devsc::codegen
