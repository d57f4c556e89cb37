#include "explore/network.h"

#include "ir/walk.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace devsc::explore {
namespace {

using evaluate::Value;

constexpr std::size_t most_instances = 500;
/// How many elements stand for an array that is too large.
constexpr std::size_t elements_of_a_part = 16;
constexpr evaluate::Limits build_limits{.fuel = 200'000, .depth = 1'000, .size = 20'000};
/// Little can be learned from a part, so little more is spent on one.
constexpr std::int64_t fuel_of_a_part = 20'000;

/// What a coupling leaves to be worked out for each message.
struct LateParts {
  LateParts(const ir::Program& program, const ir::Coupling& coupling) {
    std::vector<ir::ExprId> late = coupling.to.indices;
    if (coupling.to.port_index)
      late.push_back(*coupling.to.port_index);
    const ir::Visitor note_locals{[&](ir::ExprId, const ir::Expr& expr) {
      if (expr.op == ir::Op::Local)
        locals.insert(expr.value);
    }};
    for (const ir::ExprId index : late) {
      ir::walk(program, index, note_locals);
      has_receiver |= locals.contains(coupling.message) || ir::footprint(program, index).ops.contains(ir::Op::Now);
    }
    if (!has_receiver)
      locals.clear();
    for (const std::optional<ir::ExprId> part : {coupling.filter, coupling.value})
      if (part)
        ir::walk(program, *part, note_locals);
  }

  bool has_receiver = false;
  std::set<std::uint32_t> locals;
};

class NetworkBuilder {
public:
  explicit NetworkBuilder(const ir::Program& program) : program_(program), machine_(program, build_limits) {}

  std::optional<Network> build(ir::ModelId top, Value::Items parameters) {
    evaluate::Surroundings& around = machine_.surroundings();
    around.model = &program_.models[top];
    around.now = Value::of_integer(0);
    around.stream = devs::Stream{0};
    around.add_structure = [this](const ir::Stmt& stmt) { add(stmt); };
    try {
      add_instance({.model = top, .path = around.model->name, .arguments = std::move(parameters)});
    } catch (const evaluate::Abort& abort) {
      if (std::holds_alternative<evaluate::Fault>(abort.why))
        return std::nullopt;
      network_.is_whole = false;
    }
    return std::move(network_);
  }

private:
  void add_instance(Instance instance) {
    const std::uint32_t outer = std::exchange(owner_, network_.instances.size());
    const ir::Coupled* coupled = program_.models[instance.model].coupled();
    network_.instances.push_back(std::move(instance));
    if (coupled)
      machine_.call(coupled->body, network_.instances.back().arguments);
    owner_ = outer;
  }

  void add(const ir::Stmt& stmt) {
    if (stmt.kind == ir::StmtKind::Component)
      add_group(ir::ComponentId{stmt.value});
    else if (stmt.kind == ir::StmtKind::Couple)
      add_link(ir::CouplingId{stmt.value});
    else if (stmt.kind == ir::StmtKind::CoupleEach)
      leave_out();
    else if (stmt.kind == ir::StmtKind::Select)
      select(stmt);
    else if (stmt.kind == ir::StmtKind::SetBound)
      network_.instances[owner_].bounds.push_back(machine_.evaluate(stmt.operands[0]));
    else if (stmt.kind == ir::StmtKind::SizePort && owner_ == 0)
      network_.input_sizes[stmt.value] = machine_.evaluate(stmt.operands[0]).integer();
  }

  void leave_out() {
    network_.is_whole = false;
    machine_.refuel(std::min(machine_.fuel(), fuel_of_a_part));
  }

  void add_group(ir::ComponentId id) {
    Group& group = network_.groups[{owner_, id}];
    if (program_.components[id].key) {
      leave_out();
      return;
    }
    double size = 1;
    for (const ir::Dimension& dimension : program_.components[id].dimensions) {
      const std::int64_t low = machine_.evaluate(dimension.low).integer();
      const std::int64_t end = machine_.evaluate(dimension.high).integer();
      if (dimension.inclusive ? end < low : end <= low)
        return;
      group.axes.push_back({low, dimension.inclusive ? end : end - 1});
      size *= static_cast<double>(static_cast<std::uint64_t>(group.axes.back().high) - low) + 1;
    }
    const bool fits = size <= elements_of_a_part || size + network_.instances.size() <= most_instances;
    const std::size_t count = fits ? static_cast<std::size_t>(size) : elements_of_a_part;
    std::vector<std::int64_t> indices(group.axes.size());
    std::ranges::transform(group.axes, indices.begin(), &Group::Axis::low);
    while (group.elements.size() < count && network_.instances.size() < most_instances) {
      group.elements.push_back(network_.instances.size());
      add_instance(element_of(id, indices));
      for (std::size_t axis = indices.size(); axis-- > 0;) {
        const bool wraps = indices[axis] == group.axes[axis].high;
        indices[axis] = wraps ? group.axes[axis].low : indices[axis] + 1;
        if (!wraps)
          break;
      }
    }
    if (!fits || group.elements.size() < count)
      leave_out();
  }

  Instance element_of(ir::ComponentId id, const std::vector<std::int64_t>& indices) {
    const ir::Component& component = program_.components[id];
    Instance element{.model = component.model,
                     .path = network_.instances[owner_].path + "." + component.name,
                     .parent = owner_,
                     .declaration = id};
    if (!indices.empty())
      element.path += fmt::format("[{}]", fmt::join(indices, ","));
    for (std::size_t axis = 0; axis < indices.size(); ++axis)
      machine_.set_local(component.dimensions[axis].local, Value::of_integer(indices[axis]));
    for (const ir::StmtId stmt : component.prelude)
      machine_.run(stmt);
    for (const ir::ExprId argument : component.arguments)
      element.arguments.push_back(machine_.evaluate(argument));
    return element;
  }

  void add_link(ir::CouplingId id) {
    const ir::Coupling& coupling = program_.couplings[id];
    const auto is_member = [&](const ir::Endpoint& end) {
      return end.component && program_.components[*end.component].key;
    };
    if (is_member(coupling.from) || is_member(coupling.to))
      return;
    if (coupling.delay)
      leave_out(); // a run would deliver at once
    const LateParts& late = late_parts_.try_emplace(id, program_, coupling).first->second;
    const std::optional<Terminal> from = find_terminal(machine_, network_, owner_, coupling.from, true);
    Link link{&coupling, owner_};
    if (from && !late.has_receiver)
      link.to = find_terminal(machine_, network_, owner_, coupling.to, false);
    if (!from || (!late.has_receiver && !link.to)) {
      leave_out();
      return;
    }
    for (const std::uint32_t local : late.locals)
      if (const Value* value = machine_.local(local))
        link.locals.emplace_back(local, *value);
    network_.links[*from].push_back(std::move(link));
  }

  void select(const ir::Stmt& stmt) {
    const ir::Endpoint listed{.component = ir::ComponentId{stmt.value}, .indices = stmt.operands};
    const auto select_next = [&](std::uint32_t instance) {
      std::size_t& precedence = network_.instances[instance].precedence;
      precedence = std::min(precedence, selected_++);
    };
    if (stmt.operands.empty())
      std::ranges::for_each(network_.groups.at({owner_, *listed.component}).elements, select_next);
    else if (const std::optional<Terminal> element = find_terminal(machine_, network_, owner_, listed, false))
      select_next(element->instance);
  }

  const ir::Program& program_;
  evaluate::Machine machine_;
  Network network_;
  std::uint32_t owner_ = 0; ///< the instance whose body is running
  std::size_t selected_ = 0;
  std::map<ir::CouplingId, LateParts> late_parts_;
};

} // namespace

std::optional<Network> build_network(const ir::Program& program, ir::ModelId top, Value::Items parameters) {
  return NetworkBuilder(program).build(top, std::move(parameters));
}

std::optional<Terminal> find_terminal(evaluate::Machine& machine, const Network& network, std::uint32_t owner,
                                      const ir::Endpoint& end, bool is_sender) {
  Terminal terminal{owner, is_sender == end.component.has_value(), end.port};
  if (end.component) {
    const Group& group = network.groups.at({owner, *end.component});
    // In reals, because the array of a network that is not whole may be of any size.
    double element = 0;
    for (std::size_t axis = 0; axis < group.axes.size(); ++axis) {
      const auto [low, high] = group.axes[axis];
      const std::int64_t index = machine.evaluate(end.indices[axis]).integer();
      if (index < low || index > high)
        return std::nullopt;
      const auto above_low = [from = static_cast<std::uint64_t>(low)](std::uint64_t to) {
        return static_cast<double>(to - from);
      };
      element = (element * (above_low(high) + 1)) + above_low(index);
    }
    if (element >= static_cast<double>(group.elements.size()))
      return std::nullopt;
    terminal.instance = group.elements[static_cast<std::size_t>(element)];
  }
  if (end.port_index)
    terminal.index = machine.evaluate(*end.port_index).integer();
  return terminal;
}

const ir::Port& port_at(const ir::Program& program, const Network& network, const Terminal& terminal) {
  const ir::Model& model = program.models[network.instances[terminal.instance].model];
  return (terminal.is_output ? model.outputs : model.inputs)[terminal.port];
}

std::string name_of(const ir::Program& program, const Network& network, const Terminal& terminal) {
  const ir::Port& port = port_at(program, network, terminal);
  const std::string name = network.instances[terminal.instance].path + "." + port.name;
  return port.is_array ? fmt::format("{}[{}]", name, terminal.index) : name;
}

} // namespace devsc::explore
