#include "diagram/process_diagram.h"

#include "diagram/flows.h"
#include "diagram/title.h"
#include "diagram/wording.h"
#include "graphviz/graphviz.h"
#include "parse/parse.h"

#include <algorithm>
#include <fmt/core.h>

namespace devsc::diagram {
namespace {

using StepKind = Flow::Step::Kind;

std::string_view style_of(const Flow::Step& step) {
  switch (step.kind) {
  case StepKind::Head:
    return R"(style=filled, fillcolor="#334155", fontcolor=white)";
  case StepKind::Wait:
    return R"(style="rounded,filled", fillcolor="#dbeafe")";
  case StepKind::Seize:
    return R"(style="rounded,filled", fillcolor="#dcfce7")";
  case StepKind::Release:
  case StepKind::Resize:
    return R"(shape=plaintext, fontcolor="#15803d")";
  case StepKind::Emit:
    return R"(shape=plaintext, fontcolor="#c2410c")";
  case StepKind::Start:
    return R"(shape=plaintext, fontcolor="#a21caf")";
  case StepKind::Call:
    return "peripheries=2";
  case StepKind::Choice:
    return step.text.empty() ? "shape=diamond, width=0.16, height=0.16, fixedsize=true" : "shape=hexagon, margin=0.02";
  case StepKind::Try:
    return R"(shape=plaintext, fontcolor="#b91c1c")";
  case StepKind::End:
    break;
  }
  return R"(shape=point, width=0.1, peripheries=2, fillcolor="#475569")";
}

std::string label_of(std::string_view code) {
  constexpr std::size_t longest = 90;
  return graphviz::quoted(wrapped(shortened(code, longest)));
}

/// The steps that are directly in the block of that `try`, or in none. A `try` is a box around its own.
std::string step_nodes(const Flow& flow, std::size_t number, std::optional<std::size_t> attempt) {
  std::string dot;
  for (std::size_t index = 0; index < flow.steps.size(); ++index) {
    const Flow::Step& step = flow.steps[index];
    if (step.attempt != attempt)
      continue;
    const std::string node =
        fmt::format("    step{}_{} [label={}, {}];\n", number, index, label_of(step.text), style_of(step));
    dot += step.kind != StepKind::Try
               ? node
               : fmt::format("    subgraph cluster{}_{} {{\n    graph [style=\"rounded,dashed\", "
                             "color=\"#b91c1c\"];\n{}{}    }}\n",
                             number, index, node, step_nodes(flow, number, index));
  }
  return dot;
}

std::string arrow_edges(const Flow& flow, std::size_t number) {
  std::string dot;
  for (const Flow::Arrow& arrow : flow.arrows)
    dot += fmt::format("  step{0}_{1} -> step{0}_{2} [label={3}{4}];\n", number, arrow.from, arrow.to,
                       label_of(arrow.label.empty() ? "" : " " + arrow.label),
                       arrow.is_arm ? R"(, style=dashed, color="#b91c1c", fontcolor="#b91c1c")" : "");
  return dot;
}

std::string start_edges(const std::vector<Flow>& flows, std::size_t number) {
  std::string dot;
  for (std::size_t index = 0; index < flows[number].steps.size(); ++index)
    for (const std::string& process : flows[number].steps[index].started)
      // A process stands below the section that starts it, and beside a process that does.
      dot +=
          fmt::format("  step{}_{} -> step{}_0 [style=dotted, color=\"#a21caf\", constraint={}];\n", number, index,
                      std::ranges::find(flows, process, &Flow::process) - flows.begin(), flows[number].process.empty());
  return dot;
}

std::string resources_line(const source::SourceSet& sources, const syntax::Atomic& model) {
  std::vector<std::string> items;
  for (const syntax::Section& section : model.sections)
    if (const auto* resource = std::get_if<syntax::Resource>(&section.node))
      items.push_back(fmt::format("{}{}: {}", resource->name.text, resource->index ? "[]" : "",
                                  one_line(sources.text(resource->capacity->span))));
  return items.empty() ? "" : set_line("resources", items);
}

/// Each as it is written.
std::string equation_lines(const source::SourceSet& sources, const syntax::Atomic& model) {
  constexpr std::size_t longest = 100;
  std::string lines;
  for (const syntax::Section& section : model.sections)
    if (const auto* equation = std::get_if<syntax::Equation>(&section.node))
      lines += "<br/>" +
               faint(shortened(one_line(sources.text(source::cover(section.keyword, equation->rate->span))), longest));
  return lines;
}

} // namespace

std::string process_diagram(const ir::Program& program, const source::SourceSet& sources, const ir::Model& model) {
  source::Diagnostics known;
  const syntax::File file = parse::parse_file(sources, model.span.file, known);
  const auto declaration = std::ranges::find_if(
      file.declarations, [&](const syntax::Declaration& each) { return model.span.end <= each.span.end; });
  const auto& written = std::get<syntax::Atomic>(declaration->node);
  const std::vector<Flow> flows = find_flows(sources, written);

  std::string dot = graph_head(model.name, tuple_title(program, model) + resources_line(sources, written) +
                                               equation_lines(sources, written));
  dot += "  graph [rankdir=TB, ranksep=0.2, newrank=true];\n"
         "  node [shape=box, fontsize=11, height=0.25, margin=\"0.12,0.05\"];\n";
  for (std::size_t number = 0; number < flows.size(); ++number)
    dot += fmt::format("  subgraph cluster{} {{\n    graph [label=\"\", style=rounded, color=\"#cbd5e1\"];\n{}  }}\n{}",
                       number, step_nodes(flows[number], number, std::nullopt), arrow_edges(flows[number], number));
  for (std::size_t number = 0; number < flows.size(); ++number)
    dot += start_edges(flows, number);
  return dot + "}\n";
}

} // namespace devsc::diagram
