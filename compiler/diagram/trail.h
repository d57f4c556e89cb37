#pragma once

#include "diagram/term.h"
#include "ir/footprint.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace devsc::diagram {

/// Thrown when following a trail takes too much work.
struct TooIntricate {};

/// One way through the sections of an atomic model, with every value but the phase unknown at first. It branches only
/// on conditions that bear on the phase, the messages or the way a section ends, and takes a loop at most once.
class Trail {
public:
  enum class End : std::uint8_t { Next, Jump, Return, Keep, Illegal };

  /// `choices` says, in order, whether each open condition is false; those after them are true.
  Trail(const ir::Program& program, const ir::Model& model, Terms& terms, std::optional<std::uint32_t> phase,
        std::vector<bool> choices);

  void set_phase(std::int64_t variant);
  /// 0 for a model that has no phase.
  std::int64_t phase();
  /// Runs a section or function. A section's parameters are unknown.
  End call(ir::FunctionId id, const std::vector<TermId>& arguments = {});
  /// The result of a section, with a branch for each `?:` or `match` that chooses it.
  TermId result_of(ir::FunctionId id);
  /// That the bag holds messages for this input port.
  TermId has_messages(std::uint32_t port);
  void assume(TermId condition);
  /// Whether the condition holds, if what the trail has met so far settles that.
  std::optional<bool> lookup(TermId condition);

  /// What it chose, as conditions that hold, and as the constructor takes them.
  [[nodiscard]] const std::vector<TermId>& guards() const { return guards_; }
  [[nodiscard]] const std::vector<bool>& choices() const { return choices_; }
  /// `!port(value)` for each message.
  [[nodiscard]] const std::vector<std::string>& outputs() const { return outputs_; }

private:
  struct Frame {
    const ir::Function* function = nullptr;
    std::map<std::int64_t, TermId> locals;
    TermId result{}; ///< its own, or that of the last function that it called
  };

  // trail.cpp: conditions and statements
  bool decide(TermId condition);
  TermId settle(TermId term);
  void spend();
  End run(const ir::Block& block);
  End run(ir::StmtId id);
  End run_if(const ir::Stmt& stmt, ir::StmtId id);
  End run_loop(const ir::Stmt& loop, const ir::Footprint& footprint);
  TermId is_entered(const ir::Stmt& loop);
  void emit(const ir::Stmt& stmt);
  [[nodiscard]] bool matters(const ir::Footprint& footprint) const;

  // trail_values.cpp
  TermId evaluate(ir::ExprId id);
  TermId evaluate_choice(ir::ExprId id);
  TermId evaluate_call(ir::ExprId id);
  TermId evaluate_sugar(const ir::Expr& expr);
  TermId evaluate_fallback(const ir::Expr& expr);
  TermId evaluate_do(ir::ExprId id);
  TermId evaluate_start(const ir::Stmt& declaration);
  std::optional<TermId> evaluate_variant(ir::ExprId id);
  [[nodiscard]] bool has_effects(ir::ExprId id) const;
  std::vector<TermId> evaluate_all(const std::vector<ir::ExprId>& ids);
  TermId local(std::int64_t index);
  void set_local(std::int64_t index, TermId value);
  void assign(ir::ExprId place, ir::ExprId value);
  void forget(ir::ExprId place);
  [[nodiscard]] bool is_phase(ir::ExprId place) const;

  const ir::Program& program_;
  const ir::Model& model_;
  Terms& terms_;
  std::optional<std::uint32_t> phase_;
  std::vector<bool> choices_;
  std::vector<TermId> guards_;
  std::set<TermId> facts_;
  std::map<TermId, TermId> constants_; ///< what the facts say that a term equals
  std::vector<std::string> outputs_;
  std::vector<TermId> members_;
  Frame frame_;
  std::vector<ir::FunctionId> callers_;
  ir::ExprId assigned_{};
  std::int64_t version_ = 0; ///< counts what may have made an unknown value differ from one of the same name
  std::int64_t work_ = 0;
  bool is_illegal_ = false;
};

} // namespace devsc::diagram
