#pragma once

#include "ir/table.h"
#include "source/span.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace devsc::ir {

/// What an expression does. Operands are evaluated left to right, and every conversion is explicit, except that a value
/// may stand where a type of the same shape is wanted if it `fits`. devs/arithmetic.h defines the arithmetic.
///
/// A *place* is a Local, a Member, or a Field, Index or Lookup of a place. To change one, its indices and keys are
/// evaluated first, then the other operands, and only then is the place found (with its checks) and changed.
enum class Op : std::uint8_t {
  Error, ///< only in a program that did not pass the checker

  Integer,    ///< `value`: a bool, an int, a time in ticks, or the index of a variant
  Real,       ///< `real`
  String,     ///< `text`
  Constant,   ///< the ConstantId `value`; constants of scalar types are written as literals instead
  MakeStruct, ///< (every field, in order)
  MakeList,   ///< (elements...); with no operands, the empty list, heap or map
  MakeMap,    ///< (key, value, key, value...): a map, where the last of equal keys wins, or a heap
  MakeDist,   ///< the devs::DistKind `value` (parameters...); checks the parameters. See devs/distribution_kind.h
  Repeat,     ///< (element, count)

  Local,   ///< local number `value` of the function
  Member,  ///< member number `value` of the atomic model
  Current, ///< in the value of an Assign: what its place holds, as `x` in `x += 1`
  Now,
  Elapsed,
  Remaining,
  Bag,  ///< the messages on input port `value`, as a list; (index) for a port array, which is checked
  Bind, ///< (first, result): gives local `value` the first operand, then evaluates the result

  Field,  ///< (struct): field number `value`
  Index,  ///< (list, index), checked
  Lookup, ///< (map, key), checked; as the whole place of an Assign with no Current, it adds a missing key

  CheckRange, ///< (value), which must be within the ranges, at any depth, of this expression's type. `text` names the
              ///< destination for messages, as in "field `level`"
  NonZero,    ///< (int or time), checked. Every divisor of those types is wrapped in this, unless it is a literal other
              ///< than 0
  ToReal,     ///< (int)

  Add,         ///< two ints, reals, times or strings
  Subtract,    ///< two ints, reals or times; so are Modulo, Min and Max
  Multiply,    ///< two ints or reals
  Divide,      ///< two reals
  FloorDivide, ///< two ints
  Modulo,
  Min,
  Max,
  Negate, ///< an int, real or time; so is Abs
  Abs,
  ScaleTime,  ///< a time and an int or real, in either order
  DivideTime, ///< (time, int or real)
  TimeRatio,  ///< (time, time), a real
  Sqrt,       ///< this to Atan2: reals
  Exp,
  Log,
  Sin,
  Cos,
  Tan,
  Pow,
  Atan2,
  Floor, ///< this to Round: (real), an int
  Ceil,
  Round,
  BitAnd,
  BitOr,
  BitXor,
  ShiftLeft,
  ShiftRight,

  Equal, ///< this to GreaterEqual: two values of one shape. NaN, at any depth, is unequal and unordered
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Not,
  And, ///< short-circuits, as does Or
  Or,
  Conditional, ///< (condition, then, otherwise); `match` becomes a chain of these

  Length,   ///< (list, heap or map), or (string): its number of characters
  Contains, ///< (list, value) or (map, key)
  Top,      ///< (heap), checked non-empty, as is FirstKey
  FirstKey, ///< (heap or map)
  Text,     ///< (value): `str`

  Push,     ///< (list place, value) or (heap place, key, value)
  Insert,   ///< (list place, index, value), checked: 0 to the length
  PopFront, ///< (list or heap place), checked non-empty, as is PopBack
  PopBack,  ///< (list place)
  Remove,   ///< (list place, index), (heap place, value) or (map place, key), checked; gives the value taken
  Clear,    ///< (place)

  Call, ///< the FunctionId `value` (every argument, in order)
  Draw, ///< (dist)

  // Only in the invariant of a coupled model. The first two have the signal type and are only operands of the last two.
  Component,       ///< the ComponentId `value` of this model (indices...), checked
  Subcomponent,    ///< the ComponentId `value` (of a coupled component, indices...), checked to exist
  ComponentMember, ///< (atomic component): member number `value`
};

struct Expr {
  Op op = Op::Error;
  TypeId type{};
  source::Span span;
  std::vector<ExprId> operands;
  std::int64_t value = 0;
  double real = 0;
  std::string text;
};

enum class StmtKind : std::uint8_t {
  Evaluate, ///< (expression), whose value is dropped
  Declare,  ///< (start) of local `value`: `let` and `var`
  Assign,   ///< (place, value)
  If,       ///< (condition) `body` else `otherwise`; `match` becomes a chain of these
  While,    ///< (condition) `body`
  ForBelow, ///< (low, high): local `value` takes low..<high in `body`
  ForUpTo,  ///< (low, high): the same for low..high
  ForEach,  ///< (collection): local `value` takes each element, or each key, with its value in local `second` if any
  Break,
  Continue,
  Return,  ///< () or (result)
  Print,   ///< (values...)
  Illegal, ///< (string)
  Stop,
  Require, ///< (condition)

  // Atomic models
  Keep,
  Emit,       ///< on output port `value`: (index if it is an array, checked; message unless it is a signal)
  SetElapsed, ///< (time), in `initialize`
  Record,     ///< in tally `value`: (index if it is an array, checked; a bool, int, real or time)

  // Coupled models
  SizePort,  ///< (size) of the array that is port `value`, counting the inputs and then the outputs. These come before
             ///< any Component or Couple
  Component, ///< makes the ComponentId `value`
  Couple,    ///< adds the CouplingId `value`
  Select,    ///< puts the ComponentId `value` next in the order: all of it, or the element at (indices...), checked
  Invariant, ///< (condition), over the locals as they are now and the components' state as it will be
};

using Block = std::vector<StmtId>;

struct Stmt {
  StmtKind kind = StmtKind::Evaluate;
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
  bool changes_state = false; ///< also `record` and `stop()`
  bool draws = false;
  bool emits = false;
  bool reads_now = false;
  bool prints = false;
  bool calls_extern = false;
};

/// A `fn` with its type arguments filled in, or a section of a model. One with a result returns on every path.
struct Function {
  std::string name; ///< for people, as in `Server.δint`; for an `extern fn`, the C symbol
  source::Span span;
  std::optional<ModelId> model; ///< the atomic model whose members it sees
  bool is_extern = false;
  std::uint32_t parameter_count = 0; ///< the first locals; they are never assigned
  std::vector<Local> locals;
  TypeId result{};
  Effects effects;
  Block body;
};

} // namespace devsc::ir
