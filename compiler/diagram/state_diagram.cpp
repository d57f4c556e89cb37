#include "diagram/diagram.h"
#include "diagram/phases.h"
#include "diagram/process_diagram.h"
#include "diagram/title.h"
#include "diagram/wording.h"
#include "graphviz/graphviz.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <set>
#include <tuple>

namespace devsc::diagram {
namespace {

using Kind = PhaseGraph::Edge::Kind;

constexpr std::size_t most_label_lines = 10;
constexpr std::string_view illegal_style = R"(color="#b91c1c", fillcolor="#fef2f2")";

std::string phase_id(std::int64_t phase) {
  switch (phase) {
  case PhaseGraph::start:
    return "start";
  case PhaseGraph::illegal:
    return "illegal";
  case PhaseGraph::unknown:
    return "unknown";
  default:
    return fmt::format("phase{}", phase);
  }
}

std::string phase_node(std::int64_t index, const PhaseGraph::Phase& phase) {
  const std::string detail =
      phase.breaks_invariant ? "breaks an invariant" : joined(fitted(phase.lifespans, most_label_lines), "\n");
  return fmt::format("  {} [label=<<b>{}</b><br/><font point-size=\"10\">{}</font>>{}{}];\n", phase_id(index),
                     graphviz::html_text(phase.name), graphviz::html_text(detail), phase.breaks_invariant ? ", " : "",
                     phase.breaks_invariant ? illegal_style : "");
}

std::string_view transition_style(Kind kind) {
  switch (kind) {
  case Kind::Internal:
    return ", style=dashed";
  case Kind::Confluent:
    return ", style=dotted";
  case Kind::Keep:
    return R"(, color="#2563eb", fontcolor="#2563eb")";
  default:
    return "";
  }
}

bool is_timed(Kind kind) { return kind == Kind::Internal || kind == Kind::Confluent; }

/// A long guard gets lines of its own.
std::string transition_label(const PhaseGraph::Edge& edge) {
  constexpr std::size_t longest_line = 32;
  std::string label = edge.event;
  if (!edge.guard.empty() && !label.empty())
    label += label.size() + edge.guard.size() > longest_line ? '\n' : ' ';
  if (!edge.guard.empty())
    label += "[" + wrapped(edge.guard) + "]";
  return label + (edge.kind == Kind::Keep ? " keep" : "");
}

/// Whether some phase leads on to two later ones, which Graphviz may then draw one above the other.
bool branches(const PhaseGraph& graph) {
  std::map<std::int64_t, std::int64_t> next;
  return std::any_of(graph.edges.begin(), graph.edges.end(), [&](const PhaseGraph::Edge& edge) {
    return edge.to > edge.from && next.emplace(edge.from, edge.to).first->second != edge.to;
  });
}

/// Graphviz leaves room only for loops above a node, so unseen ones there make room for those below its neighbour.
std::string spacers(const PhaseGraph& graph, std::size_t lines) {
  std::string dot;
  for (std::size_t index = 0; index < graph.phases.size(); ++index)
    dot += fmt::format("  phase{0} -> phase{0} [style=invis, label={1}];\n", index,
                       graphviz::quoted(std::string(lines, '\n')));
  return dot;
}

/// Transitions of one kind between two phases share an arrow. A phase has room for one loop above and one below, so
/// its external loops share theirs whether they `keep` or not.
std::string transition_edges(const PhaseGraph& graph) {
  std::set<std::int64_t> with_external_loop, with_loop_below;
  for (const PhaseGraph::Edge& edge : graph.edges) {
    if (edge.from == edge.to && edge.kind == Kind::External)
      with_external_loop.insert(edge.from);
    if (edge.from == edge.to && is_timed(edge.kind))
      with_loop_below.insert(edge.from);
  }
  std::map<std::tuple<std::int64_t, std::int64_t, Kind>, std::vector<std::string>> arrows;
  for (const PhaseGraph::Edge& edge : graph.edges) {
    const bool shares = edge.from == edge.to && edge.kind == Kind::Keep && with_external_loop.contains(edge.from);
    arrows[{edge.from, edge.to, shares ? Kind::External : edge.kind}].push_back(transition_label(edge));
  }
  std::string dot;
  std::size_t lines_below = 0;
  for (const auto& [arrow, lines] : arrows) {
    const auto& [from, to, kind] = arrow;
    const std::string label = joined(fitted(lines, most_label_lines), "\n");
    if (from == to && is_timed(kind))
      lines_below = std::max<std::size_t>(lines_below, std::count(label.begin(), label.end(), '\n') + 2);
    // Graphviz draws a phase's loops through each other unless all of them name a side.
    const std::string sides = from == to && with_loop_below.contains(from)
                                  ? fmt::format(", tailport={0}, headport={0}", is_timed(kind) ? 's' : 'n')
                                  : "";
    dot += fmt::format("  {} -> {} [label={}{}{}];\n", phase_id(from), phase_id(to), graphviz::quoted(label),
                       transition_style(kind), sides);
  }
  return lines_below > 0 && branches(graph) ? dot + spacers(graph, lines_below) : dot;
}

} // namespace

std::string state_diagram(const ir::Program& program, const source::SourceSet& sources, const ir::Model& model) {
  if (model.atomic()->processes)
    return process_diagram(program, sources, model);
  const PhaseGraph graph = find_phases(program, sources, model);
  std::set<std::int64_t> targets;
  for (const PhaseGraph::Edge& edge : graph.edges)
    targets.insert(edge.to);

  std::string dot = graph_head(model.name, tuple_title(program, model));
  dot += "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#f1f5f9\", margin=\"0.16,0.1\"];\n"
         "  start [shape=point, width=0.12, fillcolor=\"#475569\"];\n";
  for (std::size_t index = 0; index < graph.phases.size(); ++index)
    dot += phase_node(static_cast<std::int64_t>(index), graph.phases[index]);
  if (targets.contains(PhaseGraph::illegal))
    dot += fmt::format("  illegal [{}];\n", illegal_style);
  if (targets.contains(PhaseGraph::unknown))
    dot += "  unknown [label=\"too many paths\\nto draw\", style=\"rounded,dotted\"];\n";
  return dot + transition_edges(graph) + "}\n";
}

} // namespace devsc::diagram
