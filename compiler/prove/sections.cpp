#include "prove/sections.h"

#include "ir/walk.h"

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
  std::ranges::copy(parameters, executor_.trail.state.members.begin());
  run(atomic_.configure);
  run(atomic_.initialize);
}

void Sections::start_anyhow() {
  if (std::ranges::any_of(ir::models_within_families(executor_.program),
                          [&](ir::ModelId id) { return &executor_.program.models[id] == &executor_.model; }))
    executor_.occasion.now = executor_.terms.fresh(Interval{0, INT64_MAX - 1});
  std::vector<Symbol> parameters;
  parameters.reserve(executor_.model.parameters.size());
  for (const ir::Parameter& parameter : executor_.model.parameters)
    parameters.push_back(executor_.arbitrary(parameter.type));
  start(parameters);
}

void Sections::forget_changes_by(const std::vector<ir::FunctionId>& functions) {
  std::vector<ir::ExprId> changed;
  for (const ir::FunctionId section : functions)
    std::ranges::copy_if(footprint(section).changed_places, std::back_inserter(changed),
                         [&](ir::ExprId place) { return ir::root_of(executor_.program, place).op == ir::Op::Member; });
  executor_.havoc({changed});
}

void Sections::forget_continuous_fields() {
  for (std::uint32_t member = 0; member < atomic_.members.size(); ++member)
    if (atomic_.members[member].is_continuous)
      executor_.havoc_reals(member);
}

std::vector<Symbol> Sections::any_element(const auto& array) {
  if (!array.is_array)
    return {};
  const Term offset = executor_.terms.fresh(any_length);
  executor_.trail.assume(executor_.terms.less(offset, executor_.int_member(array.size_member)));
  return {{executor_.terms.add(executor_.int_member(array.low_member), offset)}};
}

void Sections::run_equations(const State& state) {
  if (!atomic_.equations)
    return;
  for (const ir::Equation& equation : atomic_.equations->all) {
    run(equation.rate, any_element(equation));
    executor_.trail.state = state;
  }
  for (const ir::FunctionId tolerance :
       {atomic_.equations->relative_tolerance, atomic_.equations->absolute_tolerance}) {
    run(tolerance);
    executor_.trail.state = state;
  }
}

void Sections::handle_any_message(std::uint32_t port) {
  const Term index = any_index(port);
  const Symbol message = executor_.arbitrary(executor_.model.inputs[port].type);
  run(atomic_.handlers[port], handler_arguments(port, index, message));
}

void Sections::observe(const State& state) {
  for (const ir::Watch& watch : atomic_.watches) {
    executor_.trail.state = state;
    run(watch.value, any_element(watch));
  }
  executor_.trail.state = state;
  run(atomic_.idle);
}

Proofs Sections::conclude(const std::vector<Obligation>& obligations, Solver& solver) {
  std::map<Site, Term> failures;
  for (const Failure& failure : executor_.trail.failures)
    if (failure.site)
      failures[*failure.site] = executor_.terms.either(failures[*failure.site], failure.when);
  std::set<Term> doubts;
  for (const Obligation& obligation : obligations)
    doubts.insert(failures[obligation.site]);
  for (const auto& [invariant, fails] : trouble)
    doubts.insert(fails);
  const std::set<Term> refuted = solver.refuted_among(doubts);

  Proofs proofs;
  for (const Obligation& obligation : obligations)
    if (refuted.contains(failures[obligation.site]))
      proofs.proved.insert(obligation.site);
  for (const auto& [invariant, fails] : trouble)
    if (proofs.proved.contains(invariant) && refuted.contains(fails))
      proofs.needless.insert(invariant);
  return proofs;
}

void Sections::run(std::optional<ir::FunctionId> section, const std::vector<Symbol>& arguments) {
  if (section)
    executor_.call(*section, arguments);
}

bool Sections::sees_change(ir::FunctionId section, const State& before) {
  return std::ranges::any_of(footprint(section).members, [&](std::uint32_t member) {
    return executor_.trail.state.members[member] != before.members[member];
  });
}

Term Sections::evaluate_noting_trouble(ir::FunctionId section) {
  const std::size_t first = executor_.trail.failures.size();
  const Term result = executor_.call(section)[0];
  trouble[section] = executor_.terms.either(trouble[section], executor_.trail.failed_since(first));
  return result;
}

void Sections::check_invariants(const State* legal) {
  for (const ir::FunctionId invariant : atomic_.invariants)
    if (!legal || sees_change(invariant, *legal))
      check({invariant});
}

void Sections::check(const std::vector<ir::FunctionId>& invariants) {
  for (const ir::FunctionId invariant : invariants)
    executor_.trail.check(evaluate_noting_trouble(invariant), invariant);
}

Term Sections::lifespan() {
  Terms& terms = executor_.terms;
  if (!atomic_.time_advance)
    return terms.number(INT64_MAX);
  const Term result = executor_.call(*atomic_.time_advance)[0];
  executor_.trail.check(terms.at_most(terms.number(0), result), *atomic_.time_advance);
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
  executor_.trail.assume(executor_.terms.less(index, executor_.int_member(input.size_member)));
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
