#pragma once

#include "ir/program.h"
#include "source/source_set.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace devsc::diagram {

enum class TermId : std::uint32_t {};

/// A value in terms of the state before a transition, with the text that shows it.
struct Term {
  ir::Op op = ir::Op::Local; ///< Local for a value that is known only by its name
  ir::TypeId type{};
  std::int64_t value = 0;
  std::vector<TermId> operands;
  std::string text;

  [[nodiscard]] bool is_known() const { return op == ir::Op::Integer; }
};

/// Makes terms, simplifying what is known. Terms with one id have one value.
class Terms {
public:
  Terms(const ir::Program& program, const source::SourceSet& sources) : program_(program), sources_(sources) {}

  const Term& operator[](TermId id) const { return terms_[id]; }

  /// A bool, int, time or variant.
  TermId known(ir::TypeId type, std::int64_t value);
  /// Unknown values differ if they differ in name or in `version`.
  TermId named(std::string name, ir::TypeId type, std::int64_t version = 0);
  /// An unknown value that goes by the source of `expr`.
  TermId as_written(const ir::Expr& expr, std::int64_t version);
  /// The operation of `expr` on these operands.
  TermId apply(const ir::Expr& expr, std::vector<TermId> operands, std::int64_t version = 0);
  /// An infix operator that gives a bool.
  TermId test(ir::Op op, TermId left, TermId right);
  TermId negation(TermId condition);
  /// `len(collection) > 0`.
  TermId has_items(TermId collection);

  /// Conditions that all hold, as one text.
  [[nodiscard]] std::string conjunction(const std::vector<TermId>& conditions) const;

private:
  TermId intern(Term term, std::int64_t version = 0);
  TermId infix(ir::Op op, ir::TypeId type, TermId left, TermId right);
  TermId opposite_of(TermId condition);
  std::optional<TermId> simplified_test(ir::Op op, TermId left, TermId right);
  [[nodiscard]] std::string operand_text(TermId id, int least_precedence) const;
  [[nodiscard]] std::string spliced(const ir::Expr& expr, const std::vector<TermId>& operands) const;

  const ir::Program& program_;
  const source::SourceSet& sources_;
  ir::Table<TermId, Term> terms_;
  std::map<TermId, TermId> negations_;
  std::map<std::tuple<ir::Op, ir::TypeId, std::int64_t, std::int64_t, std::vector<TermId>, std::string>, TermId> ids_;
};

} // namespace devsc::diagram
