#include "verify/listing.h"

#include "segment/scalar_reader.h"
#include "text/format.h"
#include "text/json.h"

#include <fmt/core.h>
#include <regex>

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
      listing_.names.push_back(path.substr(path.find('.') + 1));
    }
    for (VertexId id = 0; id < graph_.end(); ++id) {
      if (graph_.is_dropped(id) && id != violation)
        continue;
      numbers_[id] = listing_.vertices.size();
      visit(id);
      listing_.vertices.push_back({.states = states(),
                                   .zone = constraints(),
                                   .inputs_taken = vertex_.inputs_taken,
                                   .is_start = vertex_.is_start,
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
    clock_names_.clear();
    for (std::uint32_t id = 0; id < simulation_.component_count(); ++id) {
      const std::size_t end = clock_names_.size() + std::ranges::count(timers_.components, id);
      for (const Entry& entry : machine_.entries(vertex_.place, id))
        if (entry.kind == Entry::Kind::Instant)
          clock_names_.push_back(name_number(listing_.names[id] + entry_text(entry)));
      clock_names_.resize(end, id);
    }
  }

  std::uint32_t name_number(const std::string& name) {
    if (std::ranges::count(listing_.names, name) == 0)
      listing_.names.push_back(name);
    return std::ranges::find(listing_.names, name) - listing_.names.begin();
  }

  std::string entry_text(const Entry& entry) const {
    switch (entry.kind) {
    case Entry::Kind::Constant:
      return seconds(entry.low);
    case Entry::Kind::Instant:
      return fmt::format("@{}", entry.low + 1);
    case Entry::Kind::Past:
      return "past";
    case Entry::Kind::Interval:
      return seconds(entry.low) + ".." + seconds(entry.high);
    case Entry::Kind::Lost:
      break;
    }
    return "?";
  }

  /// Puts words for the handles in the text of a component's values.
  std::string without_handles(std::string text, std::uint32_t component, const char* quote = "") const {
    if (machine_.abstraction().asks().empty())
      return text;
    static const std::regex long_negative("-[0-9.]{10,20}(?![0-9.e])");
    std::string plain;
    for (std::smatch found; std::regex_search(text, found, long_negative); text = found.suffix()) {
      const long double ticks = std::strtold(found.str().c_str(), nullptr) * program_.ticks_per_second;
      const Time time =
          ticks < -0x1p62L && ticks > -0x1p63L ? devs::read_time(found.str(), program_.ticks_per_second) : 0;
      plain += found.prefix();
      if (!Times::is_handle(time)) {
        plain += found.str();
        continue;
      }
      const std::optional<std::uint32_t> entry = Times::entry_of(time, component);
      const bool is_quoted = plain.ends_with('"');
      plain += fmt::format("{0}{1}{0}", is_quoted ? "" : quote,
                           entry ? entry_text(machine_.entries(vertex_.place, component)[*entry]) : "?");
    }
    return plain + text;
  }

  std::string seconds(Time time) const {
    std::string text;
    devs::append_time(text, time == -infinity ? infinity : time, program_.ticks_per_second);
    return time == -infinity ? "-" + text : text;
  }

  std::vector<Listing::State> states() {
    std::vector<Listing::State> states;
    for (std::uint32_t id = 0; id < simulation_.component_count(); ++id) {
      Listing::State& state = states.emplace_back();
      state.lifespan = seconds(machine_.lifespan(vertex_.place, id));
      for (std::size_t clock = 0; clock < clock_names_.size(); ++clock)
        if (timers_.components[clock] == id && timers_.lifespans[clock] == 0)
          state.lifespan = "until " + listing_.names[clock_names_[clock]].substr(listing_.names[id].size());
      state.is_due = machine_.is_due(vertex_.place, id);
      const devs::Component& component = machine_.show(vertex_.place, id);
      const auto& fields = simulation_.model_of(component).fields;
      devs::append_json_fields(state.json, fields, &component, program_.ticks_per_second);
      for (const devs::FieldInfo& field : fields)
        devs::append_value(state.fields.emplace_back(field.name) += ": ", *field.type,
                           devs::field_of(&component, field.offset), program_.ticks_per_second);
      state.json = without_handles(state.json, id, "\"");
      for (std::string& field : state.fields)
        field = without_handles(field, id);
    }
    return states;
  }

  /// The range of each clock, and of each difference that those do not imply.
  std::vector<Listing::Constraint> constraints() const {
    const Zone& zone = vertex_.zone;
    std::vector<Listing::Constraint> constraints;
    const auto add = [&](std::uint32_t i, std::uint32_t j) {
      constraints.push_back({.component = clock_names_[i - 1],
                             .minus = j == 0 ? no_id : clock_names_[j - 1],
                             .least = seconds(-zone.at(j, i)),
                             .most = seconds(zone.at(i, j))});
    };
    for (std::uint32_t i = 1; i < zone.size(); ++i)
      add(i, 0);
    for (std::uint32_t i = 1; i < zone.size(); ++i)
      for (std::uint32_t j = i + 1; j < zone.size(); ++j)
        if (zone.at(i, j) < add_bounds(zone.most(i), -zone.least(j)) ||
            zone.at(j, i) < add_bounds(zone.most(j), -zone.least(i)))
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
    search_.moves().repeat(vertex_.place, edge.expired, edge.moment, edge.move, [&](const devs::Message& output) {
      arrow.outputs.push_back(without_handles(event_text(program_, true, output), no_id));
    });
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
  std::vector<std::uint32_t> clock_names_; ///< beside those
  Listing listing_;
};

} // namespace

Listing list_graph(System& system, SafetySearch& search, VertexId violation) {
  return Lister(system, search).list(violation);
}

} // namespace devsc::verify
