#include "prove/sections.h"

#include <algorithm>

namespace devsc::prove {

Sections::Sections(Executor& executor) : executor_(executor), atomic_(*executor.model.atomic()) {}

const ir::Footprint& Sections::footprint(ir::FunctionId section) {
  const auto [entry, added] = footprints_.try_emplace(section);
  if (added)
    entry->second = ir::footprint(executor_.program, executor_.program.functions[section].body);
  return entry->second;
}

void Sections::start(const std::vector<Symbol>& parameters) {
  std::ranges::copy(parameters, executor_.path.state.members.begin());
  run(atomic_.configure);
  run(atomic_.initialize);
}

void Sections::run(std::optional<ir::FunctionId> section, const std::vector<Symbol>& arguments) {
  if (section)
    executor_.call(*section, arguments);
}

bool Sections::sees_change(ir::FunctionId section, const State& before) {
  return std::ranges::any_of(footprint(section).members, [&](std::uint32_t member) {
    return executor_.path.state.members[member] != before.members[member];
  });
}

Term Sections::evaluate_noting_trouble(ir::FunctionId section) {
  const std::size_t first = executor_.path.failures.size();
  const Term result = executor_.call(section)[0];
  trouble[section] = executor_.terms.either(trouble[section], executor_.path.failed_since(first));
  return result;
}

void Sections::check_invariants(const State* legal) {
  for (const ir::FunctionId invariant : atomic_.invariants)
    if (!legal || sees_change(invariant, *legal))
      executor_.path.check(evaluate_noting_trouble(invariant), invariant);
}

Term Sections::lifespan() {
  Terms& terms = executor_.terms;
  if (!atomic_.time_advance)
    return terms.number(INT64_MAX);
  const Term result = executor_.call(*atomic_.time_advance)[0];
  executor_.path.check(terms.at_most(terms.number(0), result), *atomic_.time_advance);
  return result;
}

std::vector<Symbol> Sections::handler_arguments(std::uint32_t port, Term index, const Symbol& message) const {
  const ir::Port& input = executor_.model.inputs[port];
  std::vector<Symbol> arguments;
  if (input.is_array)
    arguments.push_back({index});
  if (input.type != ir::signal_type)
    arguments.push_back(message);
  return arguments;
}

Term Sections::any_index(std::uint32_t port) {
  const ir::Port& input = executor_.model.inputs[port];
  if (!input.is_array)
    return executor_.terms.number(0);
  const Term index = executor_.terms.fresh(any_length);
  executor_.path.assume(executor_.terms.less(index, executor_.int_member(input.size_member)));
  return index;
}

Term Sections::remaining(Term now, Term lifespan, Term elapsed) {
  Terms& terms = executor_.terms;
  const Term infinity = terms.number(INT64_MAX);
  const Term left = terms.subtract(lifespan, elapsed);
  const Term is_never_due =
      terms.either(terms.equal(lifespan, infinity), terms.at_most(infinity, terms.add(now, left)));
  return terms.choice(is_never_due, infinity, left);
}

} // namespace devsc::prove
