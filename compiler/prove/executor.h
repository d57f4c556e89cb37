#pragma once

#include "ir/footprint.h"
#include "prove/trail.h"

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <vector>

namespace devsc::prove {

/// What the sections of a model read besides its members.
struct Occasion {
  Term now{}, elapsed{}, remaining{};
  /// The list of messages on a port, at an index that is 0 unless it is an array.
  std::function<Symbol(std::uint32_t port, Term index)> bag;
};

/// Runs the code of one atomic model on symbols, with calls inlined.
///
/// It over-approximates: every real execution matches some values of the unknowns, so a failure that cannot hold cannot
/// happen. A loop that is not unrolled, and a recursive call, is run once from any state that it could have made.
class Executor {
public:
  Executor(const ir::Program& program, const ir::Model& model);

  /// Runs a function from the trail's state, and leaves there the executions that return.
  Symbol call(ir::FunctionId id, const std::vector<Symbol>& arguments = {});
  /// The executions that have left through `keep` since this was last called.
  State take_kept();

  /// Any value of the type.
  Symbol arbitrary(ir::TypeId type);
  /// A list of these elements.
  Symbol list_of(const std::vector<Symbol>& elements, ir::TypeId element_type);
  Term int_member(std::size_t index);
  /// Gives any value to whatever the code may change.
  /// Forgets a member that is a real, or the items of one that is a list of them.
  void havoc_reals(std::uint32_t member);
  void havoc(const ir::Footprint& footprint);
  /// The executions of both, of which none is in both. Where `selector` holds they are those of `a`.
  State merge(Term selector, const State& a, const State& b);
  /// Runs each arm on the executions that take it.
  void branch(Term condition, const std::function<void()>& then, const std::function<void()>& otherwise);

  const ir::Program& program;
  const ir::Model& model;
  Terms terms;
  Symbols symbols{program, terms};
  Trail trail{terms};
  Occasion occasion;

private:
  struct Activation {
    const ir::Function* function = nullptr;
    bool is_general = false; ///< stands for every deeper call of its function
    State returned;          ///< with the result as its only local
    State broken, continued; ///< of the innermost loop
  };

  struct Place {
    const ir::Expr* root = nullptr;
    std::vector<std::pair<ir::ExprId, Symbol>> steps; ///< each Field, Index or Lookup, with its index or key
  };

  using Change = std::function<void(Symbol&)>;

  // executor.cpp: statements and calls
  void spend();
  void leave(State& exits);
  Symbol inline_call(const ir::Function& function, const std::vector<Symbol>& arguments, bool is_general);
  void run(const ir::Block& block);
  void run(ir::StmtId id);
  template <class Array>
  void run_indexed(ir::StmtId id, const Array& array);
  void run_round(const ir::Stmt& loop);
  void run_while(ir::StmtId id);
  void run_for(ir::StmtId id);
  void check_array(Site site, Term index, std::uint32_t size_member);

  // executor_expression.cpp
  Symbol evaluate(ir::ExprId id);
  std::vector<Symbol> evaluate_all(const std::vector<ir::ExprId>& ids, std::size_t first = 0);
  Symbol choose(const ir::Expr& expr);
  Symbol constant(const ir::Expr& expr);
  Symbol calculate(const ir::Expr& expr, const std::vector<Symbol>& operands);
  Symbol native(const ir::Expr& expr, const std::vector<Symbol>& operands);
  Symbol change(ir::ExprId id);
  Term compare(const ir::Expr& expr, const Symbol& a, const Symbol& b);
  Symbol& variable(bool is_member, std::size_t index);
  Symbol field_of(const Symbol& structure, ir::TypeId type, std::size_t field);
  Term is_in_use(const ir::Field& field, std::span<const Term> structure);
  Term within_bounds(std::span<const Term> symbol, ir::TypeId type);
  Term within_ranges(const Symbol& symbol, ir::TypeId known, ir::TypeId wanted, int depth);

  // executor_collection.cpp
  Symbol held(const char* family, ir::TypeId type, const Symbol& collection, Term at);
  Symbol part_of(ir::ExprId id, const Symbol& whole, const Symbol& key);
  /// Nothing is known of such a member, at any time.
  bool is_hidden(const ir::Expr& root) const {
    return root.op == ir::Op::Member && model.atomic()->members[root.value].is_hidden;
  }
  Place locate(ir::ExprId id);
  Symbol read(const Place& place);
  void change(const Place& place, std::size_t step, Symbol& whole, const Change& action);
  void assign(const ir::Stmt& stmt);
  void havoc_place(ir::ExprId place);
  Symbol make_collection(const ir::Expr& expr, const std::vector<Symbol>& operands);
  Symbol query(ir::ExprId id, const std::vector<Symbol>& operands);
  Symbol change_collection(ir::ExprId id, Symbol& collection, const std::vector<Symbol>& operands);

  std::vector<Activation> stack_;
  State kept_;
  const Place* assigned_ = nullptr;
  std::int64_t copies_ = 1; ///< how many times unrolling has multiplied the code being run
  std::int64_t work_ = 0;
};

} // namespace devsc::prove
