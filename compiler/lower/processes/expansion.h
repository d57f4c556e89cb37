#pragma once

#include "lower/processes/copy.h"
#include "lower/processes/machine.h"

namespace devsc::lower {

/// The work of `expand`. Each function adds what a statement becomes to `into`.
class Expansion {
public:
  Expansion(Host& host, Machine& machine, Usage& usage);

  void expand_process();

private:
  /// What a jump may leave.
  struct Scope {
    enum class Kind : std::uint8_t { Loop, Call, Attempt, Seizure };
    Kind kind{};
    std::uint32_t local = 0;                   ///< Call: its result. Seizure: the ticket of its grant
    std::optional<std::uint32_t> has_returned; ///< Call: the local that leads a `return` out of loops
    bool is_left_by_return = false;            ///< Loop, Call
  };

  Builder at(source::Span span) const { return {program_, function_, span}; }

  /// For a local that a frame may keep. The role is in users' snapshots, so it never changes.
  Builder::Local as(std::string role, Builder::Local local) const {
    machine_.roles[local.index] = std::move(role);
    return local;
  }

  // expansion.cpp: control flow
  std::uint32_t add_locals(const ir::Function& source);
  ir::Block expand(const ir::Block& block);
  ir::Block expand_within(Scope scope, const ir::Block& block, Scope* after = nullptr);
  void expand(const ir::Stmt& stmt, ir::Block& into);
  void expand_act(const ir::Stmt& stmt, ir::Block& into);
  void expand_loop(const ir::Stmt& loop, ir::Block& into);
  void count_by_hand(ir::Stmt& loop, ir::Block& into) const;
  void walk_by_index(ir::Stmt& loop, ir::Block& into) const;
  void expand_call(const ir::Stmt& stmt, ir::Block& into);
  void expand_return(const ir::Stmt& stmt, ir::Block& into);
  void leave_scopes(Scope::Kind until, const Builder& builder, ir::Block& into);
  StmtId note_call(const Builder& builder) const;

  // suspensions.cpp
  std::uint32_t add_point(source::Span span);
  void suspend(const Builder& builder, std::uint32_t point, ir::Block before, ExprId goes_on, ir::Block& into) const;
  void await(const Builder& builder, std::uint32_t point, ExprId condition, const std::function<StmtId(ExprId)>& enlist,
             ir::Block& into);
  void expand_wait(const ir::Stmt& stmt, ir::Block& into);
  void expand_receive(const ir::Stmt& stmt, ir::Block& into);
  void expand_seize(const ir::Stmt& stmt, ir::Block& into);
  std::vector<ExprId> hold_need(const ir::Stmt& need, ir::Block& into) const;
  void expand_need(const ir::Stmt& stmt, ir::Block& into);
  void expand_any_need(const ir::Stmt& stmt, ir::Block& into);
  void expand_release(const ir::Stmt& stmt, ir::Block& into);
  void expand_try(const ir::Stmt& stmt, ir::Block& into);
  void expand_together(const ir::Stmt& stmt, ir::Block& into);

  Host& host_;
  ir::Program& program_;
  Machine& machine_;
  Usage& usage_;
  ir::Function& function_;
  std::uint32_t first_local_ = 0; ///< of the process whose code is being copied
  std::optional<std::uint32_t> call_;
  std::vector<Scope> scopes_;
  std::optional<std::uint32_t> has_alternative_; ///< a local, within an AnyNeed
};

} // namespace devsc::lower
