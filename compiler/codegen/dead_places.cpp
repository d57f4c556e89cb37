#include "codegen/dead_places.h"

#include "ir/footprint.h"

#include <algorithm>

namespace devsc::codegen {
namespace {

using StepKind = Access::Step::Kind;

Access::Step key_step(const ir::Program& program, ir::ExprId key) {
  const ir::Expr& expr = program.exprs[key];
  if (expr.op == ir::Op::Integer)
    return {.kind = StepKind::LiteralKey, .numbers = {expr.value}};
  if (expr.op == ir::Op::String)
    return {.kind = StepKind::LiteralKey, .numbers = {expr.text.begin(), expr.text.end()}};
  if (expr.op == ir::Op::CheckRange)
    return key_step(program, expr.operands[0]);
  if (!is_place(program, key))
    return {.kind = StepKind::UnknownKey};
  const Access access = access_of(program, key);
  Access::Step step{.kind = access.has_keys() ? StepKind::UnknownKey : StepKind::VariableKey, .variable = access.root};
  for (const Access::Step& field : access.steps)
    step.numbers.insert(step.numbers.end(), field.numbers.begin(), field.numbers.end());
  return step;
}

/// Whether one may be, or hold, the other. Any two keys may be equal.
bool may_overlap(const Access& a, const Access& b) {
  for (std::size_t step = 0; step < std::min(a.steps.size(), b.steps.size()); ++step)
    if (a.steps[step].kind == StepKind::Field && a.steps[step] != b.steps[step])
      return false;
  return a.root == b.root;
}

} // namespace

bool Access::has_keys() const {
  return std::ranges::any_of(steps, [](const Step& step) { return step.kind != StepKind::Field; });
}

bool is_place(const ir::Program& program, ir::ExprId expr) {
  const ir::Op root = ir::root_of(program, expr).op;
  return root == ir::Op::Local || root == ir::Op::Member;
}

Access access_of(const ir::Program& program, ir::ExprId place) {
  const ir::Expr& expr = program.exprs[place];
  if (expr.operands.empty())
    return {.root = {.is_member = expr.op == ir::Op::Member, .index = static_cast<std::uint32_t>(expr.value)}};
  Access access = access_of(program, expr.operands[0]);
  access.steps.push_back(expr.op == ir::Op::Field ? Access::Step{.numbers = {expr.value}}
                                                  : key_step(program, expr.operands[1]));
  return access;
}

std::vector<Access> blocks_of(TypeLayouts& types, const Access& access, ir::TypeId type) {
  if (!types.layout(type).managed || types.is_large(type))
    return {};
  if (types.kind(type) != ir::TypeKind::Struct)
    return {access};
  std::vector<Access> blocks;
  for (std::int64_t field = 0; field < std::ssize(types[type].fields); ++field) {
    Access inner = access;
    inner.steps.push_back({.numbers = {field}});
    std::ranges::move(blocks_of(types, inner, types[type].fields[field].type), std::back_inserter(blocks));
  }
  return blocks;
}

void DeadPlaces::assign(const Access& place, const std::vector<Access>& blocks) {
  // The collections on the way to it are read.
  std::erase_if(accesses_,
                [&](const Access& dead) { return dead.steps.size() < place.steps.size() && may_overlap(dead, place); });
  change_key(place.root);
  const auto is_unsure = [&](const Access::Step& step) {
    return step.kind == StepKind::UnknownKey || (step.kind == StepKind::VariableKey && step.variable == place.root);
  };
  if (std::ranges::none_of(place.steps, is_unsure))
    accesses_.insert(blocks.begin(), blocks.end());
}

void DeadPlaces::read(const Access& place) {
  std::erase_if(accesses_, [&](const Access& dead) { return may_overlap(dead, place); });
}

void DeadPlaces::use(Variable variable) {
  read({.root = variable});
  change_key(variable);
}

void DeadPlaces::change_key(Variable variable) {
  std::erase_if(accesses_, [&](const Access& dead) {
    return std::ranges::any_of(dead.steps, [&](const Access::Step& step) {
      return step.kind == StepKind::VariableKey && step.variable == variable;
    });
  });
}

void DeadPlaces::keep_common(const DeadPlaces& other) {
  std::erase_if(accesses_, [&](const Access& dead) { return !other.accesses_.contains(dead); });
}

bool DeadPlaces::has_all(const std::vector<Access>& blocks) const {
  return !blocks.empty() && std::ranges::all_of(blocks, [&](const Access& block) { return accesses_.contains(block); });
}

} // namespace devsc::codegen
