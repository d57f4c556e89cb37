#include "diagram/term.h"

#include <algorithm>

namespace devsc::diagram {

using ir::Op;

TermId Terms::variant(ir::TypeId type, std::int64_t index, std::string name) {
  const ir::Type& whole = program_.types[type];
  if (whole.kind != ir::TypeKind::Struct)
    return known(type, index);
  const bool is_optional = program_.types.is_optional(type);
  if (is_optional ? index == 0
                  : std::ranges::none_of(whole.fields, [&](const ir::Field& field) { return field.variant == index; }))
    return intern({.op = Op::MakeVariant,
                   .type = is_optional ? ir::TypeId() : type, // `none` is one value, whatever its type
                   .value = index,
                   .text = is_optional ? "none" : program_.types.variants(type)[index]});
  const TermId unknown = named(name, type);
  return intern({.op = Op::MakeVariant, .type = type, .value = index, .operands = {unknown}, .text = std::move(name)});
}

TermId Terms::constructed(const ir::Expr& expr, std::vector<TermId> fields) {
  const bool is_optional = program_.types.is_optional(expr.type);
  Term term{.op = Op::MakeVariant,
            .type = expr.type,
            .value = terms_[fields[ir::tag_field]].value,
            .text = is_optional ? terms_[fields[ir::held_field]].text : spliced(expr, fields)};
  term.operands = std::move(fields);
  return intern(std::move(term));
}

TermId Terms::tag(TermId whole) {
  const Term& term = terms_[whole];
  const bool has_payloads = program_.types.is(term.type, ir::StructForm::Variants);
  const ir::TypeId type = has_payloads ? program_.types[term.type].fields[ir::tag_field].type : ir::bool_type;
  if (term.op == Op::MakeVariant)
    return known(type, term.value);
  if (has_payloads)
    return intern({.op = Op::Ordinal, .type = type, .operands = {whole}, .text = operand_text(whole, Precedence::Sum)});
  if (program_.types.is_optional(term.type))
    return infix(Op::NotEqual, type, whole, variant(term.type, 0, ""));
  return whole;
}

std::optional<TermId> Terms::made_with(TermId whole, std::int64_t field) const {
  const Term& term = terms_[whole];
  return term.op == Op::MakeVariant && field < std::ssize(term.operands) ? std::optional(term.operands[field])
                                                                         : std::nullopt;
}

TermId Terms::payload(TermId whole, const ir::Expr& field, std::string name) {
  if (const auto given = made_with(whole, field.value))
    return *given;
  return intern(
      {.op = Op::Field, .type = field.type, .value = field.value, .operands = {whole}, .text = std::move(name)});
}

bool Terms::is_tag(TermId id) const {
  return terms_[id].op == Op::Ordinal && program_.types.kind(terms_[id].type) == ir::TypeKind::Enum;
}

std::optional<TermId> Terms::simplified_equality(Op op, TermId left, TermId right) {
  const auto is_made = [&](TermId id) { return terms_[id].op == Op::MakeVariant; };
  const auto is_bare = [&](TermId id) { return is_made(id) && terms_[id].operands.empty(); };
  if (is_made(left) && is_made(right) && terms_[left].value != terms_[right].value)
    return known(ir::bool_type, op == Op::NotEqual ? 1 : 0);
  if (const auto ours = made_with(left, ir::held_field), theirs = made_with(right, ir::held_field);
      ours && theirs && program_.types.is_optional(terms_[left].type))
    return test(op, *ours, *theirs);
  if (is_bare(left) && !is_made(right))
    return test(op, right, left);
  if (is_bare(right) && (is_made(left) || program_.types.is(terms_[right].type, ir::StructForm::Variants)))
    return test(op, tag(left), tag(right));
  return std::nullopt;
}

std::optional<TermId> Terms::last_variant(TermId condition, const std::set<TermId>& facts) {
  const Term& term = terms_[condition];
  if (term.op != Op::NotEqual || !is_tag(term.operands[0]))
    return std::nullopt;
  const ir::TypeId type = terms_[term.operands[0]].type;
  std::vector<TermId> open;
  for (std::int64_t index = 0; index < std::ssize(program_.types.variants(type)); ++index)
    if (const TermId is_it = test(Op::Equal, term.operands[0], known(type, index)); !facts.contains(negation(is_it)))
      open.push_back(is_it);
  return open.size() == 1 ? std::optional(open[0]) : std::nullopt;
}

} // namespace devsc::diagram
