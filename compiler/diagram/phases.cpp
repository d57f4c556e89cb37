#include "diagram/phases.h"

#include "devs/arithmetic.h"
#include "diagram/trail.h"
#include "diagram/wording.h"

#include <algorithm>
#include <functional>
#include <set>

namespace devsc::diagram {
namespace {

using EdgeKind = PhaseGraph::Edge::Kind;

/// What one trail through a section comes to.
struct Outcome {
  std::int64_t to = 0;
  bool keeps = false;
  std::string text;

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

struct Case {
  std::vector<TermId> guards;
  Outcome outcome;

  friend bool operator==(const Case&, const Case&) = default;
};

/// Follows one trail. It gives nothing if no run can take that trail.
using Follower = std::function<std::optional<Outcome>(Trail&)>;

std::optional<std::uint32_t> choose_phase(const ir::Program& program, const ir::Atomic& atomic) {
  const ir::Footprint timing =
      atomic.time_advance ? ir::footprint(program, program.functions[*atomic.time_advance].body) : ir::Footprint();
  std::optional<std::uint32_t> best;
  int best_score = 0;
  for (std::uint32_t index = 0; index < atomic.members.size(); ++index) {
    const ir::Member& member = atomic.members[index];
    int score = timing.members.contains(index) ? 1 : 0;
    if (!program.types.variants(member.type).empty())
      score += member.name == "phase" ? 4 : 2;
    else if (member.type != ir::bool_type)
      continue;
    if (member.role == ir::Member::Role::Field && score > best_score) {
      best = index;
      best_score = score;
    }
  }
  return best;
}

class PhaseFinder {
public:
  PhaseFinder(const ir::Program& program, const source::SourceSet& sources, const ir::Model& model)
      : program_(program), model_(model), atomic_(*model.atomic()), terms_(program, sources),
        phase_(choose_phase(program, atomic_)) {}

  PhaseGraph find() {
    add_edges(PhaseGraph::start, EdgeKind::Start, "", [&](Trail& trail) { return take(trail, atomic_.initialize); });
    for (std::string& name : phase_names()) {
      const auto phase = static_cast<std::int64_t>(graph_.phases.size());
      graph_.phases.push_back({std::move(name), lifespans(phase), breaks_invariant(phase)});
      if (!graph_.phases.back().breaks_invariant)
        add_transitions(phase);
    }
    return std::move(graph_);
  }

private:
  [[nodiscard]] std::vector<std::string> phase_names() const {
    if (!phase_)
      return {model_.name};
    const ir::Member& member = atomic_.members[*phase_];
    if (member.type == ir::bool_type)
      return {"not " + member.name, member.name};
    return program_.types.variants(member.type);
  }

  std::vector<std::string> lifespans(std::int64_t phase) {
    if (!atomic_.time_advance)
      return {"ta = ∞"};
    const auto follow = [&](Trail& trail) {
      const Term& lifespan = terms_[trail.result_of(*atomic_.time_advance)];
      return Outcome{.text = is_infinite(lifespan) ? "∞" : lifespan.text};
    };
    std::vector<std::string> lines;
    for (const auto& [guards, outcome] : cases_of(phase, follow, "…"))
      lines.push_back("ta = " + outcome.text + (guards.empty() ? "" : "  [" + terms_.conjunction(guards) + "]"));
    return lines;
  }

  bool breaks_invariant(std::int64_t phase) {
    return std::any_of(atomic_.invariants.begin(), atomic_.invariants.end(), [&](ir::FunctionId invariant) {
      const auto follow = [&](Trail& trail) {
        return Outcome{.to = trail.lookup(trail.result_of(invariant)) == false ? PhaseGraph::illegal : 0};
      };
      return cases_of(phase, follow, "") == std::vector<Case>{{.outcome = {.to = PhaseGraph::illegal}}};
    });
  }

  void add_transitions(std::int64_t phase) {
    add_edges(phase, EdgeKind::Internal, "", [&](Trail& trail) { return time_out(trail, atomic_.internal); });
    for (std::uint32_t port = 0; port < atomic_.handlers.size(); ++port)
      if (const auto handler = atomic_.handlers[port])
        add_edges(phase, EdgeKind::External, trigger(model_.inputs[port], program_.functions[*handler]),
                  [&](Trail& trail) { return take(trail, handler); });
    if (atomic_.external)
      add_edges(phase, EdgeKind::External, bag_trigger(), [&](Trail& trail) {
        return with_bag(trail, [&] { return std::optional(take(trail, atomic_.external)); });
      });
    if (atomic_.confluent)
      add_edges(phase, EdgeKind::Confluent, "δcon",
                [&](Trail& trail) { return with_bag(trail, [&] { return time_out(trail, atomic_.confluent); }); });
  }

  static std::string trigger(const ir::Port& port, const ir::Function& handler) {
    std::string text = "?" + port.name;
    if (port.is_array)
      text += "[" + handler.locals[0].name + "]";
    if (port.type != ir::signal_type && !handler.locals[handler.parameter_count - 1].name.empty())
      text += "(" + handler.locals[handler.parameter_count - 1].name + ")";
    return text;
  }

  [[nodiscard]] std::string bag_trigger() const {
    std::vector<std::string> names;
    names.reserve(model_.inputs.size());
    for (const ir::Port& port : model_.inputs)
      names.push_back("?" + port.name);
    return joined(names, " | ");
  }

  /// A bag is never empty.
  std::optional<Outcome> with_bag(Trail& trail, const std::function<std::optional<Outcome>()>& follow) const {
    if (model_.inputs.size() == 1)
      trail.assume(trail.has_messages(0));
    auto outcome = follow();
    for (std::uint32_t port = 0; port < model_.inputs.size(); ++port)
      if (trail.lookup(trail.has_messages(port)) != false)
        return outcome;
    return std::nullopt;
  }

  static bool is_infinite(const Term& lifespan) { return lifespan.is_known() && lifespan.value == devs::infinity; }

  std::optional<Outcome> time_out(Trail& trail, std::optional<ir::FunctionId> transition) {
    if (!atomic_.time_advance || is_infinite(terms_[trail.result_of(*atomic_.time_advance)]))
      return std::nullopt;
    if (atomic_.output && trail.call(*atomic_.output) == Trail::End::Illegal)
      return Outcome{.to = PhaseGraph::illegal};
    return take(trail, transition);
  }

  static Outcome take(Trail& trail, std::optional<ir::FunctionId> transition) {
    const Trail::End end = transition ? trail.call(*transition) : Trail::End::Next;
    return {.to = end == Trail::End::Illegal ? PhaseGraph::illegal : trail.phase(),
            .keeps = end == Trail::End::Keep,
            .text = joined(trail.outputs(), " ")};
  }

  void add_edges(std::int64_t from, EdgeKind kind, const std::string& trigger, const Follower& follow) {
    for (const auto& [guards, outcome] : cases_of(from, follow, ""))
      graph_.edges.push_back({.from = from,
                              .to = outcome.to,
                              .kind = outcome.keeps ? EdgeKind::Keep : kind,
                              .event = trigger + (trigger.empty() || outcome.text.empty() ? "" : " ") + outcome.text,
                              .guard = terms_.conjunction(guards)});
  }

  /// Follows every trail from the phase, by following one again and again with other choices.
  std::vector<Case> cases_of(std::int64_t phase, const Follower& follow, const std::string& text_if_unknown) {
    constexpr int most_trails = 256;
    std::vector<Case> cases;
    std::vector<bool> choices;
    try {
      for (int count = 0; count < most_trails; ++count) {
        Trail trail(program_, model_, terms_, phase_, choices);
        if (phase != PhaseGraph::start)
          trail.set_phase(phase);
        if (const auto outcome = follow(trail))
          cases.push_back({trail.guards(), *outcome});
        for (choices = trail.choices(); !choices.empty() && choices.back();)
          choices.pop_back();
        if (choices.empty())
          return merged(std::move(cases));
        choices.back() = true;
      }
      throw TooIntricate();
    } catch (const TooIntricate&) {
      return {{.outcome = {.to = PhaseGraph::unknown, .text = text_if_unknown}}};
    }
  }

  /// Drops the guards that make no difference.
  std::vector<Case> merged(std::vector<Case> cases) {
    for (std::size_t index = 0; index < cases.size();)
      index = merge_into(cases, index) ? 0 : index + 1;
    for (Case& one : cases)
      one.guards = without_implied(with_last_variants(one.guards));
    return cases;
  }

  bool merge_into(std::vector<Case>& cases, std::size_t index) {
    std::vector<TermId>& guards = cases[index].guards;
    for (auto guard = guards.begin(); guard != guards.end(); ++guard) {
      Case twin = cases[index];
      twin.guards[guard - guards.begin()] = terms_.negation(*guard);
      if (const auto found = std::find(cases.begin(), cases.end(), twin); found != cases.end()) {
        guards.erase(guard);
        cases.erase(found);
        return true;
      }
    }
    return false;
  }

  /// The last arm of a `match` is named by its own variant, and not by all the others.
  std::vector<TermId> with_last_variants(const std::vector<TermId>& guards) {
    std::vector<TermId> result;
    std::set<TermId> facts;
    for (const TermId guard : guards)
      add_conjuncts(guard, facts);
    for (const TermId guard : guards) {
      std::set<TermId> parts, named;
      add_conjuncts(guard, parts);
      for (const TermId part : parts)
        named.insert(terms_.last_variant(part, facts).value_or(guard));
      const TermId shown = named.size() == 1 ? *named.begin() : guard;
      if (std::ranges::find(result, shown) == result.end())
        result.push_back(shown);
    }
    return result;
  }

  void add_conjuncts(TermId condition, std::set<TermId>& into) const {
    if (terms_[condition].op != ir::Op::And)
      into.insert(condition);
    else
      for (const TermId operand : terms_[condition].operands)
        add_conjuncts(operand, into);
  }

  /// `x != a` says nothing beside `x == b`.
  [[nodiscard]] std::vector<TermId> without_implied(const std::vector<TermId>& guards) const {
    const auto tests_constant = [&](TermId id, ir::Op op) {
      return terms_[id].op == op && terms_[terms_[id].operands[1]].is_known();
    };
    std::vector<TermId> kept = guards;
    for (const TermId guard : guards)
      if (tests_constant(guard, ir::Op::Equal))
        std::erase_if(kept, [&](TermId other) {
          return tests_constant(other, ir::Op::NotEqual) && terms_[other].operands[0] == terms_[guard].operands[0];
        });
    return kept;
  }

  const ir::Program& program_;
  const ir::Model& model_;
  const ir::Atomic& atomic_;
  Terms terms_;
  std::optional<std::uint32_t> phase_;
  PhaseGraph graph_;
};

} // namespace

PhaseGraph find_phases(const ir::Program& program, const source::SourceSet& sources, const ir::Model& model) {
  return PhaseFinder(program, sources, model).find();
}

} // namespace devsc::diagram
