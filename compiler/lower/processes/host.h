#pragma once

#include "lower/builder.h"

#include <functional>
#include <map>
#include <string>

namespace devsc::lower {

/// An atomic model with processes, once the scheduler's members and functions are its own.
class Host {
public:
  Host(ir::Program& program, ir::ModelId id);

  /// The functions that the modeller wrote in it, and those that are made from them.
  std::vector<ir::FunctionId> own_functions() const;

  /// Adds a function of the model, with these parameters.
  ir::FunctionId add_function(const std::string& name, const std::vector<TypeId>& parameters, TypeId result);
  /// Adds one that takes nothing and that proofs do not enter.
  ir::FunctionId define_section(const std::string& name, TypeId result,
                                const std::function<ir::Block(const Builder&)>& body);
  /// Adds a field that is not shown.
  std::uint32_t add_field(std::string name, TypeId type);
  /// A derived member that is one less than this one.
  std::uint32_t last_index(std::uint32_t size_member);
  TypeId list_of(TypeId element) const {
    return program.types.intern({.kind = ir::TypeKind::List, .element = element});
  }

  ir::FunctionId scheduler_function(const std::string& name) const { return scheduler_functions_.at(name); }
  /// Gives a function that the scheduler leaves to the compiler its body.
  void supply(const std::string& name, const std::function<ir::Block(const Builder&)>& body);
  void set_feature(const std::string& name, bool is_used);

  ExprId call(const Builder& builder, const std::string& name, std::vector<ExprId> arguments = {}) const {
    return builder.call(scheduler_function(name), std::move(arguments));
  }
  StmtId run(const Builder& builder, const std::string& name, std::vector<ExprId> arguments = {}) const {
    return builder.evaluate(call(builder, name, std::move(arguments)));
  }
  ExprId member(const Builder& builder, std::uint32_t index) const {
    return builder.make(Op::Member, atomic.members[index].type, {}, index);
  }
  /// A field of the scheduler.
  ExprId member(const Builder& builder, const std::string& name) const {
    return member(builder, scheduler_members_.at(name));
  }
  /// `table[row].field`, for a table of the scheduler.
  ExprId cell(const Builder& builder, const std::string& table, ExprId row, const std::string& field) const;

  ir::Program& program;
  const ir::ModelId id;
  ir::Model& model;
  ir::Atomic& atomic;
  ir::Processes& processes;
  /// Assigns each field that the modeller did not declare its start.
  ir::Block starts;

private:
  std::map<std::string, ir::FunctionId> scheduler_functions_;
  std::map<std::string, std::uint32_t> scheduler_members_;
  std::map<std::uint32_t, std::uint32_t> last_indices_;
};

/// The scheduler's number for no row.
inline constexpr std::int64_t nil = -1;

/// What a statement that only processes have does; empty for any other.
inline std::optional<ir::Act> act_of(const ir::Stmt& stmt) {
  return stmt.kind == StmtKind::Act ? std::optional(stmt.act) : std::nullopt;
}

/// Calls `rewrite` for each statement of the block at any depth, inner ones first, and puts what it adds in its place.
void rewrite_statements(ir::Program& program, ir::Block& block, const std::function<void(StmtId, ir::Block&)>& rewrite);

} // namespace devsc::lower
