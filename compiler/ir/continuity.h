#pragma once

#include "ir/footprint.h"
#include "ir/program.h"

#include <map>
#include <set>

namespace devsc::ir {

/// Whether the code reads a continuous field or `now`.
bool reads_continuous(const Atomic& model, const Footprint& footprint);

/// Whether it is a ComponentMember that reads a continuous field.
bool is_continuous_member(const Program& program, const Expr& expr);
/// Whether any part of it is.
bool observes_continuous(const Program& program, ExprId root);

/// Which values in a piece of a model's code may *vary*: change between transitions, and by degrees. Only reals and
/// times can, and what holds them. An int or a bool that is made from one changes by jumps instead.
class Continuity {
public:
  /// `locals` are known to vary.
  Continuity(const Program& program, const Atomic& model, const Block& code, std::set<std::uint32_t> locals);
  Continuity(const Program& program, const Atomic& model, ExprId code);

  bool varies(ExprId id) const;
  /// Whether the function, or one that it calls, reads a continuous field or `now`.
  bool is_sensitive(FunctionId function) const;

private:
  template <class Code>
  void find_locals(const Code& code);
  bool can_vary(TypeId type, std::set<TypeId> around = {}) const;

  const Program& program_;
  const Atomic& model_;
  std::set<std::uint32_t> locals_;
  mutable std::map<FunctionId, bool> sensitive_;
};

} // namespace devsc::ir
