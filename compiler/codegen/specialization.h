#pragma once

#include "codegen/constant_parameters.h"

#include <optional>
#include <set>
#include <vector>

namespace devsc::codegen {

/// What is the same in all the components of an atomic model, throughout a run: its constant parameters, and the fields
/// that start as a literal and are changed only by code that those rule out. So a block pays nothing, in time or in
/// code, for the options that a program leaves alone.
class Specialization {
public:
  Specialization(const ir::Program& program, ir::ModelId model, const ConstantParameters& parameters);

  /// The literal that an expression of the model always gives, with no effect and no fault; null if that is not known.
  const ir::Expr* value_of(ir::ExprId id) const;
  std::optional<bool> truth_of(ir::ExprId condition) const;
  /// Whether it is a collection that is always empty.
  bool is_empty(ir::ExprId id) const;

private:
  class ChangeFinder;

  const ir::Expr* fold(const ir::Expr& expr, unsigned depth) const;
  const ir::Expr* compare(const ir::Expr& expr, unsigned depth) const;
  const ir::Expr* boolean(bool truth) const { return truth ? &one_ : &zero_; }

  const ir::Program& program_;
  const ir::Expr zero_{.op = ir::Op::Integer, .value = 0}, one_{.op = ir::Op::Integer, .value = 1};
  std::vector<const ir::Expr*> members_;
};

} // namespace devsc::codegen
