#pragma once

#include "ir/equations.h"
#include "ir/processes.h"
#include "ir/table.h"
#include "source/span.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace devsc::ir {

struct Parameter {
  std::string name;
  TypeId type{};
  source::Span span;
  std::string doc;
  std::optional<FunctionId> default_value; ///< takes the parameters before this one, and belongs to no model
  std::string default_text;                ///< as written
};

struct Port {
  std::string name;
  TypeId type{};
  source::Span span;
  std::string doc;
  bool is_array = false;
  std::uint32_t size_member = 0; ///< for an array of an atomic model: the member that holds its size
  /// Set if parameters bound a range in `type`, which is then `int` here. Such a port checks each message that a
  /// coupling delivers to it.
  std::optional<TypeId> widened;

  /// As couplings and files see it.
  TypeId outer_type() const { return widened.value_or(type); }
};

/// A value that each component of an atomic model holds.
struct Member {
  /// The parameters come first, in order. `Derived` members are ints worked out from them: bounds and sizes.
  enum class Role : std::uint8_t { Parameter, Derived, Field };
  std::string name;
  TypeId type{};
  source::Span span;
  Role role = Role::Field;
  bool is_hidden = false;     ///< a field of the scheduler of processes, which is part of the state but is not shown
  bool is_continuous = false; ///< it has an equation
};

struct Watch {
  std::string name;
  source::Span span;
  bool is_array = false;
  std::uint32_t low_member = 0, size_member = 0; ///< for an array: its first index and its size
  std::optional<TypeId> index_enum;              ///< whose variants name the elements of the array
  FunctionId value{};                            ///< takes the index of an array; gives a bool, int, real or time
  /// Takes the same index and gives a real. `value` calls it too, to check it and to give zero where it is zero.
  std::optional<FunctionId> weight;
};

struct Tally {
  std::string name;
  source::Span span;
  bool is_array = false;
  std::uint32_t size_member = 0;
  std::optional<TypeId> index_enum; ///< whose variants name the elements of the array
};

/// How δcon is written. Only the checker and lower/ know what these mean.
enum class Confluence : std::uint8_t { InternalFirst, ExternalFirst, ExternalCancels, Block };

/// One transition that a component may take in its turn of a step.
struct Move {
  /// `Prepare` runs `function`, and `Gather` the handlers. A later move checks the invariants and reschedules for them.
  enum class Transition : std::uint8_t { Internal, External, Confluent, Prepare, Gather };
  /// What must be so at the start of the step, except for `StillDue`: imminent, and no earlier move has rescheduled it.
  enum class When : std::uint8_t { Always, Imminent, HasInput, Both, OnlyImminent, OnlyInput, StillDue };

  Transition transition{};
  When when{};
  std::optional<FunctionId> function;
};

/// Each section is a function, whose span is the section's.
struct Atomic {
  std::vector<Member> members;
  FunctionId configure{};  ///< checks every `requires`, then assigns the derived members
  FunctionId initialize{}; ///< assigns every field its start, in order, then runs s0
  std::optional<FunctionId> time_advance;
  std::optional<FunctionId> output;
  std::optional<FunctionId> internal;
  /// One for each input port, empty where there is no handler. It takes the index of a port array, then the message
  /// unless that is a signal.
  std::vector<std::optional<FunctionId>> handlers;
  std::optional<FunctionId> external; ///< for the whole bag, instead of handlers
  Confluence confluence = Confluence::InternalFirst;
  std::optional<FunctionId> confluent; ///< with Confluence::Block
  std::vector<Move> turn;              ///< in order; lower/ makes it from `confluence`
  std::vector<FunctionId> invariants;  ///< each gives a bool
  std::optional<FunctionId> idle;      ///< gives a bool
  std::vector<Watch> watches;
  std::vector<Tally> tallies;
  std::optional<Processes> processes; ///< if it has a process, a resource or an equation
  std::optional<Equations> equations;

  /// The first transition of a component that is imminent and has input.
  Move::Transition first_in_a_tie() const { return turn.front().transition; }
  /// Whether δint may follow a δext that has rescheduled.
  bool is_internal_overdue() const {
    return turn.back().transition == Move::Transition::Internal && turn.back().when == Move::When::Imminent;
  }
};

/// One index of a component array: `local in low..<high`, or `low..high` if inclusive. The bounds do not read the
/// array's other indices.
struct Dimension {
  std::uint32_t local = 0;
  ExprId low{}, high{};
  bool inclusive = false;
};

/// A `component` declaration. Its expressions belong to the body of `owner`.
struct Component {
  std::string name;
  source::Span span;
  ModelId owner{};
  ModelId model{};
  std::vector<Dimension> dimensions;
  Block prelude;                 ///< runs for each element before its arguments: holds those written out of order
  std::vector<ExprId> arguments; ///< every parameter, in order; evaluated for each element
  /// Set for a family, which has no dimensions or arguments. Its one index is a key of this type.
  std::optional<TypeId> key;
};

struct Endpoint {
  source::Span span;
  std::optional<ComponentId> component; ///< none for a port of the coupled model itself
  std::vector<ExprId> indices;          ///< of a component array, checked
  std::uint32_t port = 0;               ///< among the inputs or the outputs, whichever this end must be
  std::optional<ExprId> port_index;     ///< checked
};

/// A coupling with one receiver; `a -> b, c` is two. Only the filter, the delay, the indices of `to`, the value and the
/// arguments may read the time, a family, `message` and `late_locals`.
struct Coupling {
  /// For `New` and `Delete`, `to` is a member of a family, and has no port.
  enum class Action : std::uint8_t { Send, New, Delete };

  source::Span span;
  /// If `from` is a family, its index is a Local, which takes the key of the member that a message leaves.
  Endpoint from, to;
  std::uint32_t message = 0; ///< a local of the body, with the type of the sending port
  std::optional<ExprId> filter;
  std::optional<ExprId> value; ///< what is delivered; none if it is the message as it is, or the receiver is a signal
  Action action = Action::Send;
  std::optional<ExprId> delay;
  /// Those that have a value only while a message passes: the sender's key, and those of the loops of a CoupleEach.
  std::vector<std::uint32_t> late_locals;
  Block prelude;                 ///< of `New`, as for a Component
  std::vector<ExprId> arguments; ///< likewise
};

struct Coupled {
  FunctionId body{}; ///< takes the model's parameters and builds its network
  std::vector<ComponentId> components;
};

/// A model with its type arguments filled in.
struct Model {
  std::string name;      ///< without type arguments: the first part of a path
  std::string full_name; ///< with them
  source::Span span;     ///< of the name
  std::string doc;
  bool classic = false;
  std::vector<Parameter> parameters;
  std::vector<Port> inputs, outputs;
  std::variant<Atomic, Coupled> kind;

  const Atomic* atomic() const { return std::get_if<Atomic>(&kind); }
  const Coupled* coupled() const { return std::get_if<Coupled>(&kind); }
};

} // namespace devsc::ir
