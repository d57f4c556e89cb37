#pragma once

#include "ir/op.h"
#include "ir/processes.h"
#include "ir/table.h"
#include "source/span.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace devsc::ir {

using Block = std::vector<StmtId>;

struct Expr {
  Op op = Op::Error;
  TypeId type{};
  source::Span span;
  std::vector<ExprId> operands;
  std::int64_t value = 0;
  double real = 0;
  std::string text;
  Block body;
};

struct Stmt {
  StmtKind kind = StmtKind::Evaluate;
  Act act{}; ///< with StmtKind::Act
  source::Span span;
  std::vector<ExprId> operands;
  std::uint32_t value = 0;
  std::optional<std::uint32_t> second;
  Block body;
  Block otherwise;
};

struct Local {
  std::string name; ///< empty for one that the checker made up
  TypeId type{};
  source::Span span;
};

/// What a function may do, itself or through those that it calls.
struct Effects {
  bool changes_state = false; ///< also `record`, `start` and `stop()`
  bool draws = false;
  bool emits = false;
  bool reads_now = false;
  bool prints = false;
  bool calls_extern = false;
};

/// A `fn` with its type arguments filled in, or a section of a model. One with a result returns on every trail.
struct Function {
  std::string name; ///< for people, as in `Server.δint`; for an `extern fn`, the C symbol
  source::Span span;
  std::optional<ModelId> model; ///< the atomic model whose members it sees
  bool is_extern = false;
  bool is_process = false;           ///< lower/ leaves it empty
  bool is_background = false;        ///< of a process
  bool is_scheduling = false;        ///< part of the scheduler of processes, which proofs trust and do not enter
  std::uint32_t parameter_count = 0; ///< the first locals; they are never assigned
  std::vector<Local> locals;
  TypeId result{};
  Effects effects;
  Block body;
};

} // namespace devsc::ir
