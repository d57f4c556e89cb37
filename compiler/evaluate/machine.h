#pragma once

#include "devs/arithmetic.h"
#include "evaluate/evaluate.h"
#include "ir/footprint.h"
#include "random/stream.h"

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace devsc::evaluate {

struct Message {
  std::uint32_t port = 0;
  std::int64_t index = 0; ///< within a port array
  Value value;
};

/// What the code of an atomic model can see and change besides its locals.
struct Surroundings {
  const ir::Model* model = nullptr; ///< none while evaluating a constant
  std::vector<Value> members;
  std::vector<bool> assigned; ///< for each member: whether `=` has given it, or a part of it, a value
  Value now, elapsed, remaining;
  std::vector<Message> bag;
  std::vector<Message> sent;
  /// Without a stream, draws and the results of C functions are unknown. With one, nothing may be.
  std::optional<devs::Stream> stream;
  bool stopped = false;
  /// Carries out the statements that only the body of a coupled model has.
  std::function<void(const ir::Stmt&)> add_structure;
};

/// How a statement ended. The last two stand for a jump that an unknown condition may or may not have taken.
enum class Flow : std::uint8_t { Next, Break, Continue, Return, Keep, MaybeJump, MaybeReturn };

/// Thrown out of a Machine to end an evaluation.
struct Abort {
  std::variant<Fault, NotConstant> why;
};

/// Runs IR. Code that an unknown value controls is skipped, and whatever it might have changed becomes unknown, so any
/// fault that is met would be met whatever the unknown values are.
class Machine {
public:
  Machine(const ir::Program& program, const Limits& limits) : program_(program), limits_(limits), fuel_(limits.fuel) {}

  struct Returned {
    Value value;
    Flow flow = Flow::Next;
  };

  Value evaluate(ir::ExprId id);
  Returned call(ir::FunctionId id, std::vector<Value> arguments = {});
  /// The rule that the value breaks by being outside the ranges of the type, as in "4 is outside the range 0..3".
  std::optional<std::string> range_problem(const Value& value, ir::TypeId type) {
    return range_problem(value, type, around_.members);
  }
  /// The same where `bounds` has the Member bounds, or some of them.
  std::optional<std::string> range_problem(const Value& value, ir::TypeId type, const Value::Items& bounds);
  /// Pays for looking at all of a value, and says whether all of it is known.
  bool weigh(const Value& value, source::Span span);

  // For those who step through a body themselves.
  void set_local(std::size_t index, Value value);
  /// Null if it has no value yet.
  const Value* local(std::size_t index) const;
  void forget(const ir::Footprint& footprint);
  Flow run(ir::StmtId id);

  const ir::Program& program() const { return program_; }
  Surroundings& surroundings() { return around_; }
  std::int64_t fuel() const { return fuel_; }
  void refuel(std::int64_t fuel) { fuel_ = fuel; }

private:
  struct Frame {
    std::vector<std::optional<Value>> locals;
    Value result;
  };

  /// A place whose indices and keys have been evaluated.
  struct Place {
    const ir::Expr* root = nullptr;
    std::vector<std::pair<ir::ExprId, Value>> steps;
    bool was_read = false; ///< by the value that it is given, as in `x += 1`
  };

  class Nesting;

  // machine.cpp: statements and calls
  [[noreturn]] void fail(ir::ExprId id, std::string rule) const;
  [[noreturn]] void fail(ir::StmtId id, std::string rule) const;
  [[noreturn]] static void give_up(source::Span span, std::string reason, bool exhausted = false);
  void spend(std::size_t fuel, source::Span span);
  Flow skip(ir::StmtId id);
  Flow run(const ir::Block& block);
  Flow assign(const ir::Stmt& stmt);
  Flow check(ir::StmtId id);
  Value::Items action_operands(const ir::Stmt& stmt);
  Flow emit(ir::StmtId id);
  Flow run_loop(ir::StmtId id);
  Flow repeat(ir::StmtId id, const std::function<Value()>& advance);
  template <class Array>
  void check_array(ir::StmtId id, const Array& array, const Value::Items& operands) const;
  std::optional<std::string> array_problem(const Value& index, std::uint32_t size_member,
                                           const std::string& name) const;

  // expression.cpp
  Value::Items evaluate_all(const std::vector<ir::ExprId>& ids, std::size_t first = 0);
  bool weigh_all(std::span<const Value> values, source::Span span);
  Value constant(ir::ConstantId id);
  Value variable(const ir::Expr& expr);
  Value choose(const ir::Expr& expr);
  Value value_or_fail(ir::ExprId id, std::variant<Value, std::string> outcome) const;
  Value serve(const ir::Expr& expr, std::span<const Value> operands); // services.cpp
  Value call_or_draw(ir::ExprId id, Value::Items operands);
  Value make_distribution(ir::ExprId id, std::span<const Value> operands);
  Value text_of(const ir::Expr& expr, const Value& value);
  Value parsed(const ir::Expr& expr, const Value& text);
  Value native(ir::ExprId id, std::span<const Value> operands);
  Value calculated(ir::ExprId id, std::span<const Value> operands);
  Value bag(ir::ExprId id, std::span<const Value> operands);
  Value checked(ir::ExprId id, Value value);
  Value compared(const ir::Expr& expr, const Value& a, const Value& b);

  // collection.cpp
  Place locate(ir::ExprId id);
  Value* find(const Place& place, bool may_add = false);
  Value::Items& own(Value& collection, source::Span span);
  void check_size(std::int64_t size, source::Span span);
  std::size_t checked_index(ir::ExprId id, const Value& index, std::size_t length, bool may_be_length = false) const;
  std::size_t checked_key(ir::ExprId id, const Value::Items& pairs, const Value& key) const;
  void add_pair(ir::ExprId id, bool is_heap, Value::Items& pairs, Value key, Value value);
  Value make_collection(ir::ExprId id, std::span<const Value> operands);
  Value element(ir::ExprId id, const Value::Items& items, const Value& key);
  Value query(ir::ExprId id, std::span<const Value> operands);
  Value change(ir::ExprId id);
  Value take(ir::ExprId id, Value::Items& items, const Value::Items& operands);

  const ir::Program& program_;
  Limits limits_;
  std::int64_t fuel_;
  std::uint32_t depth_ = 0;
  Surroundings around_;
  Frame frame_;
  Place* assigned_ = nullptr;
  std::map<ir::ConstantId, Value> constants_;
};

/// Counts one level of the evaluator's own recursion, and one unit of fuel.
class Machine::Nesting {
public:
  Nesting(Machine& machine, source::Span span) : machine_(machine) {
    machine.spend(1, span);
    if (machine.depth_ >= machine.limits_.depth)
      give_up(span, "its calls are nested too deeply", true);
    ++machine.depth_;
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --machine_.depth_; }

private:
  Machine& machine_;
};

/// `bounds` is an atomic component's members, or the bounds of a coupled one. Nothing if there is no such end, or it is
/// not known.
std::optional<std::int64_t> value_of_bound(ir::Bound bound, const Value::Items& bounds);

} // namespace devsc::evaluate
