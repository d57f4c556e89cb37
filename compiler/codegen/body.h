#pragma once

#include "codegen/frame.h"

#include <map>
#include <span>
#include <vector>

namespace devsc::codegen {

/// What a function is given besides its parameters. Each gets only those that its model, effects and role call for.
struct Surroundings {
  Value* self = nullptr;
  Value* stream = nullptr;
  Value* outbox = nullptr;
  Value* elapsed = nullptr;
  Value* remaining = nullptr;
  Value* instance = nullptr;
};

/// Calls a function of the program, which borrows its arguments, except for its `LastUses::taken_parameters`.
Value* invoke(Frame& frame, ir::FunctionId function, const Surroundings& surroundings,
              llvm::ArrayRef<Value*> arguments = {});

/// A value, and whether its holder must release it. A borrowed one is good until its place next changes.
struct Operand {
  Value* value = nullptr;
  ir::TypeId type{};
  bool owned = false;
};

/// Generates the statements and expressions of one function of the IR. Its parts are in a file for each kind of
/// construct.
class Body : public Frame {
public:
  Body(Unit& unit, llvm::Function& target, ir::FunctionId source);
  Body(const Body&) = delete;
  Body& operator=(const Body&) = delete;
  virtual ~Body() = default;

  /// Writes the whole function, as `invoke` calls it.
  void define();

  // expressions.cpp
  Operand evaluate(ir::ExprId id);
  Value* owned(ir::ExprId id) { return take(evaluate(id)); }
  Value* scalar(ir::ExprId id) { return evaluate(id).value; }
  Value* condition(ir::ExprId id) { return truth(scalar(id)); }
  /// Left to right, holding on to any that a later one, or a change of state after them all, could free.
  std::vector<Operand> evaluate_all(std::span<const ir::ExprId> ids, bool then_changes_state = false);
  Value* take(const Operand& operand) { return operand.owned ? operand.value : retain(operand.type, operand.value); }
  void drop(std::span<const Operand> operands);
  void drop(const Operand& operand) { drop({&operand, 1}); }

  Value* local(std::uint32_t index);
  ir::TypeId local_type(std::uint32_t index) const { return source.locals[index].type; }
  /// Gives debuggers lines for this function.
  void describe(std::string_view name, source::Span span);

  const ir::FunctionId source_id;
  const ir::Function& source;
  Surroundings surroundings;

protected:
  // statements.cpp
  void generate(const ir::Block& block);
  void generate_all(const ir::Block& block);
  std::size_t open_scope() const { return held_.size(); }
  void close_scope(std::size_t scope);

  // expressions.cpp
  /// Checks the ranges of the type. `bounds` has those ends that depend on the model's parameters.
  void check_within(llvm::Constant* site, ir::TypeId id, Value* value, std::optional<ir::ModelId> model, Value* bounds);

  // For the bodies of coupled models.
  virtual void generate_structure(const ir::Stmt& stmt);
  /// For the operations that read components and families, and for KeptSum and Term.
  virtual Operand observe(const ir::Expr& expr);

private:
  /// A place whose indices and keys have been evaluated.
  struct Place {
    const ir::Expr* root = nullptr;
    std::vector<const ir::Expr*> steps;
    std::vector<Operand> keys; ///< one for each step

    /// Without its keys.
    Place before(std::size_t step) const {
      return {root, {steps.begin(), steps.begin() + static_cast<std::ptrdiff_t>(step)}};
    }
  };

  struct Loop {
    llvm::BasicBlock* next;
    llvm::BasicBlock* exit;
    std::size_t scope;
    const ir::Stmt* walk = nullptr; ///< a ForEach that holds a reference of its own to its collection
    Value* walked = nullptr;        ///< where it does
  };

  // body.cpp
  std::optional<bool> known_truth(ir::ExprId id) const { return known_ ? known_->truth_of(id) : std::nullopt; }
  bool is_known_empty(ir::ExprId id) const { return known_ && known_->is_empty(id); }
  void return_from_function(Value* result);
  Operand call_function(const ir::Expr& expr);

  // statements.cpp
  void generate(ir::StmtId id);
  void generate_print(const ir::Stmt& stmt);
  void release_from(std::size_t scope);
  void release_early(ir::StmtId before);

  // loops.cpp
  void generate_loop_body(const ir::Block& block, Loop loop);
  void leave_loop(llvm::BasicBlock* target);
  void end_walk_early(const ir::Block& block);
  void generate_while(const ir::Stmt& stmt);
  void generate_for_range(const ir::Stmt& stmt);
  void generate_for_each(ir::StmtId id);
  void walk_list(const ir::Stmt& stmt, const Operand& list, Loop loop);
  void walk_keyed(const ir::Stmt& stmt, const Operand& collection, Loop loop);

  // ports.cpp
  const RecordLayout& record_layout() const { return unit.plan.records.at(*source.model); }
  const ir::Model& model() const { return program.models[*source.model]; }
  Value* array_offset(const ir::Expr& index_expr, Value* index, std::string_view name, std::uint32_t size_member);
  Operand read_bag(const ir::Expr& expr);
  Value* folded_length(const ir::Expr& collection);
  bool generate_fold(ir::StmtId loop);
  void generate_emit(const ir::Stmt& stmt);
  void generate_record(const ir::Stmt& stmt);

  // expressions.cpp
  bool may_invalidate(ir::ExprId id) const;
  Operand compute(ir::ExprId id);
  Value* literal(const ir::Expr& known, ir::TypeId type);
  Operand bind(const ir::Expr& expr);
  Operand part_of(std::span<const Operand> whole, ir::TypeId type, Value* part);
  Value* choice(const ir::Expr& expr);
  Value* comparison(const ir::Expr& expr);
  Value* compare(ir::Op op, ir::TypeId type, Value* left, Value* right);
  Operand check_range(ir::ExprId id);
  Operand block_value(const ir::Expr& expr);

  // strings.cpp
  Value* text_of(const Operand& operand);
  Value* join(Value* owned_first, const Operand& second);
  Value* parse(const ir::Expr& expr);

  // natives.cpp
  Value* native(const ir::Expr& expr);

  // services.cpp
  Value* serve(const ir::Expr& expr);

  // numbers.cpp
  Value* arithmetic(const ir::Expr& expr);
  /// Calls a function that takes the context and the site of `expr` before its operands.
  template <std::size_t Arity, std::size_t Given>
    requires(Arity == 2 + Given)
  Value* checked(RuntimeFunction<Arity> support, const ir::Expr& expr, Value* const (&operands)[Given]) {
    return call_at(unit.support(support), expr, operands);
  }
  Value* call_at(llvm::Function* support, const ir::Expr& expr, llvm::ArrayRef<Value*> operands);

  // distributions.cpp
  Value* literal_of(std::span<Value* const> words);
  Value* make_distribution(const ir::Expr& expr);
  Value* draw(const ir::Expr& expr);
  std::vector<Value*> distribution_words(const ir::Expr& expr, std::span<const Operand> parameters);

  // literals.cpp
  llvm::Constant* literal_bytes(std::string_view bytes);
  Value* make_struct(const ir::Expr& expr);
  Value* make_list(ir::TypeId type, llvm::ArrayRef<Value*> elements);
  Value* make_map(const ir::Expr& expr);

  // places.cpp
  Place evaluate_place(ir::ExprId id);
  Value* address(const Place& place, bool to_change, bool adds_key = false);
  Value* read_place(const Place& place);
  Operand move_out(ir::ExprId id);
  void note_change_of(const Place& place);
  Value* element_address(const ir::Expr& access, Value* collection, const Operand& key);
  void check_key(source::Span span, const Operand& key);
  void generate_assign(const ir::Stmt& stmt);

  // tables.cpp
  /// Whether the function needs no checks of ranges or overflow.
  bool is_trusted() const { return source.is_scheduling && trusts_scheduler(); }
  bool trusts_scheduler() const { return unit.options.trusts_scheduler && unit.options.optimization > 0; }
  /// Null unless the place ends in a narrow field.
  const ir::Field* narrow_field(const Place& place) const;
  Value* as_stored(const ir::Field& field, Value* value);
  bool is_in_scheduler(const ir::Expr& expr) const;
  bool is_table_row(const ir::Expr& access) const { return access.op == ir::Op::Index && is_in_scheduler(access); }
  Value* told_apart(Value* access, const Place& place);

  // collections.cpp
  Value* repeated(const ir::Expr& expr);
  Operand element(const ir::Expr& expr);
  Operand inspect(const ir::Expr& expr);
  Operand mutate(const ir::Expr& expr);
  void add_to(const ir::Expr& expr, ir::TypeId type, Value* slot, std::span<const Operand> operands);
  Value* take_from(const ir::Expr& expr, ir::TypeId type, Value* slot, std::span<const Operand> operands);
  void check_not_empty(const ir::Expr& expr, ir::TypeId type, Value* collection);

  const LastUses& last_uses_;
  const Specialization* known_; ///< null outside an atomic model
  std::vector<Value*> locals_;
  std::vector<std::pair<ir::TypeId, Value*>> held_; ///< the addresses of values to release when their scope ends
  std::vector<Loop> loops_;
  const Place* assigned_ = nullptr;
  Value* first_elapsed_ = nullptr;
};

} // namespace devsc::codegen
