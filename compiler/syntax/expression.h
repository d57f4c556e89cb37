#pragma once

#include "source/span.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace devsc::syntax {

using source::Span;

/// The text is empty only where a syntax error was reported, as for the member in a half-typed `cpu.`.
struct Name {
  std::string text;
  Span span;
};

struct Expr;
/// Never null unless the member's comment says so.
using ExprPtr = std::unique_ptr<Expr>;

/// Stands for text whose syntax error has been reported.
struct ErrorExpr {};

struct BoolLiteral {
  bool value = false;
};

struct InfLiteral {};

enum class TimeUnit : std::uint8_t { Picosecond, Nanosecond, Microsecond, Millisecond, Second, Minute, Hour, Day };

/// Kept as text so that a time converts exactly.
struct NumberLiteral {
  std::string digits;   ///< `12`, `0.25` or `1e-3`: no sign and no unit.
  bool is_real = false; ///< It has a point or an exponent.
  std::optional<TimeUnit> unit;
};

struct StringLiteral {
  std::string value; ///< UTF-8, escapes resolved.
};

/// Also `now`, `elapsed`, `remaining` and `pi`.
struct NameExpr {
  Name name;
};

/// `job.id`, `Color.red`, `q.helper`, and the `queue.push` of a method call.
struct MemberExpr {
  ExprPtr object;
  Name member;
};

/// `q[i]` or `cell[x, y]`.
struct IndexExpr {
  ExprPtr object;
  std::vector<ExprPtr> indices;
};

struct Argument {
  std::optional<Name> name;
  ExprPtr value;
};

/// A call of a function, a built-in (`print` and `stop` too) or a method, or a struct value.
struct CallExpr {
  ExprPtr callee;
  std::vector<Argument> arguments; ///< As written: the checker enforces that named ones come last.
};

enum class UnaryOp : std::uint8_t { Negate, Not };

struct UnaryExpr {
  UnaryOp op{};
  ExprPtr operand;
};

enum class BinaryOp : std::uint8_t {
  Implies,
  Or,
  And,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Fallback, ///< `x ?? y`
};

struct BinaryExpr {
  BinaryOp op{};
  Span op_span;
  ExprPtr left;
  ExprPtr right;
};

/// `m is ask`
struct IsExpr {
  ExprPtr subject;
  ExprPtr variant; ///< `ask`, `Message.ask` or `q.Message.ask`.
};

struct ConditionalExpr {
  ExprPtr condition;
  ExprPtr then_value;
  ExprPtr else_value;
};

struct ParenExpr {
  ExprPtr inner;
};

/// `[1, 2]`, and `[]`, which is any empty collection.
struct ListExpr {
  std::vector<ExprPtr> elements;
};

/// `lo..hi`, `lo..<hi` or `lo..`.
struct Range {
  Span span;
  ExprPtr low;
  ExprPtr high; ///< Null for `lo..`, which only a type can be.
  bool excludes_high = false;
};

/// `for v in …` or `for k, v in …`.
struct LoopHead {
  Name first;
  std::optional<Name> second;
  std::variant<Range, ExprPtr> over;
  Span span;
};

/// `[e for x in xs if c]`
struct Comprehension {
  ExprPtr element;
  LoopHead head;
  ExprPtr filter; ///< Null if not written.
};

struct MapEntry {
  ExprPtr key;
  ExprPtr value;
};

/// `[1: "a"]`; never empty.
struct MapExpr {
  std::vector<MapEntry> entries;
};

/// One alternative of a `match` arm.
struct Pattern {
  Span span;
  ExprPtr value;                           ///< A literal, a negated number, `red` or `Color.red`; null for `_`.
  std::optional<std::vector<Name>> fields; ///< Those of `ask(t, _)`, where `_` is a name too.
};

struct MatchExprArm {
  std::vector<Pattern> patterns;
  ExprPtr value;
};

struct MatchExpr {
  ExprPtr subject;
  std::vector<MatchExprArm> arms;
};

/// `receive q`. It is only ever the whole value of a `LetStmt`, of an `AssignStmt` with a plain `=`, or of an
/// `ExprStmt`.
struct ReceiveExpr {
  ExprPtr source;
};

struct Expr {
  Span span;
  std::variant<ErrorExpr, BoolLiteral, InfLiteral, NumberLiteral, StringLiteral, NameExpr, MemberExpr, IndexExpr,
               CallExpr, UnaryExpr, BinaryExpr, ConditionalExpr, ParenExpr, ListExpr, MapExpr, MatchExpr, IsExpr,
               Comprehension, ReceiveExpr>
      node;
};

/// The `i in 0..<n` or `k in Kind` of a component, `watch` or `resource` array.
struct IndexBinder {
  Name name;
  std::variant<Range, ExprPtr> over;
};

} // namespace devsc::syntax
