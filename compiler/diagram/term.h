#pragma once

#include "ir/program.h"
#include "source/source_set.h"

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace devsc::diagram {

enum class TermId : std::uint32_t {};

/// How tightly a term's text holds together, from the loosest.
enum class Precedence : std::uint8_t { Choice, Or, And, Comparison, Fallback, Sum, Product, Prefix, Primary };

/// A value in terms of the state before a transition, with the text that shows it. An optional or an enum with payloads
/// whose variant is known is a MakeVariant, with no operands if it has no payload, and one if that is unknown.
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
  /// An unknown value that goes by the source of `expr`, in which these names stand for these values.
  TermId as_written(const ir::Expr& expr, const std::vector<ir::ExprId>& names, std::vector<TermId> values,
                    std::int64_t version);
  /// The operation of `expr` on these operands.
  TermId apply(const ir::Expr& expr, std::vector<TermId> operands, std::int64_t version = 0);
  /// An infix operator that gives a bool.
  TermId test(ir::Op op, TermId left, TermId right);
  TermId negation(TermId condition);
  /// `len(collection) > 0`.
  TermId has_items(TermId collection);

  // term_variants.cpp: enums with payloads, and optionals
  /// A variant of any enum, a bool or an optional. If it has a payload, that is unknown and the whole goes by `name`.
  TermId variant(ir::TypeId type, std::int64_t index, std::string name);
  /// What the MakeStruct `expr` makes of these fields.
  TermId constructed(const ir::Expr& expr, std::vector<TermId> fields);
  /// Which variant it is, or for an optional whether it has a value. A plain enum or a bool is its own tag.
  TermId tag(TermId whole);
  /// That field, if it is known what the variant was made with.
  [[nodiscard]] std::optional<TermId> made_with(TermId whole, std::int64_t field) const;
  /// What the Field expression `field` reads, which goes by `name` if it is unknown.
  TermId payload(TermId whole, const ir::Expr& field, std::string name);
  /// `m is c`, if the condition rules out a variant of `m` and the facts rule out all but `c`.
  std::optional<TermId> last_variant(TermId condition, const std::set<TermId>& facts);

  [[nodiscard]] std::string source_of(const ir::Expr& expr) const { return spliced(expr, {}); }
  /// Conditions that all hold, as one text.
  [[nodiscard]] std::string conjunction(const std::vector<TermId>& conditions) const;

private:
  TermId intern(Term term, std::int64_t version = 0);
  TermId infix(ir::Op op, ir::TypeId type, TermId left, TermId right);
  TermId opposite_of(TermId condition);
  std::optional<TermId> simplified_test(ir::Op op, TermId left, TermId right);
  std::optional<TermId> simplified_equality(ir::Op op, TermId left, TermId right);
  [[nodiscard]] bool is_tag(TermId id) const;
  [[nodiscard]] Precedence precedence_of(TermId id) const;
  [[nodiscard]] std::string operand_text(TermId id, Precedence least) const;
  [[nodiscard]] std::string fallback_text(TermId optional, TermId otherwise) const;
  [[nodiscard]] std::string spliced(const ir::Expr& expr, const std::vector<TermId>& operands) const;

  const ir::Program& program_;
  const source::SourceSet& sources_;
  ir::Table<TermId, Term> terms_;
  std::map<TermId, TermId> negations_;
  std::map<std::tuple<ir::Op, ir::TypeId, std::int64_t, std::int64_t, std::vector<TermId>, std::string>, TermId> ids_;
};

} // namespace devsc::diagram
