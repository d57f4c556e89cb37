#include "check/body.h"

#include "check/lookout.h"

#include <algorithm>
#include <utility>

namespace devsc::check {

Body::Scope::Scope(Body& body, const Locals& revealed)
    : body_(body), nested_(body.context), outer_start_(std::exchange(body.scope_start_, body.locals_.size())),
      component_count_(body.components.size()) {
  body.locals_.insert(body.locals_.end(), revealed.begin(), revealed.end());
}

Body::Locals Body::Scope::locals() const {
  return {body_.locals_.begin() + static_cast<std::ptrdiff_t>(body_.scope_start_), body_.locals_.end()};
}

Body::Scope::~Scope() {
  body_.locals_.resize(std::exchange(body_.scope_start_, outer_start_));
  body_.components.resize(component_count_);
}

Body::Body(const Environment& environment, ir::Function& function, Site site)
    : environment(environment), context(environment.context), program(context.program), types(program.types),
      function(function), site(site) {}

Body::Body(const Body& other, ir::Function& function) : Body(other.environment, function, other.site) {
  components = other.components;
  arm = other.arm;
  locals_ = other.locals_;
}

Diagnostic& Body::error(source::Code code, Span span, std::string message) const {
  return environment.error(code, span, std::move(message));
}

ExprId Body::make(Op op, TypeId type, Span span, std::vector<ExprId> operands, std::int64_t value) const {
  if (context.lookout)
    context.lookout->see_code(*this, span);
  return program.exprs.add({.op = type == ir::error_type ? Op::Error : op,
                            .type = type,
                            .span = span,
                            .operands = std::move(operands),
                            .value = value});
}

ExprId Body::read_local(std::uint32_t index, Span span) const {
  return make(Op::Local, function.locals[index].type, span, {}, index);
}

ExprId Body::repeat_leaf(ExprId leaf, Span span) const {
  ir::Expr copy = program.exprs[leaf];
  copy.span = span;
  return program.exprs.add(std::move(copy));
}

StmtId Body::statement(StmtKind kind, Span span, std::vector<ExprId> operands, std::uint32_t value) const {
  if (context.lookout)
    context.lookout->see_code(*this, span);
  return program.stmts.add({.kind = kind, .span = span, .operands = std::move(operands), .value = value});
}

StmtId Body::act(ir::Act what, Span span, std::vector<ExprId> operands, std::uint32_t value) const {
  const StmtId id = statement(StmtKind::Act, span, std::move(operands), value);
  program.stmts[id].act = what;
  return id;
}

std::uint32_t Body::hold(ExprId value, ir::Block& into) {
  const Span span = program.exprs[value].span;
  const std::uint32_t local = temporary(type_of(value), span);
  into.push_back(statement(StmtKind::Declare, span, {value}, local));
  return local;
}

std::uint32_t Body::declare(const syntax::Name& name, TypeId type, LocalRole role, const std::string& doc) {
  const std::uint32_t index = temporary(type, name.span);
  if (name.text.empty() || name.text == "_")
    return index;
  const auto twin = std::ranges::find(locals_.begin() + static_cast<std::ptrdiff_t>(scope_start_), locals_.end(),
                                      name.text, &Local::name);
  if (twin != locals_.end())
    report_duplicate(environment, name, function.locals[twin->index].span);
  function.locals[index].name = name.text;
  locals_.push_back({name.text, index, role, doc});
  record(name.span, locals_.back());
  return index;
}

std::uint32_t Body::temporary(TypeId type, Span span) {
  function.locals.push_back({.type = type, .span = span});
  return static_cast<std::uint32_t>(function.locals.size() - 1);
}

const Body::Local* Body::find_local(std::string_view name) const {
  const auto found = std::ranges::find(locals_.rbegin(), locals_.rend(), name, &Local::name);
  return found == locals_.rend() ? nullptr : &*found;
}

const Body::Local* Body::find_local(std::uint32_t index) const {
  const auto found = std::ranges::find(locals_, index, &Local::index);
  return found == locals_.end() ? nullptr : &*found;
}

const Body::Component* Body::find_component(std::string_view name) const {
  const auto found = std::ranges::find_if(components, [&](const Component& each) { return each.name.text == name; });
  return found == components.end() ? nullptr : &*found;
}

void Body::record(Span use, const Local& local) const {
  const ir::Local& declared = function.locals[local.index];
  context.record(use, declared.span, local.role == LocalRole::Parameter ? NameKind::Parameter : NameKind::Local,
                 declared.type, local.doc);
}

ExprId Body::restricted(ExprId code, Site rules, std::uint32_t first_unset_field) const {
  context.restrictions.push_back({environment, rules, code, first_unset_field});
  return code;
}

FunctionId define_function(const Environment& environment, std::string name, Span span, TypeId result, Site site,
                           std::function<void(Body&)> build) {
  Context& context = environment.context;
  ir::Function function{.name = std::move(name), .span = span, .result = result};
  if (environment.atomic)
    function.model = environment.atomic->id;
  const FunctionId id = context.program.functions.add(std::move(function));
  context.unchecked_bodies[id] = [&environment, id, site, build = std::move(build)] {
    Body body(environment, environment.context.program.functions[id], site);
    build(body);
    if (site != Site::Function)
      environment.context.restrictions.push_back({environment, site, id});
  };
  return id;
}

void declare_parameters(Body& body, const std::vector<Slot>& slots, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    body.declare(slots[i].name, slots[i].type, LocalRole::Parameter, slots[i].doc);
  body.function.parameter_count = static_cast<std::uint32_t>(count);
}

} // namespace devsc::check
