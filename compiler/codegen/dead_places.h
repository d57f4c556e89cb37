#pragma once

#include "codegen/value_layout.h"
#include "ir/program.h"

#include <compare>
#include <cstdint>
#include <set>
#include <vector>

namespace devsc::codegen {

/// A local, or a member of the model.
struct Variable {
  bool is_member = false;
  std::uint32_t index = 0;

  friend auto operator<=>(const Variable&, const Variable&) = default;
};

/// A place, in a form that can be compared. Two equal accesses are one place for as long as their keys do not change.
struct Access {
  struct Step {
    enum class Kind : std::uint8_t { Field, LiteralKey, VariableKey, UnknownKey };
    Kind kind = Kind::Field;
    std::vector<std::int64_t> numbers; ///< the field; the literal; or the fields by which a variable leads to the key
    Variable variable;

    friend auto operator<=>(const Step&, const Step&) = default;
  };

  Variable root;
  std::vector<Step> steps;

  bool has_keys() const;
  friend auto operator<=>(const Access&, const Access&) = default;
};

/// Whether the expression is a Local or Member, or a Field, Index or Lookup of one.
bool is_place(const ir::Program& program, ir::ExprId expr);
Access access_of(const ir::Program& program, ir::ExprId place);

/// The places of the blocks that a value holds directly: itself, or its fields at any depth. None for a large struct.
std::vector<Access> blocks_of(TypeLayouts& types, const Access& access, ir::TypeId type);

/// At one point of a function, the places whose blocks will not be read again: each is assigned first, or goes out of
/// scope. It is worked out backwards, so each of these tells of something that comes before what is known.
class DeadPlaces {
public:
  void assign(const Access& place, const std::vector<Access>& blocks);
  void read(const Access& place);
  /// Anything may be done with it.
  void use(Variable variable);
  /// What has it as a key is no longer the same place.
  void change_key(Variable variable);
  /// For two branches.
  void keep_common(const DeadPlaces& other);

  bool has_all(const std::vector<Access>& blocks) const;
  const std::set<Access>& accesses() const { return accesses_; }

private:
  std::set<Access> accesses_;
};

} // namespace devsc::codegen
