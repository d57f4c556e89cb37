// The invariants and watches of coupled models. The runtime's side is kernel/observers.h and kernel/kept_sums.h.

#include "codegen/coupled_body.h"
#include "codegen/equations.h"
#include "codegen/facts.h"
#include "codegen/image.h"
#include "codegen/routing.h"
#include "codegen/statistics.h"
#include "ir/continuity.h"
#include "ir/footprint.h"

#include <algorithm>

namespace devsc::codegen {
namespace {

std::vector<std::uint32_t> locals_read(const ir::Program& program, const std::vector<ir::ExprId>& exprs) {
  const std::set<std::uint32_t> locals = ir::free_locals(program, exprs);
  return {locals.begin(), locals.end()};
}

/// Not the key of a member's invariant.
std::vector<std::uint32_t> locals_of_invariant(const ir::Program& program, const ir::Stmt& stmt) {
  std::vector<std::uint32_t> locals = locals_read(program, stmt.operands);
  std::erase(locals, stmt.second);
  return locals;
}

std::vector<std::uint32_t> locals_of_watch(const ir::Program& program, const ir::Stmt& stmt) {
  return locals_read(program, {stmt.operands[ir::watch_weight], stmt.operands[ir::watch_value]});
}

/// The Term of a KeptSum. Those of other sums are in the head of its loop, or within it.
ir::ExprId term_of(const ir::Program& program, const ir::Expr& sum) {
  const ir::Stmt& loop = program.stmts[program.exprs[sum.operands[0]].body.back()];
  return program.exprs[program.stmts[loop.body.back()].operands[1]].operands[1];
}

} // namespace

llvm::Function* CoupledBody::closure(std::string_view kind, ir::ExprId code, llvm::Type* result,
                                     std::size_t environments, const std::function<void(CoupledBody&)>& define) {
  const std::string suffix = "." + std::string(kind);
  return unit.function(unit.model_name(owner_) + suffix + "." + std::to_string(ir::index_of(code)), result,
                       std::vector<llvm::Type*>(1 + environments, unit.pointer),
                       [&unit = unit, id = source_id, name = program.models[owner_].name + suffix, code,
                        define](llvm::Function& target) {
                         CoupledBody body(unit, target, id);
                         body.describe(name, unit.program.exprs[code].span);
                         define(body);
                       });
}

void CoupledBody::generate_invariant(const ir::Stmt& stmt) {
  llvm::Function* check = closure("invariant", stmt.operands[0], unit.nothing, 1,
                                  [&stmt](CoupledBody& body) { body.define_invariant(stmt); });
  tie_instance(stmt.span, [&] {
    const auto [environment, words] = capture({.locals = locals_of_invariant(program, stmt)});
    if (stmt.second)
      call(ABI(devs_add_member_invariant),
           {context, groups_.at(ir::ComponentId{stmt.value}).first, check, environment, words});
    else
      call(ABI(devs_add_observer), {context, check, environment, words, builder.getFalse()});
  });
}

void CoupledBody::define_invariant(const ir::Stmt& stmt) {
  restore(argument(1), locals_of_invariant(program, stmt), 0);
  if (stmt.second)
    store(load(local_type(*stmt.second), call(ABI(devs_observed_key), {context})), local(*stmt.second));
  fail_if(builder.CreateNot(condition(stmt.operands[0])), unit.site(stmt.span), devs::Rule::Invariant);
  leave();
}

/// Each element of an array is an observer of its own.
void CoupledBody::generate_watch(const ir::Stmt& stmt) {
  llvm::Function* read = closure("watch", stmt.operands[ir::watch_value], unit.nothing, 1,
                                 [&stmt](CoupledBody& body) { body.define_watch(stmt); });
  Value* low = stmt.second ? scalar(stmt.operands[ir::watch_low]) : number(0);
  Value* size = stmt.second ? scalar(stmt.operands[ir::watch_size]) : number(1);
  const ir::TypeId index_type = stmt.second ? local_type(*stmt.second) : ir::int_type;
  Image<devs::StatisticInfo> info =
      describe_statistic(unit, program.exprs[stmt.operands[ir::watch_name]].text, stmt.second.has_value(), index_type);
  info->is_watch = true;
  info->is_time = program.exprs[stmt.operands[ir::watch_value]].type == ir::time_type;
  const bool is_continuous =
      std::ranges::any_of(stmt.operands, [&](ir::ExprId part) { return ir::observes_continuous(program, part); });
  if (is_continuous)
    info.point(&devs::StatisticInfo::feed,
               coupled_feed(unit, closure("curve", stmt.operands[ir::watch_value], builder.getDoubleTy(), 2,
                                          [&stmt](CoupledBody& body) { body.define_watch_reading(stmt); })));
  const auto add_observers = [&] {
    Value* first = widen(call(ABI(devs_add_coupled_meters), {context, unit.data(info.constant()), low, size}));
    repeat(size, [&](Value* offset) {
      if (stmt.second)
        store(builder.CreateTrunc(builder.CreateAdd(low, offset), unit.llvm_type(index_type)), local(*stmt.second));
      const auto [environment, words] =
          capture({.locals = locals_of_watch(program, stmt), .numbers = {builder.CreateAdd(first, offset)}});
      call(ABI(devs_add_observer), {context, read, environment, words, builder.getTrue()});
      if (is_continuous)
        call(ABI(devs_add_coupled_feed), {context, unit.data(info.constant()), builder.CreateAdd(first, offset)});
    });
  };
  when(call(ABI(devs_has_meters), {context}), [&] {
    if (is_continuous)
      tie_network(stmt.span);
    tie_instance(stmt.span, add_observers);
  });
}

void CoupledBody::define_watch(const ir::Stmt& stmt) {
  Value* meter = call(ABI(devs_coupled_meter), {context, restore(argument(1), locals_of_watch(program, stmt), 1)[0]});
  const auto [value, weight] = read_watch(stmt);
  call(ABI(devs_weighted_watch), {context, meter, value, weight});
  leave();
}

/// A devs::CoupledReading.
void CoupledBody::define_watch_reading(const ir::Stmt& stmt) {
  restore(argument(1), locals_of_watch(program, stmt), 1);
  const auto [value, weight] = read_watch(stmt);
  store(weight, argument(2));
  leave(value);
}

/// Gives its value and its weight.
std::pair<Value*, Value*> CoupledBody::read_watch(const ir::Stmt& stmt) {
  Value* weight = scalar(stmt.operands[ir::watch_weight]);
  Value* nothing = zero(ir::real_type);
  Value* value = spill(nothing);
  when(builder.CreateFCmpUNE(weight, nothing), [&] {
    const Operand sample = evaluate(stmt.operands[ir::watch_value]);
    store(as_statistic(*this, sample.type, sample.value), value);
  });
  return {load(ir::real_type, value), weight};
}

/// The instance that has the Component or Subcomponent.
Value* CoupledBody::find_owner(const ir::Expr& expr) {
  return expr.op == ir::Op::Component ? call(ABI(devs_current_instance), {context})
                                      : find_component(program.exprs[expr.operands[0]]);
}

Value* CoupledBody::find_component(const ir::Expr& expr) {
  const auto id = static_cast<ir::ComponentId>(expr.value);
  Value* owner = find_owner(expr);
  const std::span indices = std::span(expr.operands).subspan(expr.op == ir::Op::Component ? 0 : 1);
  if (program.components[id].key) {
    const Operand key = evaluate(indices[0]);
    Value* element = call(ABI(devs_observe_member), {context, unit.site(expr.span), owner,
                                                     code(unit.plan.declaration_numbers.at(id)), spill(key.value)});
    drop(key);
    return element;
  }
  Value* values = variable(unit.i64, indices.size());
  for (std::size_t index = 0; index < indices.size(); ++index)
    store(scalar(indices[index]), at(values, index * sizeof(std::int64_t)));
  return call(ABI(devs_find_component), {context, array_site(unit, expr.span, program.components[id].name), owner,
                                         code(unit.plan.declaration_numbers.at(id)), values});
}

Operand CoupledBody::observe(const ir::Expr& expr) {
  if (expr.op == ir::Op::ComponentMember)
    return component_member(expr);
  if (expr.op == ir::Op::KeptSum || expr.op == ir::Op::Term)
    return {.value = expr.op == ir::Op::KeptSum ? kept_sum(expr) : add_term(), .type = expr.type};
  return {.value = read_family(expr), .type = expr.type, .owned = true};
}

Operand CoupledBody::component_member(const ir::Expr& expr) {
  const ir::Expr& component = program.exprs[expr.operands[0]];
  const ir::ModelId model = program.components[static_cast<ir::ComponentId>(component.value)].model;
  Value* found = record(model, find_component(component));
  if (ir::is_continuous_member(program, expr))
    call(ABI(devs_follow_curve), {context, found});
  return {.value = load_member(model, found, static_cast<std::uint32_t>(expr.value)), .type = expr.type};
}

Value* CoupledBody::kept_sum(const ir::Expr& expr) {
  const ir::ExprId term = term_of(program, expr);
  const Captures of_sum{.locals = locals_read(program, expr.operands)};
  Captures of_term;
  std::ranges::set_difference(locals_read(program, {term}), of_sum.locals, std::back_inserter(of_term.locals));

  Image<devs::SumInfo> info(unit);
  info.point(&devs::SumInfo::term, closure("term", term, unit.i64, 2, [=](CoupledBody& body) {
    body.restore(body.argument(1), of_sum.locals, 0);
    body.restore(body.argument(2), of_term.locals, 0);
    body.leave(body.scalar(body.program.exprs[term].operands[0]));
  }));
  info->environment_words = environment_words(of_sum);
  info->term_words = environment_words(of_term);
  info->site = ir::index_of(term);
  info->is_time = expr.type == ir::time_type;

  Value* total = variable(unit.i64);
  Value* is_known = call(ABI(devs_recall_sum), {context, unit.data(info.constant()), borrow(of_sum), total});
  when(builder.CreateNot(is_known), [&] {
    hold_for_sum(of_sum);
    term_captures_.push_back(of_term);
    store(scalar(expr.operands[0]), total);
    term_captures_.pop_back();
    call(ABI(devs_close_sum), {context});
  });
  return load(unit.i64, total);
}

Value* CoupledBody::add_term() {
  hold_for_sum(term_captures_.back());
  return call(ABI(devs_add_term), {context, borrow(term_captures_.back())});
}

void CoupledBody::hold_for_sum(const Captures& captures) {
  for (const std::uint32_t index : captures.locals)
    if (unit.is_managed(local_type(index)))
      call(ABI(devs_hold_for_sum), {context, unit.type_info(local_type(index)), local(index)});
}

} // namespace devsc::codegen
