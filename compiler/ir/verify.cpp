#include "ir/verify.h"

#include "ir/footprint.h"
#include "ir/verify_expr.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace devsc::ir {
namespace {

class Verifier {
public:
  explicit Verifier(const Program& program) : program_(program), has_parent_(program.exprs.size()) {}

  std::vector<std::string> run() {
    for (const Constant& constant : program_.constants) {
      where_ = constant.name;
      verify_expr(constant.value);
    }
    for (const Function& function : program_.functions)
      verify_function(function);
    for (const Model& model : program_.models)
      verify_model(model);
    return std::move(problems_);
  }

private:
  bool expect(bool holds, std::string_view subject, std::string_view problem) {
    if (!holds)
      problems_.push_back(fmt::format("in {}: {} {}", where_, subject, problem));
    return holds;
  }

  const Model* model() const { return function_ && function_->model ? &program_.models[*function_->model] : nullptr; }
  bool is_local(std::uint64_t index) const { return function_ && index < function_->locals.size(); }
  TypeId local_type(std::size_t index) const { return function_->locals[index].type; }

  bool gives(const Expr& expr, TypeId held) const {
    return program_.types.same_shape(held, expr.type) && program_.types.fits(held, expr.type);
  }

  /// Whether what the expression names by number exists here, with a suitable type.
  bool names_what_exists(const Expr& expr) const {
    const auto index = static_cast<std::uint64_t>(expr.value);
    switch (expr.op) {
    case Op::Constant:
      return index < program_.constants.size();
    case Op::Local:
      return is_local(index) && gives(expr, local_type(index));
    case Op::Bind:
      return is_local(index) && !expr.operands.empty() && may_stand_for(program_, expr.operands[0], local_type(index));
    case Op::Member:
      return model() && index < model()->atomic()->members.size() &&
             gives(expr, model()->atomic()->members[index].type);
    case Op::Current:
      return assigned_ && gives(expr, *assigned_);
    case Op::Bag:
      return model() && index < model()->inputs.size() && model()->inputs[index].is_array != expr.operands.empty();
    case Op::Call:
      return index < program_.functions.size() && may_call(program_.functions[static_cast<FunctionId>(index)]);
    case Op::Component:
    case Op::Subcomponent:
      return index < program_.components.size();
    default:
      return true;
    }
  }

  bool may_call(const Function& callee) const {
    return !callee.model || (function_ && callee.model == function_->model);
  }

  bool may_change(ExprId place) const {
    const Expr& root = root_of(program_, place);
    if (root.op == Op::Local)
      return root.value >= function_->parameter_count;
    return root.op == Op::Member && model()->atomic()->members[root.value].role != Member::Role::Parameter;
  }

  bool verify_expr(ExprId id) {
    if (!expect(index_of(id) < program_.exprs.size(), "an expression", "does not exist"))
      return false;
    const Expr& expr = program_.exprs[id];
    const std::string_view name = name_of(expr.op);
    // Proofs are keyed by expression, so a check that two places shared could be left out of the wrong one.
    if (!expect(has(expr.op, trait::shared) || !has_parent_[index_of(id)], name, "has two parents"))
      return false;
    has_parent_[index_of(id)] = true;
    if (!expr.body.empty()) {
      const int loops = std::exchange(loops_, 0);
      const std::optional<TypeId> assigned = std::exchange(assigned_, std::nullopt);
      verify_block(expr.body);
      loops_ = loops;
      assigned_ = assigned;
    }
    return expect(group_of(expr.op) != Group::Sugar, name, "has not been lowered") && verify_exprs(expr.operands) &&
           expect(expr.type != error_type && index_of(expr.type) < program_.types.size(), name, "has no type") &&
           expect(names_what_exists(expr), name, "names something that is missing or of another type") &&
           (is_well_typed(program_, expr) || expect(false, name, "is ill-typed: " + signature(expr))) &&
           expect(!changes_place(expr.op) || may_change(expr.operands[0]), name, "changes a parameter");
  }

  bool verify_exprs(const std::vector<ExprId>& ids) {
    return std::ranges::all_of(ids, [&](ExprId id) { return verify_expr(id); });
  }

  std::string signature(const Expr& expr) const {
    std::string operands;
    for (const ExprId operand : expr.operands)
      operands += (operands.empty() ? "" : ", ") + program_.types.name(program_.exprs[operand].type);
    return fmt::format("({}) -> {}", operands, program_.types.name(expr.type));
  }

  bool takes(const std::vector<ExprId>& operands, const std::vector<TypeId>& wanted) const {
    return std::ranges::equal(operands, wanted,
                              [&](ExprId operand, TypeId type) { return may_stand_for(program_, operand, type); });
  }

  /// What a handler takes and an Emit gives.
  static std::vector<TypeId> message_types(const Port& port) {
    std::vector<TypeId> types;
    if (port.is_array)
      types.push_back(int_type);
    if (port.type != signal_type)
      types.push_back(port.type);
    return types;
  }

  bool is_walkable(const Stmt& stmt) const {
    if (stmt.operands.size() != 1 || !is_local(stmt.value) || (stmt.second && !is_local(*stmt.second)))
      return false;
    const Type& walked = program_.types[program_.exprs[stmt.operands[0]].type];
    const auto holds = [&](std::uint32_t local, TypeId type) {
      return program_.types.same_shape(type, local_type(local)) && program_.types.fits(type, local_type(local));
    };
    if (walked.kind == TypeKind::List)
      return !stmt.second && holds(stmt.value, walked.element);
    return (walked.kind == TypeKind::Heap || walked.kind == TypeKind::Map) && holds(stmt.value, walked.key) &&
           (!stmt.second || holds(*stmt.second, walked.element));
  }

  bool is_watch(const Stmt& stmt) const {
    if (stmt.operands.size() <= watch_value || program_.exprs[stmt.operands[watch_name]].op != Op::String)
      return false;
    std::vector wanted{string_type, real_type, program_.exprs[stmt.operands[watch_value]].type};
    if (stmt.second)
      wanted.insert(wanted.end(), {int_type, int_type});
    return takes(stmt.operands, wanted) && (!stmt.second || is_local(*stmt.second));
  }

  bool is_family(std::uint32_t index) const {
    return index < program_.components.size() && program_.components[ComponentId{index}].key;
  }

  std::vector<TypeId> parameter_types(const Component& component) const {
    std::vector<TypeId> types;
    for (const Parameter& parameter : program_.models[component.model].parameters)
      types.push_back(parameter.type);
    return types;
  }

  /// Whether the operands are a key and then every argument.
  bool makes_member(const Component& family, const std::vector<ExprId>& operands) const {
    std::vector<TypeId> wanted = parameter_types(family);
    wanted.insert(wanted.begin(), *family.key);
    return takes(operands, wanted);
  }

  bool is_well_formed(const Stmt& stmt) const {
    const std::vector<ExprId>& operands = stmt.operands;
    switch (stmt.kind) {
    case StmtKind::Evaluate:
      return operands.size() == 1;
    case StmtKind::Declare:
      return is_local(stmt.value) && takes(operands, {local_type(stmt.value)});
    case StmtKind::Assign:
      return operands.size() == 2 && may_change(operands[0]) &&
             may_stand_for(program_, operands[1], program_.exprs[operands[0]].type);
    case StmtKind::If:
    case StmtKind::While:
    case StmtKind::Require:
    case StmtKind::Assume:
      return takes(operands, {bool_type});
    case StmtKind::Invariant:
      return takes(operands, {bool_type}) && (!stmt.second || (is_local(*stmt.second) && is_family(stmt.value)));
    case StmtKind::ForBelow:
    case StmtKind::ForUpTo:
      return is_local(stmt.value) && takes(operands, {int_type, int_type});
    case StmtKind::ForEach:
      return is_walkable(stmt);
    case StmtKind::Break:
    case StmtKind::Continue:
      return loops_ > 0;
    case StmtKind::Return:
      return operands.empty() ? function_->result == signal_type : takes(operands, {function_->result});
    case StmtKind::Print:
    case StmtKind::Stop:
      return true;
    case StmtKind::Illegal:
      return takes(operands, {string_type});
    case StmtKind::Keep:
      return model() != nullptr;
    case StmtKind::Emit:
      return model() && stmt.value < model()->outputs.size() &&
             takes(operands, message_types(model()->outputs[stmt.value]));
    case StmtKind::SetElapsed:
      return model() && takes(operands, {time_type});
    case StmtKind::Record:
      return model() && stmt.value < model()->atomic()->tallies.size() &&
             operands.size() == (model()->atomic()->tallies[stmt.value].is_array ? 2U : 1U);
    case StmtKind::Watch:
      return is_watch(stmt);
    case StmtKind::SizePort:
    case StmtKind::SetBound:
      return takes(operands, {int_type});
    case StmtKind::Component:
    case StmtKind::Select:
      return stmt.value < program_.components.size();
    case StmtKind::Couple:
      return stmt.value < program_.couplings.size();
    case StmtKind::CoupleEach:
      return stmt.body.size() == 1 && is_loop(program_.stmts[stmt.body.front()].kind);
    case StmtKind::New:
      return is_family(stmt.value) && makes_member(program_.components[ComponentId{stmt.value}], operands);
    case StmtKind::Act:
      break;
    }
    return false;
  }

  void verify_component(const Component& component) {
    for (const Dimension& dimension : component.dimensions)
      if (verify_exprs({dimension.low, dimension.high}))
        expect(is_local(dimension.local) && takes({dimension.low, dimension.high}, {int_type, int_type}),
               component.name, "has a bad dimension");
    verify_block(component.prelude);
    if (!component.key && verify_exprs(component.arguments))
      expect(takes(component.arguments, parameter_types(component)), component.name,
             "has arguments that do not suit its model");
  }

  void verify_endpoint(const Endpoint& end, bool sends) {
    if (!end.component)
      return;
    const Component& component = program_.components[*end.component];
    const Model& coupled = program_.models[component.model];
    const std::vector<Port>& ports = sends ? coupled.outputs : coupled.inputs;
    expect(end.indices.size() == (component.key ? 1 : component.dimensions.size()) && end.port < ports.size() &&
               ports[end.port].is_array == end.port_index.has_value(),
           "a coupling", "names a missing port, or has the wrong number of indices");
  }

  void verify_change(const Coupling& coupling) {
    const Endpoint& end = coupling.to;
    if (!expect(end.component && is_family(index_of(*end.component)) && end.indices.size() == 1, "a coupling",
                "makes or deletes what is no member"))
      return;
    verify_block(coupling.prelude);
    std::vector<ExprId> operands = end.indices;
    operands.insert(operands.end(), coupling.arguments.begin(), coupling.arguments.end());
    if (verify_exprs(operands) && coupling.action == Coupling::Action::New)
      expect(makes_member(program_.components[*end.component], operands), "a coupling",
             "has a key or arguments that do not suit its family");
  }

  void verify_coupling(const Coupling& coupling) {
    verify_endpoint(coupling.from, true);
    if (coupling.action == Coupling::Action::Send)
      verify_endpoint(coupling.to, false);
    else
      verify_change(coupling);
    if (coupling.delay && verify_expr(*coupling.delay))
      expect(takes({*coupling.delay}, {time_type}), "a delay", "is not a time");
    expect(is_local(coupling.message), "a coupling", "has no local for its message");
    expect(!coupling.filter || program_.exprs[*coupling.filter].type == bool_type, "a filter", "is not a bool");
  }

  void verify_block(const Block& block) {
    for (const StmtId id : block) {
      if (!expect(index_of(id) < program_.stmts.size(), "a statement", "does not exist"))
        continue;
      const Stmt& stmt = program_.stmts[id];
      if (stmt.kind == StmtKind::Assign && !stmt.operands.empty())
        assigned_ = program_.exprs[stmt.operands[0]].type;
      const bool sound =
          verify_exprs(stmt.operands) && expect(is_well_formed(stmt), name_of(stmt.kind), "is misplaced or ill-typed");
      assigned_.reset();
      if (sound && stmt.kind == StmtKind::Component)
        verify_component(program_.components[ComponentId{stmt.value}]);
      if (sound && stmt.kind == StmtKind::Couple)
        verify_coupling(program_.couplings[CouplingId{stmt.value}]);
      const int loop = is_loop(stmt.kind) ? 1 : 0;
      loops_ += loop;
      verify_block(stmt.body);
      loops_ -= loop;
      verify_block(stmt.otherwise);
    }
  }

  void verify_function(const Function& function) {
    where_ = function.name;
    function_ = &function;
    if (expect(function.parameter_count <= function.locals.size(), "a parameter", "has no local") &&
        expect(!function.model || model()->atomic(), "the function", "belongs to a model that is not atomic"))
      verify_block(function.body);
  }

  void verify_section(std::string_view name, std::optional<FunctionId> id, const std::vector<TypeId>& parameters = {},
                      TypeId result = signal_type) {
    if (!id || !expect(index_of(*id) < program_.functions.size(), name, "does not exist"))
      return;
    const Function& function = program_.functions[*id];
    bool suits = function.parameter_count == parameters.size() && function.result == result;
    for (std::size_t i = 0; suits && i < parameters.size(); ++i)
      suits = program_.types.same_shape(function.locals[i].type, parameters[i]);
    expect(suits, name, "has the wrong signature");
  }

  void verify_atomic(const Model& model, const Atomic& atomic) {
    verify_section("configure", atomic.configure);
    verify_section("initialize", atomic.initialize);
    verify_section("time_advance", atomic.time_advance, {}, time_type);
    for (const auto& section : {atomic.output, atomic.internal, atomic.external, atomic.confluent})
      verify_section("a section", section);
    for (const FunctionId invariant : atomic.invariants)
      verify_section("an invariant", invariant, {}, bool_type);
    verify_section("idle", atomic.idle, {}, bool_type);
    for (const Watch& watch : atomic.watches)
      verify_section("a weight", watch.weight, std::vector(watch.is_array ? 1 : 0, int_type), real_type);
    if (expect(atomic.handlers.size() == model.inputs.size(), "the handlers", "are not one for each input"))
      for (std::size_t i = 0; i < model.inputs.size(); ++i)
        verify_section("a handler", atomic.handlers[i], message_types(model.inputs[i]));
    expect(atomic.confluent.has_value() == (atomic.confluence == Confluence::Block), "the confluent section",
           "does not suit the confluence");
    expect(!atomic.turn.empty(), "the turn", "has not been lowered");
    for (std::size_t i = 0; i < atomic.members.size(); ++i)
      expect((atomic.members[i].role == Member::Role::Parameter) == (i < model.parameters.size()),
             atomic.members[i].name, "breaks the rule that parameters come first");
  }

  void verify_model(const Model& model) {
    where_ = model.full_name;
    std::vector<TypeId> parameters;
    for (const Parameter& parameter : model.parameters) {
      verify_section("a default", parameter.default_value, parameters, parameter.type);
      parameters.push_back(parameter.type);
    }
    if (const Atomic* atomic = model.atomic())
      verify_atomic(model, *atomic);
    else
      verify_section("the body", model.coupled()->body, parameters);
  }

  const Program& program_;
  std::vector<bool> has_parent_;
  std::vector<std::string> problems_;
  std::string where_;
  const Function* function_ = nullptr;
  std::optional<TypeId> assigned_;
  int loops_ = 0;
};

} // namespace

std::vector<std::string> verify(const Program& program) { return Verifier(program).run(); }

} // namespace devsc::ir
