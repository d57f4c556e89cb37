// Makes the nodes and edges of `Flows` from the IR.

#include "ir/footprint.h"
#include "ir/walk.h"
#include "verify/flows.h"

#include <algorithm>
#include <set>

namespace devsc::verify {

class Flows::Reader {
public:
  explicit Reader(Flows& flows) : flows_(flows), program_(flows.program_) {}

  void read() {
    const std::vector<ir::ModelId> models = ir::reachable_models(program_, *program_.top);
    for (const ir::ModelId id : models)
      add_model(id);
    for (const Nodes input : flows_.models_.at(*program_.top).inputs)
      flows_.set(input, Mark::Rigid);
    for (const ir::ModelId id : models)
      add_sections(id);
    for (std::size_t next = 0; next < unread_.size();) {
      const ir::FunctionId id = unread_[next++];
      function_ = id;
      model_ = owners_.contains(id) ? owners_.at(id) : program_.functions[id].model;
      is_at_start_ = starters_.contains(id);
      read(program_.functions[id].body);
    }
  }

private:
  using Op = ir::Op;

  void add_model(ir::ModelId id) {
    const ir::Model& model = program_.models[id];
    OfModel& nodes = flows_.models_[id];
    const auto add_port = [&](const ir::Port& port) {
      const Nodes added = given(flows_.add_nodes(port.type));
      if (port.widened) {
        flows_.set(added, Mark::Needed);
        flows_.ranges_.push_back({added, port.type, id});
      }
      return added;
    };
    std::ranges::transform(model.inputs, std::back_inserter(nodes.inputs), add_port);
    std::ranges::transform(model.outputs, std::back_inserter(nodes.outputs), add_port);
    if (!model.atomic())
      return;
    for (const ir::Member& member : model.atomic()->members) {
      nodes.members.push_back(flows_.add_nodes(member.type));
      flows_.ranges_.push_back({nodes.members.back(), member.type, id});
      if (member.role != ir::Member::Role::Field)
        flows_.set(given(nodes.members.back()), Mark::Needed);
    }
  }

  void add_sections(ir::ModelId id) {
    const ir::Model& model = program_.models[id];
    const ir::Atomic* atomic = model.atomic();
    std::set<ir::FunctionId> unused;
    for (const ir::Parameter& parameter : model.parameters)
      if (parameter.default_value)
        starters_.insert(*parameter.default_value);
    if (!atomic) {
      starters_.insert(model.coupled()->body);
      owners_[model.coupled()->body] = id;
    } else {
      starters_.insert({atomic->configure, atomic->initialize});
      if (atomic->idle)
        unused.insert(*atomic->idle);
      for (const ir::Watch& watch : atomic->watches) {
        unused.insert(watch.value);
        for (const std::uint32_t member : ir::footprint(program_, program_.functions[watch.value].body).members)
          flows_.set(flows_.member(id, member), Mark::Measured);
      }
    }
    for (const ir::FunctionId section : ir::sections(model))
      if (!unused.contains(section))
        flows_.set(function(section).result, Mark::Needed);
    for (std::size_t port = 0; atomic && port < atomic->handlers.size(); ++port) {
      if (!atomic->handlers[port])
        continue;
      const std::vector<Nodes>& locals = function(*atomic->handlers[port]).locals;
      const bool is_array = model.inputs[port].is_array;
      if (is_array)
        flows_.set(locals[0], Mark::Rigid);
      if (model.inputs[port].type != ir::signal_type)
        link(flows_.models_.at(id).inputs[port], locals[is_array ? 1 : 0]);
    }
  }

  const OfFunction& function(ir::FunctionId id) {
    const auto [entry, is_new] = flows_.functions_.try_emplace(id);
    if (is_new) {
      for (const ir::Local& local : program_.functions[id].locals)
        entry->second.locals.push_back(flows_.add_nodes(local.type));
      entry->second.result = flows_.add_nodes(program_.functions[id].result);
      unread_.push_back(id);
    }
    return entry->second;
  }

  Nodes local(std::int64_t index) const { return flows_.local(*function_, index); }
  ir::TypeId type_of(ir::ExprId id) const { return program_.exprs[id].type; }

  Nodes given(Nodes nodes) {
    for (const Node node : nodes.all())
      if (flows_.has(node, Mark::Key))
        flows_.set(node, Mark::Given);
    return nodes;
  }

  Nodes rigid(Nodes nodes) {
    if (!is_at_start_)
      flows_.set(nodes, Mark::Rigid);
    return nodes;
  }

  /// For a value that chooses what is done.
  void use(Nodes nodes) { flows_.set(rigid(nodes), Mark::Needed); }
  void use(ir::ExprId id) { use(read(id)); }

  /// Part by part, unless one side has only one node.
  void link(Nodes from, Nodes to, Kind kind = Kind::Copy) {
    for (std::uint32_t index = 0; index < std::max(from.count, to.count); ++index)
      flows_.edges_.push_back(
          {from.first + std::min(index, from.count - 1), to.first + std::min(index, to.count - 1), kind});
  }

  void read(const ir::Block& block) {
    for (const ir::StmtId id : block)
      read(program_.stmts[id]);
  }

  void read(const ir::Stmt& stmt) {
    using enum ir::StmtKind;
    const std::vector<ir::ExprId>& operands = stmt.operands;
    switch (stmt.kind) {
    case Evaluate:
    case Print:
    case Illegal:
      for (const ir::ExprId operand : operands)
        read(operand);
      break;
    case Declare:
      link(read(operands[0]), local(stmt.value));
      break;
    case Assign: {
      const Nodes place = read(operands[0]), outer = std::exchange(assigned_, place);
      link(read(operands[1]), place);
      assigned_ = outer;
      if (const ir::Expr& value = program_.exprs[operands[1]]; value.op == Op::Add)
        for (const ir::ExprId term : value.operands)
          if (flows_.of(term).first == place.first)
            flows_.set(place, Mark::Restless);
      break;
    }
    case ForEach: {
      const Nodes collection = read(operands[0]);
      link(flows_.part(collection, type_of(operands[0]), 0), local(stmt.value));
      if (stmt.second)
        link(flows_.part(collection, type_of(operands[0]), 1), local(*stmt.second));
      break;
    }
    case Return:
      if (!operands.empty())
        link(read(operands[0]), flows_.result(*function_));
      break;
    case Emit:
      read_emit(stmt);
      break;
    case Record:
      if (operands.size() > 1)
        use(operands[0]);
      flows_.set(read(operands.back()), Mark::Measured);
      break;
    case Component:
      read(program_.components[ir::ComponentId{stmt.value}]);
      break;
    case Couple:
      read(program_.couplings[ir::CouplingId{stmt.value}]);
      break;
    case Watch:
      for (const ir::ExprId operand : operands)
        ir::walk(program_, operand, {.on_expr = [&](ir::ExprId, const ir::Expr& expr) {
                   if (expr.op == Op::ComponentMember)
                     flows_.set(component_member(expr), Mark::Measured);
                 }});
      break;
    case Assume:
      break;
    case ForBelow:
    case ForUpTo:
      rigid(local(stmt.value));
      [[fallthrough]];
    default:
      for (const ir::ExprId operand : operands)
        use(operand);
    }
    read(stmt.body);
    read(stmt.otherwise);
  }

  void read_emit(const ir::Stmt& stmt) {
    const ir::Port& port = program_.models[*model_].outputs[stmt.value];
    if (port.is_array)
      use(stmt.operands[0]);
    if (port.type != ir::signal_type)
      link(read(stmt.operands.back()), flows_.output(*model_, stmt.value));
  }

  void read(const ir::Component& component) {
    for (const ir::Dimension& dimension : component.dimensions) {
      use(dimension.low);
      use(dimension.high);
    }
    read(component.prelude);
    for (const ir::ExprId argument : component.arguments)
      use(argument);
  }

  Nodes read(const ir::Endpoint& end, bool is_sender) {
    for (const ir::ExprId index : end.indices)
      use(index);
    if (end.port_index)
      use(*end.port_index);
    const OfModel& model = flows_.models_.at(end.component ? program_.components[*end.component].model : *model_);
    return (is_sender == end.component.has_value() ? model.outputs : model.inputs)[end.port];
  }

  void read(const ir::Coupling& coupling) {
    const Nodes from = read(coupling.from, true), to = read(coupling.to, false), message = local(coupling.message);
    link(from, message);
    is_at_start_ = false;
    if (coupling.filter)
      use(*coupling.filter);
    const ir::Model& receiver =
        program_.models[coupling.to.component ? program_.components[*coupling.to.component].model : *model_];
    const Nodes value = coupling.value ? read(*coupling.value) : message;
    if ((coupling.to.component ? receiver.inputs : receiver.outputs)[coupling.to.port].type != ir::signal_type)
      link(value, to);
    is_at_start_ = true;
  }

  Nodes component_member(const ir::Expr& expr) const {
    const auto component = static_cast<ir::ComponentId>(program_.exprs[expr.operands[0]].value);
    return flows_.member(program_.components[component].model, expr.value);
  }

  Nodes read(ir::ExprId id) {
    const Nodes nodes = nodes_of(program_.exprs[id]);
    flows_.exprs_[id] = nodes;
    flows_.visited_.push_back({id, function_});
    return nodes;
  }

  Nodes nodes_of(const ir::Expr& expr) {
    if (expr.op == Op::Do)
      read(expr.body);
    std::vector<Nodes> operands;
    operands.reserve(expr.operands.size());
    for (const ir::ExprId operand : expr.operands)
      operands.push_back(read(operand));
    switch (expr.op) {
    case Op::Local:
      return local(expr.value);
    case Op::Member:
      return flows_.member(*model_, expr.value);
    case Op::Current:
      return assigned_;
    case Op::Constant:
      return constant(static_cast<ir::ConstantId>(expr.value));
    case Op::Bag:
      for (const Nodes index : operands)
        use(index);
      return flows_.models_.at(*model_).inputs[expr.value];
    case Op::ComponentMember:
      flows_.set(component_member(expr), Mark::Observed);
      flows_.set(component_member(expr), Mark::Rigid);
      return component_member(expr);
    case Op::Bind:
      link(operands[0], local(expr.value));
      return operands[1];
    case Op::Do:
      return operands[0];
    case Op::Field:
      return flows_.part(operands[0], type_of(expr.operands[0]), expr.value);
    case Op::CheckRange:
      flows_.set(operands[0], Mark::Needed);
      if (!is_at_start_)
        flows_.ranges_.push_back({operands[0], expr.type, model_});
      return operands[0];
    case Op::NonZero:
      use(operands[0]);
      return operands[0];
    case Op::Call:
      return call(static_cast<ir::FunctionId>(expr.value), operands);
    default:
      break;
    }
    const bool is_access = expr.op == Op::Index || expr.op == Op::Lookup || ir::changes_place(expr.op) ||
                           ir::group_of(expr.op) == ir::Group::Query;
    return is_access && expr.op != Op::Length ? access(expr, operands) : make(expr, operands);
  }

  Nodes constant(ir::ConstantId id) {
    if (!constants_.contains(id)) {
      const std::optional<ir::FunctionId> user = std::exchange(function_, std::nullopt);
      const bool was_at_start = std::exchange(is_at_start_, false);
      constants_[id] = read(program_.constants[id].value);
      function_ = user;
      is_at_start_ = was_at_start;
    }
    return constants_.at(id);
  }

  Nodes call(ir::FunctionId id, const std::vector<Nodes>& arguments) {
    const OfFunction& callee = function(id);
    for (std::size_t index = 0; index < arguments.size(); ++index)
      link(arguments[index], callee.locals[index]);
    return callee.result;
  }

  /// An operation on a collection, which is its first operand.
  Nodes access(const ir::Expr& expr, const std::vector<Nodes>& operands) {
    const ir::TypeId type = type_of(expr.operands[0]);
    const ir::TypeKind kind = program_.types.kind(type);
    const bool is_list = kind == ir::TypeKind::List;
    const Nodes key = flows_.part(operands[0], type, 0), element = flows_.part(operands[0], type, is_list ? 0 : 1);
    const bool seeks_value =
        (expr.op == Op::Contains && is_list) || (expr.op == Op::Remove && kind == ir::TypeKind::Heap);
    if (seeks_value) {
      link(operands[1], element, Kind::Equality);
      flows_.set(operands[1], Mark::Needed);
      flows_.set(element, Mark::Needed);
    } else if (operands.size() > 1 && !is_list) {
      link(operands[1], key);
    } else if (operands.size() > 1 && expr.op != Op::Push) {
      use(operands[1]);
    }
    if (expr.op == Op::Push || expr.op == Op::Insert)
      link(operands.back(), element);
    else if (expr.op != Op::Contains && expr.op != Op::Clear && expr.op != Op::FirstKey)
      return element;
    const Nodes result = flows_.add_nodes(expr.type);
    if (expr.op == Op::FirstKey)
      link(key, result);
    return result;
  }

  /// An operation whose result has nodes of its own.
  Nodes make(const ir::Expr& expr, const std::vector<Nodes>& operands) {
    const Nodes result = flows_.add_nodes(expr.type);
    if (expr.op == Op::Integer && !is_at_start_)
      flows_.literals_.emplace_back(result.first, expr.value);
    if (expr.op == Op::Length)
      return type_of(expr.operands[0]) != ir::string_type ? rigid(result) : derive(expr, operands, result);
    for (std::size_t index = 0; index < operands.size(); ++index) {
      if (expr.op == Op::MakeStruct || expr.op == Op::MakeMap)
        link(operands[index], flows_.part(result, expr.type, expr.op == Op::MakeMap ? index % 2 : index));
      else if (expr.op == Op::MakeList || expr.op == (index == 0 ? Op::Repeat : Op::Conditional))
        link(operands[index], result);
      else if (expr.op == Op::Repeat || expr.op == Op::Conditional)
        use(operands[index]);
      else
        return derive(expr, operands, result);
    }
    return expr.op == Op::MakeMap ? given(result) : result;
  }

  /// Whether it may fail other than by an overflow of a sum or of a time, which is all that a count can come to.
  static bool may_fail(const ir::Expr& expr) {
    constexpr std::array failing{Op::Floor,  Op::Ceil,     Op::Round,     Op::ShiftLeft,    Op::ShiftRight,
                                 Op::Native, Op::MakeDist, Op::Component, Op::Subcomponent, Op::NthVariant};
    return std::ranges::count(failing, expr.op) > 0 || (expr.op == Op::Multiply && expr.type != ir::real_type);
  }

  Nodes derive(const ir::Expr& expr, const std::vector<Nodes>& operands, Nodes result) {
    constexpr std::array shifting{Op::Add, Op::Subtract, Op::Min, Op::Max, Op::Negate, Op::ScaleTime, Op::Service};
    const bool shifts = expr.type == ir::time_type && std::ranges::count(shifting, expr.op) > 0;
    const bool is_equality = expr.op == Op::Equal || expr.op == Op::NotEqual;
    if (is_equality)
      link(operands[0], operands[1], Kind::Equality);
    if (expr.op == Op::And || expr.op == Op::Or || expr.op == Op::Draw)
      use(operands[0]);
    if (expr.op == Op::Draw)
      flows_.set(result, Mark::Restless);
    if (may_fail(expr))
      flows_.set(result, Mark::Needed);
    for (const Nodes operand : operands)
      for (const Node node : result.all())
        link(is_equality ? operand : rigid(operand), {node}, shifts ? Kind::Shift : Kind::Derive);
    return rigid(result);
  }

  Flows& flows_;
  const ir::Program& program_;
  std::vector<ir::FunctionId> unread_;
  std::set<ir::FunctionId> starters_; ///< those that run only at the start, or in a coupled model's invariant
  std::map<ir::FunctionId, ir::ModelId> owners_;
  std::map<ir::ConstantId, Nodes> constants_;
  std::optional<ir::FunctionId> function_;
  std::optional<ir::ModelId> model_;
  bool is_at_start_ = false;
  Nodes assigned_;
};

Flows::Flows(const ir::Program& program) : program_(program) { Reader(*this).read(); }

} // namespace devsc::verify
