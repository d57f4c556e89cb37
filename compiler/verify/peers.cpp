#include "verify/peers.h"

#include "collections/encoding.h"
#include "explore/network.h"
#include "ir/walk.h"

#include <algorithm>
#include <numeric>

namespace devsc::verify {
namespace {

using evaluate::Value;

constexpr std::size_t fewest_peers = 3;

/// From the form of collections/encoding.h.
Value decode(const ir::Types& types, ir::TypeId id, std::string_view& in) {
  const ir::Type& type = types[id];
  const std::int64_t number =
      type.kind == ir::TypeKind::Signal ? 0 : (type.kind == ir::TypeKind::Struct ? 1 : devs::decode_number(in));
  if (type.kind == ir::TypeKind::String || type.kind == ir::TypeKind::Dist) {
    Value text = Value::of_text(std::string(in.substr(0, number)));
    in.remove_prefix(number);
    return type.kind == ir::TypeKind::Dist ? Value::of_items({text}) : text;
  }
  if (type.kind != ir::TypeKind::Struct && !ir::is_collection(type.kind))
    return type.kind == ir::TypeKind::Real ? Value::of_real(std::bit_cast<double>(number)) : Value::of_integer(number);
  Value::Items items;
  for (std::int64_t left = number; left > 0; --left)
    for (const ir::TypeId part : part_types(type))
      items.push_back(decode(types, part, in));
  return Value::of_items(std::move(items));
}

/// Tests whether the network stays the same when the elements of one array, and their names, are permuted.
class PeerTest {
public:
  /// `members` are by instance: the parameters and what is derived from them, or the bounds of a coupled model's ports.
  PeerTest(const ir::Program& program, Flows& flows, const explore::Network& network,
           const std::vector<Value::Items>& members, const std::vector<std::uint32_t>& elements)
      : program_(program), flows_(flows), network_(network), members_(members), elements_(elements) {}

  /// Leaves Mark::Name in the flows. A swap and a rotation generate all permutations.
  bool passes() {
    find_names();
    if (!treats_names_alike())
      return false;
    order_.resize(elements_.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::swap(order_[0], order_[1]);
    if (!is_invariant())
      return false;
    std::iota(order_.begin(), order_.end(), 1);
    order_.back() = 0;
    return is_invariant();
  }

  const std::vector<std::int64_t>& names() const { return names_; }

private:
  struct Delivery {
    std::uint32_t port;
    std::int64_t index;
    const ir::Coupling* coupling; ///< null if it only passes the message on
    Value locals;

    bool operator==(const Delivery& other) const {
      return port == other.port && index == other.index && coupling == other.coupling &&
             evaluate::compare(locals, other.locals) == 0;
    }
  };

  /// By sender and receiving instance, in the order in which they are made.
  using Deliveries = std::map<std::pair<explore::Terminal, std::uint32_t>, std::vector<Delivery>>;

  ir::ModelId model_of(std::uint32_t instance) const { return network_.instances[instance].model; }
  bool is_name(std::int64_t value) const { return std::ranges::count(names_, value) > 0; }

  /// The first int parameter of which each element has its own value.
  void find_names() {
    flows_.clear(Mark::Name);
    const ir::Model& model = program_.models[model_of(elements_[0])];
    for (std::uint32_t index = 0; index < model.parameters.size(); ++index) {
      if (program_.types.kind(model.parameters[index].type) != ir::TypeKind::Int)
        continue;
      for (const std::uint32_t element : elements_)
        if (!is_name(members_[element][index].integer()))
          names_.push_back(members_[element][index].integer());
      if (names_.size() == elements_.size()) {
        flows_.set(flows_.member(model_of(elements_[0]), index), Mark::Name);
        break;
      }
      names_.clear();
    }
    flows_.spread(Mark::Name, Flows::Direction::Both, [](const Flows::Edge& edge) {
      return edge.kind == Flows::Kind::Copy || edge.kind == Flows::Kind::Equality;
    });
  }

  bool treats_names_alike() const {
    for (Node node = 0; node < flows_.size(); ++node)
      if (flows_.has(node, Mark::Name) && flows_.has(node, Mark::Rigid))
        return false;
    for (const auto& [node, value] : flows_.literals())
      if (flows_.has(node, Mark::Name) && is_name(value))
        return false;
    for (const Flows::Range& range : flows_.ranges())
      for (std::uint32_t instance = 0; instance < members_.size(); ++instance)
        if (range.model.value_or(model_of(instance)) == model_of(instance) &&
            !holds_all_names(range.nodes, range.type, members_[instance]))
          return false;
    return true;
  }

  bool holds_all_names(Nodes nodes, ir::TypeId id, const Value::Items& bounds) const {
    if (!flows_.any(nodes, Mark::Name))
      return true;
    const ir::Type& type = program_.types[id];
    const std::vector<ir::TypeId> parts = part_types(type);
    for (std::size_t index = 0; index < parts.size(); ++index)
      if (!holds_all_names(flows_.part(nodes, id, index), parts[index], bounds))
        return false;
    const auto [least, most] = std::ranges::minmax(names_);
    const auto bound = [&](ir::Bound end, std::int64_t none, std::int64_t unknown) {
      return end.kind == ir::Bound::Kind::None ? none : evaluate::value_of_bound(end, bounds).value_or(unknown);
    };
    return least >= bound(type.low, INT64_MIN, INT64_MAX) && most <= bound(type.high, INT64_MAX, INT64_MIN);
  }

  std::uint32_t moved(std::uint32_t instance) const {
    const auto place = std::ranges::find(elements_, instance);
    return place == elements_.end() ? instance : elements_[order_[place - elements_.begin()]];
  }

  Value renamed(Value value, Nodes nodes, ir::TypeId id) const {
    if (!flows_.any(nodes, Mark::Name))
      return value;
    if (value.is_integer() && is_name(value.integer()))
      return Value::of_integer(names_[order_[std::ranges::find(names_, value.integer()) - names_.begin()]]);
    const ir::Type& type = program_.types[id];
    const std::vector<ir::TypeId> parts = part_types(type);
    for (std::size_t index = 0; !parts.empty() && index < value.items().size(); ++index)
      if (type.kind != ir::TypeKind::Struct || type.fields[index].variant == ir::every_variant ||
          type.fields[index].variant == value.items()[ir::tag_field].integer())
        value.own_items()[index] =
            renamed(value.items()[index], flows_.part(nodes, id, index % parts.size()), parts[index % parts.size()]);
    return value;
  }

  bool is_invariant() const {
    for (std::uint32_t instance = 0; instance < members_.size(); ++instance) {
      const ir::Atomic* atomic = program_.models[model_of(instance)].atomic();
      for (std::uint32_t index = 0; atomic && index < atomic->members.size(); ++index)
        if (atomic->members[index].role != ir::Member::Role::Field &&
            evaluate::compare(renamed(members_[instance][index], flows_.member(model_of(instance), index),
                                      atomic->members[index].type),
                              members_[moved(instance)][index]) != 0)
          return false;
    }
    // Every input is tried, so the elements of an array of them may move with the peers or stay.
    for (std::uint32_t port = 0; port < program_.models[*program_.top].inputs.size(); ++port)
      if (const Deliveries own = deliveries(port, false, false);
          deliveries(port, true, false) != own && deliveries(port, true, true) != own)
        return false;
    return deliveries(no_id, true, false) == deliveries(no_id, false, false);
  }

  /// Those from one input of the top model, or with `no_id` all the others.
  Deliveries deliveries(std::uint32_t input, bool permutes, bool moves_inputs) const {
    Deliveries found;
    for (const auto& [sender, links] : network_.links) {
      if ((sender.instance == 0 && !sender.is_output ? sender.port : no_id) != input)
        continue;
      explore::Terminal from = sender;
      from.instance = permutes ? moved(from.instance) : from.instance;
      if (moves_inputs && from.index < std::ssize(order_))
        from.index = order_[from.index];
      for (const explore::Link& link : links) {
        const ir::FunctionId body = program_.models[model_of(link.owner)].coupled()->body;
        Value::Items locals;
        for (const auto& [local, value] : link.locals)
          locals.push_back(permutes
                               ? renamed(value, flows_.local(body, local), program_.functions[body].locals[local].type)
                               : value);
        const explore::Terminal& to = *link.to;
        found[{from, permutes ? moved(to.instance) : to.instance}].push_back(
            {to.port, to.instance == 0 ? 0 : to.index,
             link.coupling->filter || link.coupling->value ? link.coupling : nullptr, Value::of_items(locals)});
      }
    }
    return found;
  }

  const ir::Program& program_;
  Flows& flows_;
  const explore::Network& network_;
  const std::vector<Value::Items>& members_;
  const std::vector<std::uint32_t>& elements_;
  std::vector<std::int64_t> names_;
  std::vector<std::uint32_t> order_; ///< where each element goes
};

/// Nothing if it is too large for the evaluator, or has an order or a route that cannot be told from the couplings.
std::optional<explore::Network> plain_network(const ir::Program& program, const devs::ProgramInfo& compiled,
                                              Arguments arguments) {
  const ir::Model& top = program.models[*program.top];
  evaluate::Machine machine(program, {});
  Value::Items values;
  for (std::size_t index = 0; index < top.parameters.size(); ++index) {
    std::string bytes;
    if (arguments[index])
      devs::encode(*compiled.parameters[index].type, arguments[index], bytes);
    std::string_view in = bytes;
    values.push_back(arguments[index] ? decode(program.types, top.parameters[index].type, in)
                                      : machine.call(*top.parameters[index].default_value, values).value);
  }
  std::optional<explore::Network> network = explore::build_network(program, *program.top, values);
  if (!network || !network->is_whole)
    return std::nullopt;
  for (const explore::Instance& instance : network->instances)
    if (const ir::Model& model = program.models[instance.model];
        model.classic || (model.atomic() && model.atomic()->processes))
      return std::nullopt;
  for (const auto& [sender, links] : network->links)
    if (!std::ranges::all_of(links, [](const explore::Link& link) { return link.to.has_value(); }))
      return std::nullopt;
  return network;
}

Value::Items configured(const ir::Program& program, const explore::Instance& instance) {
  const ir::Atomic* atomic = program.models[instance.model].atomic();
  if (!atomic)
    return instance.bounds;
  evaluate::Machine machine(program, {});
  evaluate::Surroundings& around = machine.surroundings();
  around.model = &program.models[instance.model];
  around.members = instance.arguments;
  around.members.resize(atomic->members.size());
  machine.call(atomic->configure);
  return around.members;
}

Peers peers_of(const ir::Program& program, const Flows& flows, const explore::Network& network,
               const std::vector<std::uint32_t>& elements, const std::vector<std::int64_t>& names) {
  const std::string& path = network.instances[elements[0]].path;
  const std::size_t start = path.find('.') + 1;
  const auto first = std::ranges::count_if(std::span(network.instances).first(elements[0]), [&](const auto& instance) {
    return program.models[instance.model].atomic() != nullptr;
  });
  Peers peers{path.substr(start, path.rfind('[') - start), static_cast<std::uint32_t>(first),
              static_cast<std::uint32_t>(elements.size()), names};
  const auto add = [&](std::vector<Layout>& layouts, ir::ModelId model, Mark mark, Role marked, Role other) {
    const auto casting = [&](Node node, ir::TypeKind /*kind*/) { return flows.has(node, mark) ? marked : other; };
    layouts.push_back(program.models[model].atomic() ? Layout(program, flows, model, casting) : Layout());
  };
  for (const ir::ModelId model : ir::reachable_models(program, *program.top)) {
    add(peers.named, model, Mark::Name, Role::Name, Role::Kept);
    add(peers.observed, model, Mark::Observed, Role::Kept, Role::Blank);
  }
  return peers;
}

} // namespace

std::optional<Peers> find_peers(const ir::Program& program, const devs::ProgramInfo& compiled, Arguments arguments) {
  const auto is_array = [](const ir::Component& component) { return !component.dimensions.empty(); };
  if (!program.models[*program.top].coupled() || std::ranges::none_of(program.components, is_array))
    return std::nullopt;
  std::optional<explore::Network> network;
  std::vector<Value::Items> members;
  try {
    network = plain_network(program, compiled, arguments);
    if (!network)
      return std::nullopt;
    for (const explore::Instance& instance : network->instances)
      members.push_back(configured(program, instance));
  } catch (const evaluate::Abort&) {
    return std::nullopt;
  }
  Flows flows(program);
  std::optional<Peers> best;
  for (const auto& [declaration, group] : network->groups) {
    if (group.elements.size() < (best ? best->count + 1 : fewest_peers) ||
        !program.models[network->instances[group.elements[0]].model].atomic())
      continue;
    if (PeerTest test(program, flows, *network, members, group.elements); test.passes())
      best = peers_of(program, flows, *network, group.elements, test.names());
  }
  return best;
}

} // namespace devsc::verify
