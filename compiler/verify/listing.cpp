#include "verify/listing.h"

#include "text/format.h"
#include "text/json.h"

namespace devsc::verify {
namespace {

class Lister {
public:
  Lister(System& system, SafetySearch& search)
      : system_(system), machine_(system.machine), simulation_(machine_.simulation()), program_(simulation_.program()),
        search_(search), graph_(search.graph()), numbers_(graph_.end(), no_id) {}

  Listing list(VertexId violation) {
    listing_.model = program_.models[0].name;
    for (std::uint32_t id = 0; id < simulation_.component_count(); ++id) {
      const std::string path = simulation_.path(simulation_.component(id));
      listing_.components.push_back(path.substr(path.find('.') + 1));
    }
    for (VertexId id = 0; id < graph_.end(); ++id) {
      if (graph_.is_dropped(id) && id != violation)
        continue;
      numbers_[id] = listing_.vertices.size();
      visit(id);
      listing_.vertices.push_back({.states = states(),
                                   .zone = constraints(),
                                   .inputs_taken = vertex_.inputs_taken,
                                   .is_violation = id == violation});
    }
    for (VertexId id = 0; id < graph_.end() && id <= graph_.explored(); ++id) {
      if (numbers_[id] == no_id)
        continue;
      visit(id);
      search_.successors().for_each(vertex_, [&](const Edge& edge) { add_arrow(id, edge); });
    }
    return std::move(listing_);
  }

private:
  void visit(VertexId id) {
    system_.budget.spend();
    graph_.get(id, vertex_);
    machine_.get_timers(vertex_.place, timers_);
  }

  std::string seconds(Time time) const {
    std::string text;
    devs::append_time(text, time, program_.ticks_per_second);
    return text;
  }

  std::vector<Listing::State> states() {
    std::vector<Listing::State> states;
    for (std::uint32_t id = 0; id < simulation_.component_count(); ++id) {
      Listing::State& state = states.emplace_back();
      state.lifespan = seconds(machine_.lifespan(vertex_.place, id));
      state.is_due = machine_.is_due(vertex_.place, id);
      const devs::Component& component = machine_.show(vertex_.place, id);
      const auto& fields = simulation_.model_of(component).fields;
      devs::append_json_fields(state.json, fields, &component, program_.ticks_per_second);
      for (const devs::FieldInfo& field : fields)
        devs::append_value(state.fields.emplace_back(field.name) += ": ", *field.type,
                           devs::field_of(&component, field.offset), program_.ticks_per_second);
    }
    return states;
  }

  /// The range of each clock, and of each difference that those do not imply.
  std::vector<Listing::Constraint> constraints() const {
    const Zone& zone = vertex_.zone;
    std::vector<Listing::Constraint> constraints;
    const auto add = [&](std::uint32_t i, std::uint32_t j) {
      constraints.push_back({.component = timers_.components[i - 1],
                             .minus = j == 0 ? no_id : timers_.components[j - 1],
                             .least = seconds(-zone.at(j, i)),
                             .most = seconds(zone.at(i, j))});
    };
    for (std::uint32_t i = 1; i < zone.size(); ++i)
      add(i, 0);
    for (std::uint32_t i = 1; i < zone.size(); ++i)
      for (std::uint32_t j = i + 1; j < zone.size(); ++j)
        if (zone.at(i, j) < zone.most(i) - zone.least(j) || zone.at(j, i) < zone.most(j) - zone.least(i))
          zone.at(j, i) > zone.at(i, j) ? add(j, i) : add(i, j);
    return constraints;
  }

  void add_arrow(VertexId from, const Edge& edge) {
    const VertexId to = edge.move.target == no_id ? no_id : graph_.find_cover(edge.target);
    if (to == no_id)
      return;
    Listing::Arrow arrow{.from = numbers_[from], .to = numbers_[to]};
    for (std::uint32_t id = 0; id < simulation_.component_count(); ++id)
      if (machine_.is_due(vertex_.place, id))
        arrow.due.push_back(id);
    for (const std::uint32_t clock : edge.expired)
      arrow.due.push_back(timers_.components[clock - 1]);
    std::vector<devs::Message> inputs;
    system_.bags.get(edge.move.bag, inputs);
    for (const devs::Message& input : inputs)
      arrow.inputs.push_back(event_text(program_, false, input));
    machine_.step(vertex_.place, edge.expired, inputs,
                  [&](const devs::Message& output) { arrow.outputs.push_back(event_text(program_, true, output)); });
    listing_.edges.push_back(std::move(arrow));
  }

  System& system_;
  Machine& machine_;
  const devs::Simulation& simulation_;
  const devs::ProgramInfo& program_;
  SafetySearch& search_;
  Graph& graph_;
  std::vector<std::uint32_t> numbers_; ///< in the listing, by vertex
  Vertex vertex_;
  Timers timers_;
  Listing listing_;
};

} // namespace

Listing list_graph(System& system, SafetySearch& search, const std::optional<Violation>& violation) {
  return Lister(system, search).list(violation ? violation->vertex : no_id);
}

} // namespace devsc::verify
