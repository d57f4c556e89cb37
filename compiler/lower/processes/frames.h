#pragma once

#include "lower/processes/machine.h"

namespace devsc::lower {

/// The table in which the processes of one machine keep their arguments, their live locals and their random streams.
class Frames {
public:
  /// `started` are the processes with streams that it may start.
  Frames(Host& host, const Machine& machine, const std::set<ir::FunctionId>& started, bool draws);

  bool exist() const { return table_.has_value(); }
  /// Declares a local with the row of the process.
  ExprId find(const Builder& builder, ExprId process, ir::Block& into) const;

  // `row` is a leaf, which these copy.

  void save(const Builder& builder, ExprId row, const Locals& locals, ir::Block& into) const;
  /// Gives the locals their values, and leaves nothing in the frame that holds memory, of those in `held`.
  void restore(const Builder& builder, ExprId row, const Locals& locals, const Locals& held, ir::Block& into) const;
  /// Declares copies of the locals, in a function in which they begin at `first_local`.
  void read(const Builder& builder, ExprId row, const Locals& locals, std::uint32_t first_local, ir::Block& into) const;

  /// Gives a row with the arguments, and with a stream of this key if it has one.
  ExprId add(const Builder& builder, const std::vector<ExprId>& arguments, std::optional<ExprId> key,
             ir::Block& into) const;
  void discard(const Builder& builder, ExprId row, ir::Block& into) const;

  bool has_stream() const { return position_ || key_; }
  std::optional<ExprId> stream_position(const Builder& builder, ExprId row) const;
  ExprId stream_key(const Builder& builder, ExprId row) const { return field(builder, row, *key_); }
  /// How many of that process it has started; empty if it starts none.
  std::optional<ExprId> started_count(const Builder& builder, ExprId row, ir::FunctionId process) const;

private:
  void describe_points(const Machine& machine) const;
  ExprId field(const Builder& builder, ExprId row, std::uint32_t index) const;
  bool is_parameter(std::uint32_t local) const { return fields_.at(local) < parameter_count_; }

  Host& host_;
  std::size_t parameter_count_;
  TypeId type_{};
  std::map<std::uint32_t, std::uint32_t> fields_; ///< by local; those that are never kept at once may share one
  std::optional<std::uint32_t> position_, key_;
  std::map<ir::FunctionId, std::uint32_t> counts_;
  std::optional<std::uint32_t> table_, free_rows_; ///< members
};

/// Makes the function one that goes on at the point of its process: it skips to there, and restores what is live.
void make_resumable(Host& host, const Machine& machine, const Frames& frames);

} // namespace devsc::lower
