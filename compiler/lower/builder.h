#pragma once

#include "ir/program.h"
#include "ir/services.h"

#include <string>
#include <utility>
#include <vector>

namespace devsc::lower {

using ir::ExprId;
using ir::Op;
using ir::StmtId;
using ir::StmtKind;
using ir::TypeId;

/// Makes code for a function. All of it has one span: that of what it takes the place of.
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

  Builder at(source::Span span) const { return {program, function_, span}; }

  TypeId type_of(ExprId id) const { return program.exprs[id].type; }

  ExprId make(Op op, TypeId type, std::vector<ExprId> operands = {}, std::int64_t value = 0) const {
    return program.exprs.add({.op = op, .type = type, .span = span_, .operands = std::move(operands), .value = value});
  }
  ExprId integer(std::int64_t value, TypeId type = ir::int_type) const { return make(Op::Integer, type, {}, value); }
  ExprId real(double value) const {
    return program.exprs.add({.op = Op::Real, .type = ir::real_type, .span = span_, .real = value});
  }
  ExprId service(ir::Service which, TypeId type, std::vector<ExprId> operands = {}) const {
    return make(Op::Service, type, std::move(operands), static_cast<std::int64_t>(which));
  }
  ExprId test(Op op, ExprId left, ExprId right) const { return make(op, ir::bool_type, {left, right}); }
  ExprId length(ExprId collection) const { return make(Op::Length, ir::int_type, {collection}); }
  ExprId field(ExprId structure, std::uint32_t index) const {
    return make(Op::Field, program.types[type_of(structure)].fields[index].type, {structure}, index);
  }

  ExprId element(ExprId list, ExprId index) const {
    return make(Op::Index, program.types[type_of(list)].element, {list, index});
  }
  ExprId boolean(bool value) const { return integer(value ? 1 : 0, ir::bool_type); }
  ExprId negation(ExprId condition) const { return make(Op::Not, ir::bool_type, {condition}); }
  ExprId call(ir::FunctionId callee, std::vector<ExprId> arguments = {}) const {
    return make(Op::Call, program.functions[callee].result, std::move(arguments), ir::index_of(callee));
  }

  /// One that the function has already.
  Local known(std::uint32_t index) const { return {*this, index, function_.locals[index].type}; }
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
  StmtId assign(ExprId place, ExprId value) const { return statement(StmtKind::Assign, {place, value}); }
  StmtId evaluate(ExprId value) const { return statement(StmtKind::Evaluate, {value}); }
  StmtId push(std::vector<ExprId> operands) const {
    return evaluate(make(Op::Push, ir::signal_type, std::move(operands)));
  }
  StmtId leave(std::vector<ExprId> result = {}) const { return statement(StmtKind::Return, std::move(result)); }
  StmtId only_if(ExprId condition, ir::Block then, ir::Block otherwise = {}) const {
    const StmtId choice = statement(StmtKind::If, {condition}, 0, std::move(then));
    program.stmts[choice].otherwise = std::move(otherwise);
    return choice;
  }
  StmtId illegal_unless(ExprId condition, std::string rule) const {
    const ExprId why = make(Op::String, ir::string_type);
    program.exprs[why].text = std::move(rule);
    return only_if(negation(condition), {statement(StmtKind::Illegal, {why})});
  }

  ir::Program& program;

private:
  ir::Function& function_;
  source::Span span_;
};

inline void append(ir::Block& block, const ir::Block& more) { block.insert(block.end(), more.begin(), more.end()); }

} // namespace devsc::lower
