#include "codegen/dead_places.h"

#include "ir/footprint.h"

#include <algorithm>

namespace devsc::codegen {
namespace {

using StepKind = Path::Step::Kind;

Path::Step key_step(const ir::Program& program, ir::ExprId key) {
  const ir::Expr& expr = program.exprs[key];
  if (expr.op == ir::Op::Integer)
    return {.kind = StepKind::LiteralKey, .numbers = {expr.value}};
  if (expr.op == ir::Op::String)
    return {.kind = StepKind::LiteralKey, .numbers = {expr.text.begin(), expr.text.end()}};
  if (expr.op == ir::Op::CheckRange)
    return key_step(program, expr.operands[0]);
  if (!is_place(program, key))
    return {.kind = StepKind::UnknownKey};
  const Path path = path_of(program, key);
  Path::Step step{.kind = path.has_keys() ? StepKind::UnknownKey : StepKind::VariableKey, .variable = path.root};
  for (const Path::Step& field : path.steps)
    step.numbers.insert(step.numbers.end(), field.numbers.begin(), field.numbers.end());
  return step;
}

/// Whether one may be, or hold, the other. Any two keys may be equal.
bool may_overlap(const Path& a, const Path& b) {
  for (std::size_t step = 0; step < std::min(a.steps.size(), b.steps.size()); ++step)
    if (a.steps[step].kind == StepKind::Field && a.steps[step] != b.steps[step])
      return false;
  return a.root == b.root;
}

} // namespace

bool Path::has_keys() const {
  return std::ranges::any_of(steps, [](const Step& step) { return step.kind != StepKind::Field; });
}

bool is_place(const ir::Program& program, ir::ExprId expr) {
  const ir::Op root = ir::root_of(program, expr).op;
  return root == ir::Op::Local || root == ir::Op::Member;
}

Path path_of(const ir::Program& program, ir::ExprId place) {
  const ir::Expr& expr = program.exprs[place];
  if (expr.operands.empty())
    return {.root = {.is_member = expr.op == ir::Op::Member, .index = static_cast<std::uint32_t>(expr.value)}};
  Path path = path_of(program, expr.operands[0]);
  path.steps.push_back(expr.op == ir::Op::Field ? Path::Step{.numbers = {expr.value}}
                                                : key_step(program, expr.operands[1]));
  return path;
}

std::vector<Path> blocks_of(TypeLayouts& types, const Path& path, ir::TypeId type) {
  if (!types.layout(type).managed || types.is_large(type))
    return {};
  if (types.kind(type) != ir::TypeKind::Struct)
    return {path};
  std::vector<Path> blocks;
  for (std::int64_t field = 0; field < std::ssize(types[type].fields); ++field) {
    Path inner = path;
    inner.steps.push_back({.numbers = {field}});
    std::ranges::move(blocks_of(types, inner, types[type].fields[field].type), std::back_inserter(blocks));
  }
  return blocks;
}

void DeadPlaces::assign(const Path& place, const std::vector<Path>& blocks) {
  // The collections on the way to it are read.
  std::erase_if(paths_,
                [&](const Path& dead) { return dead.steps.size() < place.steps.size() && may_overlap(dead, place); });
  change_key(place.root);
  const auto is_unsure = [&](const Path::Step& step) {
    return step.kind == StepKind::UnknownKey || (step.kind == StepKind::VariableKey && step.variable == place.root);
  };
  if (std::ranges::none_of(place.steps, is_unsure))
    paths_.insert(blocks.begin(), blocks.end());
}

void DeadPlaces::read(const Path& place) {
  std::erase_if(paths_, [&](const Path& dead) { return may_overlap(dead, place); });
}

void DeadPlaces::use(Variable variable) {
  read({.root = variable});
  change_key(variable);
}

void DeadPlaces::change_key(Variable variable) {
  std::erase_if(paths_, [&](const Path& dead) {
    return std::ranges::any_of(dead.steps, [&](const Path::Step& step) {
      return step.kind == StepKind::VariableKey && step.variable == variable;
    });
  });
}

void DeadPlaces::keep_common(const DeadPlaces& other) {
  std::erase_if(paths_, [&](const Path& dead) { return !other.paths_.contains(dead); });
}

bool DeadPlaces::has_all(const std::vector<Path>& blocks) const {
  return !blocks.empty() && std::ranges::all_of(blocks, [&](const Path& block) { return paths_.contains(block); });
}

} // namespace devsc::codegen
