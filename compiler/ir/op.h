#pragma once

// The enums and traits of the operations in ops.def and the statements in statements.def.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace devsc::ir {

enum class Op : std::uint8_t {
#define IR_OP(name, text, traits) name,
#include "ir/ops.def"
};

/// A family of operations, or one that belongs to none. A stage switches over these, and then over each family's enum.
enum class Group : std::uint8_t {
  Arithmetic,
  Comparison,
  Query,
  Change,
  Sugar,
#define IR_OP(name, text, traits) name,
#define IR_FAMILY_OP(family, name, text, traits)
#include "ir/ops.def"
};

enum class Arithmetic : std::uint8_t {
#define IR_ARITHMETIC(name, text, traits) name = static_cast<std::uint8_t>(Op::name),
#include "ir/ops.def"
};

enum class Comparison : std::uint8_t {
#define IR_COMPARISON(name, text, traits) name = static_cast<std::uint8_t>(Op::name),
#include "ir/ops.def"
};

enum class Query : std::uint8_t {
#define IR_QUERY(name, text, traits) name = static_cast<std::uint8_t>(Op::name),
#include "ir/ops.def"
};

enum class Change : std::uint8_t {
#define IR_CHANGE(name, text, traits) name = static_cast<std::uint8_t>(Op::name),
#include "ir/ops.def"
};

enum class Sugar : std::uint8_t {
#define IR_SUGAR(name, text, traits) name = static_cast<std::uint8_t>(Op::name),
#include "ir/ops.def"
};

/// The operation as a member of its family.
template <class Family>
constexpr Family as(Op op) {
  return static_cast<Family>(op);
}

namespace trait {

inline constexpr unsigned plain = 0;
inline constexpr unsigned shared = 1;   ///< a literal, which may have several parents
inline constexpr unsigned harmless = 2; ///< on scalars it is cheap and cannot fail, so it may be evaluated needlessly
inline constexpr unsigned keeps = 4;    ///< its operands end up in its result, or in the place that it changes

struct OfOp {
  std::string_view name;
  Group group;
  unsigned traits;
};

inline constexpr std::array of_ops{
#define IR_OP(name, text, traits) OfOp{text, Group::name, traits},
#define IR_FAMILY_OP(family, name, text, traits) OfOp{text, Group::family, traits},
#include "ir/ops.def"
};

} // namespace trait

inline constexpr std::size_t op_count = trait::of_ops.size();

constexpr std::string_view name_of(Op op) { return trait::of_ops[static_cast<std::size_t>(op)].name; }
constexpr Group group_of(Op op) { return trait::of_ops[static_cast<std::size_t>(op)].group; }
constexpr bool has(Op op, unsigned trait) { return (trait::of_ops[static_cast<std::size_t>(op)].traits & trait) != 0; }

/// Whether the operation changes the place that is its first operand.
constexpr bool changes_place(Op op) { return group_of(op) == Group::Change; }

enum class StmtKind : std::uint8_t {
#define IR_STATEMENT(name, text, sort) name,
#include "ir/statements.def"
};

/// The statements that only the body of a coupled model has.
enum class Structure : std::uint8_t {
#define IR_STRUCTURE(name, text) name = static_cast<std::uint8_t>(StmtKind::name),
#include "ir/statements.def"
};

/// The operands of a Watch statement.
inline constexpr std::size_t watch_name = 0, watch_weight = 1, watch_value = 2, watch_low = 3, watch_size = 4;

namespace trait {

enum class Sort : std::uint8_t { Plain, Loop, Structure };

struct OfStatement {
  std::string_view name;
  Sort sort;
};

inline constexpr std::array of_statements{
#define IR_STATEMENT(name, text, sort) OfStatement{text, Sort::sort},
#include "ir/statements.def"
};

constexpr const OfStatement& of(StmtKind kind) { return of_statements[static_cast<std::size_t>(kind)]; }

} // namespace trait

constexpr std::string_view name_of(StmtKind kind) { return trait::of(kind).name; }
constexpr bool is_loop(StmtKind kind) { return trait::of(kind).sort == trait::Sort::Loop; }
/// Whether only the body of a coupled model has it.
constexpr bool is_structure(StmtKind kind) { return trait::of(kind).sort == trait::Sort::Structure; }

} // namespace devsc::ir
