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

struct Stmt {
  Span span;
  std::variant<ErrorStmt, LetStmt, AssignStmt, ExprStmt, IfStmt, MatchStmt, ForStmt, WhileStmt, BreakStmt, ContinueStmt,
               KeepStmt, ReturnStmt, EmitStmt, IllegalStmt>
      node;
};

} // namespace devsc::syntax
