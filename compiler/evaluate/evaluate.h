#pragma once

#include "evaluate/value.h"
#include "ir/program.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace devsc::evaluate {

struct Limits {
  std::int64_t fuel = 5'000'000; ///< expressions, statements and items copied or compared
  std::uint32_t depth = 6'000;   ///< of expressions, blocks and calls within each other
  std::int64_t size = 1'000'000; ///< of one collection or string
};

/// An evaluation that entered the illegal state.
struct Fault {
  source::Span span;
  std::string rule;                      ///< in plain words: "11 is outside the range 0..10 of field `level`"
  std::optional<ir::ExprId> expr;        ///< the expression whose own check failed
  std::optional<ir::StmtId> stmt;        ///< otherwise the statement whose own check failed
  std::optional<ir::FunctionId> section; ///< otherwise the invariant that was false, or the `ta` that was negative
};

/// An evaluation that cannot be finished by the compiler.
struct NotConstant {
  source::Span span;
  std::string reason;     ///< "it reads `now`"
  bool exhausted = false; ///< a limit was reached, so that it might have been constant after all
};

using Result = std::variant<Value, Fault, NotConstant>;

/// Evaluates an expression, calls included; the functions that it reaches must have their bodies. It is not constant
/// if it reads a local from outside itself, a member or the time, draws, prints, calls C, or holds an Op::Error.
Result evaluate(const ir::Program& program, ir::ExprId expr, const Limits& limits = {});

/// Adds to the program an expression of literals and Make... alone that has this wholly known value.
ir::ExprId to_literal(ir::Program& program, const Value& value, ir::TypeId type, source::Span span);

/// The fault, if any, that starting this atomic model meets whatever its parameters and draws may be.
std::optional<Fault> fault_at_start(const ir::Program& program, ir::ModelId model, const Limits& limits = {});

} // namespace devsc::evaluate
