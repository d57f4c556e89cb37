#pragma once

#include "syntax/type.h"

namespace devsc::syntax {

struct Stmt;

struct Block {
  Span span;
  std::vector<Stmt> statements;
  /// A syntax error lies inside, at any depth, so a declaration or a `return` may be missing.
  bool damaged = false;
};

/// Stands for text whose syntax error has been reported.
struct ErrorStmt {};

/// `let x = e;`, `var x: T = e;` or `var x: T;`.
struct LetStmt {
  bool is_mutable = false;
  Name name;
  TypePtr type;  ///< Null if not written.
  ExprPtr value; ///< Null only in `var x: T;`, which gives the type's start.
};

/// Also the `elapsed = e;` of `s0`. The checker decides whether the target can be assigned.
struct AssignStmt {
  ExprPtr target;
  std::optional<BinaryOp> op; ///< `Add` for `+=`, and so on.
  Span op_span;
  ExprPtr value;
};

/// Any expression parses here; the checker rejects one that is not a call.
struct ExprStmt {
  ExprPtr value;
};

struct IfBranch {
  ExprPtr condition;
  Block body;
  std::optional<Name> binding; ///< The `v` of `if let v = x`, whose condition is `x`.
};

/// A whole `if … else if … else` chain, flat so that a long one costs no stack.
struct IfStmt {
  std::vector<IfBranch> branches;
  std::optional<Block> otherwise;
};

struct MatchStmtArm {
  std::vector<Pattern> patterns;
  Block body;
};

struct MatchStmt {
  ExprPtr subject;
  std::vector<MatchStmtArm> arms;
};

struct ForStmt {
  LoopHead head;
  Block body;
};

struct WhileStmt {
  ExprPtr condition;
  Block body;
};

struct BreakStmt {};
struct ContinueStmt {};
struct KeepStmt {};

struct ReturnStmt {
  ExprPtr value; ///< Null in `return;`.
};

/// `emit port[index](value);`
struct EmitStmt {
  Name port;
  ExprPtr index; ///< Null if not written.
  ExprPtr value; ///< Null if not written.
};

struct IllegalStmt {
  std::string reason;
};

/// `start name(arguments);`
struct StartStmt {
  Name process;
  std::vector<Argument> arguments;
};

// The parser makes the statements from here on only in the body of a process.

struct WaitStmt {
  ExprPtr duration;
};

struct WaitUntilStmt {
  ExprPtr condition;
};

/// `r`, `r[i](2)` or `r[any g in xs]`, in a `seize` or `release`.
struct Need {
  Span span;
  Name resource;
  ExprPtr index;               ///< Null if there is none, or if it is `any`.
  std::optional<LoopHead> any; ///< It has one name, and is never in a `release`.
  ExprPtr amount;              ///< Null if not written.
};

/// `seize a, b by key;` or `seize a, b by key { … }`
struct SeizeStmt {
  std::vector<Need> needs;
  ExprPtr key; ///< Null without `by`.
  std::optional<Block> body;
};

struct ReleaseStmt {
  std::vector<Need> needs;
};

/// `after d { … }`, `when c { … }` or `preempted { … }`
struct TryArm {
  enum class Kind : std::uint8_t { After, When, Preempted };
  Kind kind{};
  Span keyword;
  ExprPtr value; ///< Null for `preempted`.
  Block body;
};

struct TryStmt {
  Block body;
  std::vector<TryArm> arms; ///< Empty only where a syntax error was reported.
};

struct TogetherStmt {
  Block body;
};

struct Stmt {
  Span span;
  std::variant<ErrorStmt, LetStmt, AssignStmt, ExprStmt, IfStmt, MatchStmt, ForStmt, WhileStmt, BreakStmt, ContinueStmt,
               KeepStmt, ReturnStmt, EmitStmt, IllegalStmt, StartStmt, WaitStmt, WaitUntilStmt, SeizeStmt, ReleaseStmt,
               TryStmt, TogetherStmt>
      node;
};

} // namespace devsc::syntax
