#include "graphviz/graphviz.h"
#include "verify/join.h"
#include "verify/listing.h"

#include <fmt/core.h>
#include <map>

namespace devsc::verify {
namespace {

constexpr const char* input_colour = "#1f5fa8";

/// Long values are cut, between characters.
std::string cell_text(std::string text) {
  constexpr std::size_t longest = 120;
  if (text.size() > longest) {
    const std::size_t gap = text.find_last_of(" ,:", longest);
    text.replace(gap == std::string::npos ? 0 : gap, std::string::npos, " …");
  }
  return text.empty() ? " " : graphviz::html_text(text);
}

std::string range_of(const Listing::Constraint& bound, const std::string& subject) {
  return bound.least == bound.most ? fmt::format("{} = {}", subject, bound.least)
                                   : fmt::format("{} ≤ {} ≤ {}", bound.least, subject, bound.most);
}

std::string schedule_of(const Listing::Node& vertex, std::uint32_t component) {
  const Listing::State& state = vertex.states[component];
  for (const Listing::Constraint& bound : vertex.zone)
    if (bound.component == component && bound.minus == no_id)
      return fmt::format(R"(<td align="left">{}   </td><td align="left">{}</td>)", state.lifespan,
                         range_of(bound, "e"));
  return state.is_due
             ? fmt::format(R"(<td align="left">{}   </td><td align="left">due</td>)", state.lifespan)
             : fmt::format(R"(<td align="left">{}</td><td></td>)", state.lifespan == "inf" ? "∞" : state.lifespan);
}

std::string dot_vertex(const Listing& listing, const Listing::Node& vertex) {
  const auto name = [&](std::uint32_t component) { return cell_text(listing.names[component]); };
  std::string rows;
  for (std::uint32_t id = 0; id < vertex.states.size(); ++id)
    rows += fmt::format(
        R"(<tr><td align="left"><font color="#6b4e16">{}</font>  </td><td align="left">{}  </td>{}</tr>)"
        "\n",
        name(id), cell_text(join(vertex.states[id].fields, ", ", std::identity())), schedule_of(vertex, id));
  for (const Listing::Constraint& bound : vertex.zone)
    if (bound.minus == no_id && bound.component >= vertex.states.size())
      rows += fmt::format("<tr><td colspan=\"4\">{}</td></tr>\n",
                          range_of(bound, fmt::format("e({})", name(bound.component))));
    else if (bound.minus != no_id)
      rows += fmt::format("<tr><td colspan=\"4\">{}</td></tr>\n",
                          range_of(bound, fmt::format("e({}) − e({})", name(bound.component), name(bound.minus))));
  if (vertex.inputs_taken != 0)
    rows += fmt::format("<tr><td colspan=\"4\">inputs in this instant: {}</td></tr>\n", vertex.inputs_taken);
  const bool is_transient = std::ranges::any_of(vertex.states, &Listing::State::is_due);
  return fmt::format("  {} [{}{}label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"2\">\n{}</table>>];\n",
                     &vertex - listing.vertices.data(), is_transient ? R"(style="rounded,filled,dashed", )" : "",
                     vertex.is_violation ? R"(color="#b3261e", fillcolor="#fdecea", )" : "",
                     rows.empty() ? "<tr><td></td></tr>" : rows);
}

/// What is due, the outputs and the inputs of a step.
std::string step_text(const Listing& listing, const Listing::Arrow& edge, std::string_view separator) {
  const auto marked = [](const std::vector<std::string>& events, const char* mark) {
    return cell_text(join(events, " ", [&](const std::string& event) { return mark + event; }));
  };
  std::vector<std::string> parts;
  if (!edge.due.empty())
    parts.push_back(cell_text(join(edge.due, ", ", [&](std::uint32_t id) { return listing.names[id]; }) + " due"));
  if (!edge.outputs.empty())
    parts.push_back(marked(edge.outputs, "!"));
  if (!edge.inputs.empty())
    parts.push_back(fmt::format(R"(<font color="{}">{}</font>)", input_colour, marked(edge.inputs, "?")));
  return join(parts, separator, std::identity());
}

/// The steps between two vertices share an arrow, with a line for each.
std::string dot_edges(const Listing& listing) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<const Listing::Arrow*>> bundles;
  for (const Listing::Arrow& edge : listing.edges)
    bundles[{edge.from, edge.to}].push_back(&edge);
  std::string text;
  for (const auto& [ends, edges] : bundles) {
    std::vector<std::string> lines;
    for (const Listing::Arrow* edge : edges)
      if (std::string line = step_text(listing, *edge, edges.size() == 1 ? R"(  <br align="left"/> )" : " ");
          std::ranges::count(lines, line) == 0)
        lines.push_back(std::move(line));
    const bool needs_input = std::ranges::none_of(edges, [](const auto* edge) { return edge->inputs.empty(); });
    text +=
        fmt::format("  {} -> {} [{}label=<{}>];\n", ends.first, ends.second,
                    needs_input ? fmt::format("color=\"{}\", ", input_colour) : "",
                    join(lines, "\n", [](const std::string& line) { return " " + line + R"(  <br align="left"/>)"; }));
  }
  return text;
}

} // namespace

std::string to_dot(const Listing& listing) {
  return fmt::format(
      R"(digraph {} {{
  graph [fontname="Helvetica", fontsize=10, pad=0.2, nodesep=0.35, ranksep=0.35, label={}];
  node [fontname="Helvetica", fontsize=11, shape=box, style="rounded,filled", fillcolor="#f7f7f4", margin=0.06];
  edge [fontname="Helvetica", fontsize=10, arrowsize=0.7];
  start [shape=point, width=0.1, fillcolor=black];
{}{}{}}}
)",
      graphviz::quoted(listing.model),
      graphviz::quoted("\nEach row: component, state, lifespan and elapsed time e, in seconds.\n"
                       "?input   !output"),
      join(listing.vertices, "",
           [&](const auto& vertex) {
             return vertex.is_start ? fmt::format("  start -> {};\n", &vertex - listing.vertices.data()) : "";
           }),
      join(listing.vertices, "", [&](const auto& vertex) { return dot_vertex(listing, vertex); }), dot_edges(listing));
}

} // namespace devsc::verify
