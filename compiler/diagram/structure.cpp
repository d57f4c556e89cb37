#include "diagram/structure.h"

#include "evaluate/machine.h"
#include "evaluate/text.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace devsc::diagram {
namespace {

using evaluate::Flow;
using evaluate::Value;

constexpr std::int64_t most_unfolded = 6;
constexpr std::int64_t longest_loop = 64, most_rounds = 5'000;
constexpr std::int64_t fuel_after_fault = 10'000; ///< so that one costly value does not make all later ones unknown

/// Runs a body. Both arms of an `if` on an unknown value are taken, and a long loop is taken once with its variable
/// unknown.
class Elaborator {
public:
  Elaborator(const ir::Program& program, const ir::Model& model, const std::vector<Value>& arguments)
      : program_(program), body_(program.functions[model.coupled()->body]),
        machine_(std::in_place, program, evaluate::Limits()) {
    machine_->surroundings().model = &model;
    for (std::size_t index = 0; index < body_.locals.size(); ++index)
      machine_->set_local(index, index < arguments.size() ? arguments[index] : Value());
  }

  Structure find() {
    run(body_.body);
    return std::move(structure_);
  }

private:
  /// Whether the action ended. A fault inside a call leaves a machine in that call, so it is then put back.
  bool attempt(const std::function<void()>& action) {
    evaluate::Machine before = *machine_;
    try {
      action();
      return true;
    } catch (const evaluate::Abort&) {
      before.refuel(std::max(machine_->fuel(), fuel_after_fault));
      machine_.emplace(std::move(before));
      return false;
    }
  }

  Value value_of(ir::ExprId id) {
    Value value;
    attempt([&] { value = machine_->evaluate(id); });
    return value;
  }

  Flow run(const ir::Block& block) {
    for (const ir::StmtId id : block)
      if (const Flow flow = run(id); flow != Flow::Next)
        return flow;
    return Flow::Next;
  }

  Flow run(ir::StmtId id) {
    const ir::Stmt& stmt = program_.stmts[id];
    const ir::Footprint footprint = ir::footprint(program_, ir::Block{id});
    const auto& held = footprint.own_statements;
    if (stmt.kind == ir::StmtKind::Component)
      add_parts(static_cast<ir::ComponentId>(stmt.value));
    else if (stmt.kind == ir::StmtKind::Couple)
      add_links(static_cast<ir::CouplingId>(stmt.value));
    else if (stmt.kind == ir::StmtKind::CoupleEach)
      add_links_in_loops(stmt);
    else if (stmt.kind == ir::StmtKind::If)
      return run_if(stmt, footprint);
    else if (held.contains(ir::StmtKind::Couple))
      run_loop(stmt, footprint);
    else if (stmt.kind == ir::StmtKind::Declare)
      machine_->set_local(stmt.value, value_of(stmt.operands[0]));
    else if (stmt.kind == ir::StmtKind::Break || stmt.kind == ir::StmtKind::Continue)
      return machine_->run(id);
    else if (!footprint.changed_places.empty() && !attempt([&] { machine_->run(id); }))
      machine_->forget(footprint);
    return Flow::Next;
  }

  Flow run_if(const ir::Stmt& stmt, const ir::Footprint& footprint) {
    if (const Value condition = value_of(stmt.operands[0]); condition.is_known())
      return run(condition.integer() != 0 ? stmt.body : stmt.otherwise);
    // Inside a loop that is taken once, an open condition most likely just picks some of its rounds.
    const bool was_certain = std::exchange(is_certain_, is_certain_ && is_summing_up_);
    run_blindly(stmt.body, footprint);
    run_blindly(stmt.otherwise, footprint);
    is_certain_ = was_certain;
    return Flow::Next;
  }

  void run_blindly(const ir::Block& block, const ir::Footprint& footprint) {
    machine_->forget(footprint);
    run(block);
    machine_->forget(footprint);
  }

  void run_loop(const ir::Stmt& loop, const ir::Footprint& footprint) {
    const bool has_ended = loop.kind == ir::StmtKind::While ? run_while(loop) : run_for(loop);
    if (has_ended)
      return;
    if (loop.kind != ir::StmtKind::While)
      set_variables(loop, {}, {});
    const bool was_summing_up = std::exchange(is_summing_up_, true);
    run_blindly(loop.body, footprint);
    is_summing_up_ = was_summing_up;
  }

  bool run_while(const ir::Stmt& loop) {
    for (std::int64_t round = 0; round < longest_loop && ++rounds_ < most_rounds; ++round) {
      const Value condition = value_of(loop.operands[0]);
      if (!condition.is_known())
        break;
      if (condition.integer() == 0 || run(loop.body) == Flow::Break)
        return true;
    }
    return false;
  }

  bool run_for(const ir::Stmt& loop) {
    const Value items = items_of(loop);
    if (!items.is_known())
      return false;
    const bool has_pairs = loop.kind == ir::StmtKind::ForEach &&
                           program_.types.kind(program_.exprs[loop.operands[0]].type) != ir::TypeKind::List;
    for (std::size_t index = 0; index < items.items().size(); index += has_pairs ? 2 : 1) {
      if (++rounds_ >= most_rounds)
        return false;
      set_variables(loop, items.items()[index], has_pairs ? items.items()[index + 1] : Value());
      if (run(loop.body) == Flow::Break)
        break;
    }
    return true;
  }

  /// What a `for` walks, unless that is unknown or long.
  Value items_of(const ir::Stmt& loop) {
    Value first = value_of(loop.operands[0]);
    if (loop.kind == ir::StmtKind::ForEach)
      return first;
    const auto count = extent(first, value_of(loop.operands[1]), loop.kind == ir::StmtKind::ForUpTo);
    if (!count || *count > longest_loop)
      return {};
    Value::Items items;
    for (std::int64_t step = 0; step < *count; ++step)
      items.push_back(Value::of_integer(first.integer() + step));
    return Value::of_items(std::move(items));
  }

  void set_variables(const ir::Stmt& loop, Value first, Value second) {
    machine_->set_local(loop.value, std::move(first));
    if (loop.second)
      machine_->set_local(*loop.second, std::move(second));
  }

  static std::optional<std::int64_t> extent(const Value& low, const Value& high, bool inclusive) {
    std::int64_t count = 0;
    if (!low.is_known() || !high.is_known() || __builtin_sub_overflow(high.integer(), low.integer(), &count) ||
        __builtin_add_overflow(count, inclusive ? 1 : 0, &count))
      return std::nullopt;
    return std::max<std::int64_t>(count, 0);
  }

  void add_parts(ir::ComponentId id) {
    Structure::Part folded{.component = id};
    std::vector<Value> lows;
    std::int64_t count = 1;
    for (const ir::Dimension& dimension : program_.components[id].dimensions) {
      lows.push_back(value_of(dimension.low));
      folded.extents.push_back(extent(lows.back(), value_of(dimension.high), dimension.inclusive));
      const std::int64_t too_many = most_unfolded + 1;
      count = std::min(count * std::min(folded.extents.back().value_or(too_many), too_many), too_many);
    }
    if (count > most_unfolded) {
      add_part(std::move(folded));
      return;
    }
    for (std::int64_t element = 0; element < count; ++element) {
      std::vector<std::int64_t> indices(lows.size());
      std::int64_t rest = element;
      for (std::size_t axis = lows.size(); axis-- > 0;) {
        const std::int64_t size = folded.extents[axis].value_or(1);
        indices[axis] = lows[axis].integer() + (rest % size);
        rest /= size;
      }
      add_part({.component = id, .indices = std::move(indices)});
    }
  }

  void add_part(Structure::Part part) {
    const ir::Component& component = program_.components[part.component];
    for (std::size_t axis = 0; axis < component.dimensions.size(); ++axis)
      machine_->set_local(component.dimensions[axis].local,
                          part.indices.empty() ? Value() : Value::of_integer(part.indices[axis]));
    run(component.prelude);
    for (const ir::ExprId argument : component.arguments)
      part.arguments.push_back(value_of(argument));
    part.arguments.resize(program_.models[component.model].parameters.size()); // each member has its own
    part.is_certain = is_certain_;
    structure_.parts.push_back(std::move(part));
  }

  std::vector<std::optional<std::size_t>> parts_at(const ir::Endpoint& end) {
    if (!end.component)
      return {std::nullopt};
    std::vector<Value> wanted;
    wanted.reserve(end.indices.size());
    for (const ir::ExprId index : end.indices)
      wanted.push_back(value_of(index));
    const auto may_be = [](std::int64_t index, const Value& value) {
      return !value.is_known() || value.integer() == index;
    };
    std::vector<std::optional<std::size_t>> found;
    for (std::size_t index = 0; index < structure_.parts.size(); ++index) {
      const Structure::Part& part = structure_.parts[index];
      if (part.component == end.component &&
          std::equal(part.indices.begin(), part.indices.end(), wanted.begin(), may_be))
        found.emplace_back(index);
    }
    return found;
  }

  void add_links(ir::CouplingId id) {
    const ir::Coupling& coupling = program_.couplings[id];
    const auto senders = parts_at(coupling.from);
    const auto receivers = parts_at(coupling.to);
    for (const auto from : senders)
      for (const auto to : receivers)
        if (linked_.emplace(id, from, to).second)
          structure_.links.push_back({id, from, to, is_certain_, senders.size() * receivers.size() > 1, false, loop_});
  }

  /// The loop that was written, if any, lies inside those of a broadcast, which have the span of the whole coupling.
  void add_links_in_loops(const ir::Stmt& each) {
    for (const ir::Stmt* inner = &each; !inner->body.empty(); inner = &program_.stmts[inner->body.front()])
      if (inner->span != each.span)
        loop_ = inner->span;
    run(each.body);
    loop_.reset();
  }

  const ir::Program& program_;
  const ir::Function& body_;
  std::optional<evaluate::Machine> machine_; ///< never empty; a Machine cannot be assigned
  Structure structure_;
  std::set<std::tuple<ir::CouplingId, std::optional<std::size_t>, std::optional<std::size_t>>> linked_;
  std::optional<source::Span> loop_;
  std::int64_t rounds_ = 0;
  bool is_certain_ = true;
  bool is_summing_up_ = false;
};

bool leads_forward_to(const Structure& structure, std::size_t first, std::size_t goal) {
  std::set<std::size_t> seen{first};
  for (std::vector<std::size_t> waiting{first}; !waiting.empty();) {
    const std::size_t part = waiting.back();
    waiting.pop_back();
    for (const Structure::Link& link : structure.links)
      if (link.from == part && link.to && !link.is_feedback && seen.insert(*link.to).second)
        waiting.push_back(*link.to);
  }
  return seen.contains(goal);
}

void mark_feedback(Structure& structure) {
  for (Structure::Link& link : structure.links)
    link.is_feedback = link.from && link.to && *link.to < *link.from;
  for (Structure::Link& link : structure.links)
    if (link.is_feedback && link.from && link.to)
      link.is_feedback = leads_forward_to(structure, *link.to, *link.from);
}

Value default_after(const ir::Program& program, const ir::Parameter& parameter, const std::vector<Value>& earlier) {
  try {
    evaluate::Machine machine(program, {});
    return parameter.default_value ? machine.call(*parameter.default_value, earlier).value : Value();
  } catch (const evaluate::Abort&) {
    return {};
  }
}

} // namespace

std::vector<Value> default_arguments(const ir::Program& program, const ir::Model& model) {
  std::vector<Value> arguments;
  arguments.reserve(model.parameters.size());
  for (const ir::Parameter& parameter : model.parameters)
    arguments.push_back(default_after(program, parameter, arguments));
  return arguments;
}

bool is_default(const ir::Program& program, const ir::Model& model, const std::vector<Value>& arguments,
                std::size_t index) {
  const ir::Parameter& parameter = model.parameters[index];
  const Value usual =
      default_after(program, parameter, {arguments.begin(), arguments.begin() + static_cast<std::ptrdiff_t>(index)});
  // By their texts, since two distributions need not have one shape.
  return usual.is_wholly_known() && evaluate::to_text(program, usual, parameter.type) ==
                                        evaluate::to_text(program, arguments[index], parameter.type);
}

Structure find_structure(const ir::Program& program, const ir::Model& model, const std::vector<Value>& arguments) {
  Structure structure = Elaborator(program, model, arguments).find();
  mark_feedback(structure);
  return structure;
}

} // namespace devsc::diagram
