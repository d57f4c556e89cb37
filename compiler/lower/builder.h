#pragma once

#include "ir/program.h"

#include <string>
#include <utility>
#include <vector>

namespace devsc::lower {

using ir::ExprId;
using ir::Op;
using ir::StmtId;
using ir::StmtKind;
using ir::TypeId;

/// Makes the code that takes the place of one expression. All of it has that expression's span.
class Builder {
public:
  /// A local, which reads itself anew wherever an expression is wanted, since an expression has only one parent.
  struct Local {
    const Builder& builder;
    std::uint32_t index;
    TypeId type;

    operator ExprId() const { return builder.make(Op::Local, type, {}, index); } // NOLINT(*-explicit-constructor)
  };

  Builder(ir::Program& program, ir::Function& function, source::Span span)
      : program(program), function_(function), span_(span) {}

  TypeId type_of(ExprId id) const { return program.exprs[id].type; }

  ExprId make(Op op, TypeId type, std::vector<ExprId> operands = {}, std::int64_t value = 0) const {
    return program.exprs.add({.op = op, .type = type, .span = span_, .operands = std::move(operands), .value = value});
  }
  ExprId integer(std::int64_t value, TypeId type = ir::int_type) const { return make(Op::Integer, type, {}, value); }
  ExprId test(Op op, ExprId left, ExprId right) const { return make(op, ir::bool_type, {left, right}); }
  ExprId length(ExprId collection) const { return make(Op::Length, ir::int_type, {collection}); }
  ExprId field(ExprId structure, std::uint32_t index) const {
    return make(Op::Field, program.types[type_of(structure)].fields[index].type, {structure}, index);
  }

  Local local(TypeId type) const {
    function_.locals.push_back({.type = type, .span = span_});
    return {*this, static_cast<std::uint32_t>(function_.locals.size() - 1), type};
  }
  ExprId bind(const Local& local, ExprId first, ExprId result) const {
    return make(Op::Bind, type_of(result), {first, result}, local.index);
  }
  ExprId after(ir::Block body, ExprId result) const {
    const ExprId whole = make(Op::Do, type_of(result), {result});
    program.exprs[whole].body = std::move(body);
    return whole;
  }

  StmtId statement(StmtKind kind, std::vector<ExprId> operands, std::uint32_t value = 0, ir::Block body = {}) const {
    return program.stmts.add(
        {.kind = kind, .span = span_, .operands = std::move(operands), .value = value, .body = std::move(body)});
  }
  /// Adds to the block a new local that starts as `start`.
  Local declare(ir::Block& block, TypeId type, ExprId start) const {
    const Local declared = local(type);
    block.push_back(statement(StmtKind::Declare, {start}, declared.index));
    return declared;
  }
  Local declare(ir::Block& block, ExprId start) const { return declare(block, type_of(start), start); }
  StmtId assign(const Local& local, ExprId value) const { return statement(StmtKind::Assign, {local, value}); }
  StmtId push(std::vector<ExprId> operands) const {
    return statement(StmtKind::Evaluate, {make(Op::Push, ir::signal_type, std::move(operands))});
  }
  StmtId illegal_unless(ExprId condition, std::string rule) const {
    const ExprId why = make(Op::String, ir::string_type);
    program.exprs[why].text = std::move(rule);
    return statement(StmtKind::If, {make(Op::Not, ir::bool_type, {condition})}, 0,
                     {statement(StmtKind::Illegal, {why})});
  }

  ir::Program& program;

private:
  ir::Function& function_;
  source::Span span_;
};

} // namespace devsc::lower
