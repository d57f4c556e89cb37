#pragma once

#include "ir/program.h"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <ranges>
#include <vector>

namespace devsc::verify {

/// A *node* stands for one scalar part of a variable, port or expression, in every component and at every time. All the
/// elements of a collection share their nodes, and a struct that can hold itself has only one.
using Node = std::uint32_t;

/// The nodes of one value, in the order of its type.
struct Nodes {
  Node first = 0;
  std::uint32_t count = 1;

  auto all() const { return std::views::iota(first, first + count); }
};

/// What is known of a node. `Flows` sets the first few, and its users the rest.
enum class Mark : std::uint8_t {
  Needed,    ///< what a step does, or whether it fails, may depend on it
  Measured,  ///< a statistic may depend on it
  Unbounded, ///< its type has very many values
  Key,       ///< part of the key of a map or heap
  Given,     ///< such a key that no step has made: of a literal, a parameter or a message
  Rigid,     ///< after the start, something else is done with it than to copy it or test it for equality
  Observed,  ///< a field that an invariant of a coupled model reads
  Stamped,   ///< it may depend on `now`, or on a serial number that the library gives
  Restless,  ///< it may depend on a draw, or on a sum that is added to
  Symbolic,  ///< a time that may be a handle; see times.h
  Vague,     ///< not needed, and not what it would be in a simulator
  Ticket,    ///< it may depend on a counter of which only the order of the values matters
  Name,      ///< it may hold the number by which an element of an array is known
};

/// Where the values of a program can flow. It takes no account of the order of statements, or of who calls a function.
class Flows {
public:
  enum class Kind : std::uint8_t {
    Copy,
    Shift,    ///< to a time that is a sum, a difference or the least or greatest of some
    Derive,   ///< to any other result
    Equality, ///< no flow, but two values that are compared
  };

  struct Edge {
    Node from, to;
    Kind kind;
  };

  enum class Direction : std::uint8_t { Forwards, Backwards, Both };

  struct Visited {
    ir::ExprId expr;
    std::optional<ir::FunctionId> function; ///< none within a constant
  };

  struct Range {
    Nodes nodes;
    ir::TypeId type;
    std::optional<ir::ModelId> model; ///< which has its Member bounds
  };

  /// Covers the code that a run of the top model without statistics may reach.
  explicit Flows(const ir::Program& program);

  bool covers(ir::FunctionId function) const { return functions_.contains(function); }
  Nodes of(ir::ExprId expr) const { return exprs_.at(expr); }
  Nodes member(ir::ModelId model, std::uint32_t index) const { return models_.at(model).members[index]; }
  Nodes output(ir::ModelId model, std::uint32_t port) const { return models_.at(model).outputs[port]; }
  Nodes local(ir::FunctionId function, std::uint32_t index) const { return functions_.at(function).locals[index]; }
  Nodes result(ir::FunctionId function) const { return functions_.at(function).result; }
  /// Of a struct's field; of a list's element; of a map's or heap's key (0) or value (1).
  Nodes part(Nodes whole, ir::TypeId type, std::size_t index) const;

  bool has(Node node, Mark mark) const { return (marks_[node] & bit(mark)) != 0; }
  bool any(Nodes nodes, Mark mark) const;
  void set(Node node, Mark mark) { marks_[node] |= bit(mark); }
  void set(Nodes nodes, Mark mark);
  void clear(Mark mark);
  /// Passes the mark along the edges that `passes` accepts; without that, along all but equalities.
  void spread(Mark mark, Direction direction, const std::function<bool(const Edge&)>& passes = {});
  std::uint32_t size() const { return marks_.size(); }

  /// Each after its operands. A shared literal may be there several times.
  const std::vector<Visited>& visited() const { return visited_; }
  /// The ints that are written in code that runs after the start, and the ranges that must hold there.
  const std::vector<std::pair<Node, std::int64_t>>& literals() const { return literals_; }
  const std::vector<Range>& ranges() const { return ranges_; }

private:
  class Reader;

  struct OfModel {
    std::vector<Nodes> members, inputs, outputs;
  };

  struct OfFunction {
    std::vector<Nodes> locals;
    Nodes result;
  };

  static std::uint16_t bit(Mark mark) { return 1U << static_cast<unsigned>(mark); }
  std::uint32_t width(ir::TypeId type) const;
  bool holds_itself(ir::TypeId type) const;
  Nodes add_nodes(ir::TypeId type);
  void mark_by_type(Nodes nodes, ir::TypeId id);

  const ir::Program& program_;
  mutable std::map<ir::TypeId, std::uint32_t> widths_;
  mutable std::map<ir::TypeId, bool> holds_itself_;
  std::vector<std::uint16_t> marks_;
  std::vector<Edge> edges_;
  std::map<ir::ExprId, Nodes> exprs_;
  std::map<ir::ModelId, OfModel> models_;
  std::map<ir::FunctionId, OfFunction> functions_;
  std::vector<Visited> visited_;
  std::vector<std::pair<Node, std::int64_t>> literals_;
  std::vector<Range> ranges_;
};

/// The types of the parts that `Flows::part` numbers; none for a scalar.
std::vector<ir::TypeId> part_types(const ir::Type& type);

} // namespace devsc::verify
