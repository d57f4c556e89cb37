#include "diagram/diagram.h"
#include "diagram/structure.h"
#include "diagram/wording.h"
#include "graphviz/graphviz.h"

#include <algorithm>
#include <deque>
#include <fmt/core.h>
#include <map>
#include <set>

namespace devsc::diagram {
namespace {

/// More than this is no longer a picture, and takes Graphviz minutes.
constexpr std::size_t most_boxes = 60;

enum class Side : bool { Input, Output };

/// A port on the edge of a closed box. Feedback leaves on the left and arrives on the right, so that no line has to go
/// round a box.
struct Pin {
  bool is_turned = false;
  Side side = Side::Input;
  std::uint32_t port = 0;

  [[nodiscard]] bool is_on_left() const { return (side == Side::Input) != is_turned; }
  [[nodiscard]] std::string id() const {
    return fmt::format("{}{}{}", side == Side::Input ? 'x' : 'y', port, is_turned ? "back" : "");
  }
  friend auto operator<=>(const Pin&, const Pin&) = default;
};

struct Box {
  const ir::Model* model = nullptr;
  Structure::Part part;
  std::optional<std::size_t> parent;
  std::string note;                   ///< why the inside of a coupled model is not shown
  std::optional<Structure> structure; ///< if it is
  std::size_t first_child = 0;
  std::set<Pin> pins; ///< those that its parent couples
  bool is_family = false;

  [[nodiscard]] bool is_folded() const { return is_family || !part.extents.empty(); }
};

/// `new` and `delete` are drawn as the last two inputs of a family.
std::vector<ir::Port> ports_of(const Box& box, Side side) {
  std::vector<ir::Port> ports = side == Side::Input ? box.model->inputs : box.model->outputs;
  if (box.is_family && side == Side::Input)
    ports.insert(ports.end(), {{.name = "(new)"}, {.name = "(delete)"}});
  return ports;
}

std::uint32_t receiving_port(const Box& box, const ir::Coupling& coupling) {
  if (coupling.action == ir::Coupling::Action::Send)
    return coupling.to.port;
  return box.model->inputs.size() + (coupling.action == ir::Coupling::Action::New ? 0 : 1);
}

std::string_view action_word(ir::Coupling::Action action) {
  if (action == ir::Coupling::Action::Send)
    return "to ";
  return action == ir::Coupling::Action::New ? "new " : "delete ";
}

std::string port_label(const ir::Port& port) { return graphviz::html_text(port.name + (port.is_array ? "[]" : "")); }

std::string_view port_colour(Side side) { return side == Side::Input ? "#dbeafe" : "#ffedd5"; }

/// The rows of a closed box that hold its ports.
std::string pin_rows(const Box& box) {
  std::set<Pin> pins = box.pins;
  const std::map<Side, std::vector<ir::Port>> ports{{Side::Input, ports_of(box, Side::Input)},
                                                    {Side::Output, ports_of(box, Side::Output)}};
  for (const Side side : {Side::Input, Side::Output})
    for (std::uint32_t port = 0; port < ports.at(side).size(); ++port)
      if (!pins.contains({true, side, port}))
        pins.insert({false, side, port});
  std::vector<std::string> left, right;
  for (const Pin& pin : pins)
    (pin.is_on_left() ? left : right)
        .push_back(fmt::format(R"(<td port="{}" align="{}" bgcolor="{}"><font point-size="10">{}</font></td>)",
                               pin.id(), pin.is_on_left() ? "left" : "right", port_colour(pin.side),
                               port_label(ports.at(pin.side)[pin.port])));
  const std::size_t count = std::max(left.size(), right.size());
  left.resize(count, "<td></td>");
  right.resize(count, "<td></td>");
  std::string rows;
  for (std::size_t row = 0; row < count; ++row)
    rows += fmt::format("<tr>{}<td></td>{}</tr>", left[row], right[row]);
  return rows;
}

class NetworkWriter {
public:
  NetworkWriter(const ir::Program& program, const source::SourceSet& sources, const ir::Model& top)
      : program_(program), sources_(sources) {
    boxes_.push_back({.model = &top, .part = {.arguments = default_arguments(program, top)}});
    // Level by level, so that the deepest models are the ones left closed.
    std::size_t next = 0;
    while (next < boxes_.size())
      open(next++);
    for (Box& box : boxes_)
      if (box.structure)
        for (Structure::Link& link : box.structure->links)
          add_pins(box, link);
  }

  std::string write() {
    dot_ = graph_head(boxes_[0].model->name, "") + "  graph [labeljust=l];\n";
    if (is_nested_) // Graphviz takes `newrank=false` for true
      dot_ += "  graph [newrank=true];\n";
    write_box(0, 0);
    for (std::size_t index = 0; index < boxes_.size(); ++index)
      if (const auto& structure = boxes_[index].structure)
        write_links(index, structure->links);
    return dot_ + "}\n";
  }

private:
  void open(std::size_t index) {
    Box& box = boxes_[index];
    if (!box.model->coupled())
      return;
    for (auto above = box.parent; above; above = boxes_[*above].parent) {
      if (boxes_[*above].model == box.model) {
        box.note = "recursive: not opened again";
        return;
      }
    }
    Structure structure = find_structure(program_, *box.model, box.part.arguments);
    if (box.parent && boxes_.size() + structure.parts.size() > most_boxes) {
      box.note = "coupled: not opened, to save room";
      return;
    }
    box.first_child = boxes_.size();
    for (const Structure::Part& part : structure.parts) {
      const ir::Component& component = program_.components[part.component];
      boxes_.push_back({.model = &program_.models[component.model],
                        .part = part,
                        .parent = index,
                        .is_family = component.key.has_value()});
    }
    box.structure = std::move(structure);
    is_nested_ = box.parent.has_value();
  }

  void add_pins(const Box& owner, Structure::Link& link) {
    const ir::Coupling& coupling = program_.couplings[link.coupling];
    Box* from = link.from ? &boxes_[owner.first_child + *link.from] : nullptr;
    Box* to = link.to ? &boxes_[owner.first_child + *link.to] : nullptr;
    link.is_feedback |= from && from == to && from->structure;
    if (from)
      from->pins.insert({link.is_feedback, Side::Output, coupling.from.port});
    if (to)
      to->pins.insert({link.is_feedback, Side::Input, receiving_port(*to, coupling)});
  }

  [[nodiscard]] std::string code(source::Span span) const { return one_line(sources_.text(span)); }
  [[nodiscard]] std::string code(ir::ExprId id) const { return code(program_.exprs[id].span); }

  /// `cpu`, `node[2]`, `car[*]`, or for a folded array `cell[0..<n]`.
  [[nodiscard]] std::string name_of(const Box& box) const {
    if (!box.parent)
      return box.model->name;
    const ir::Component& component = program_.components[box.part.component];
    if (box.is_family)
      return component.name + "[*]";
    std::vector<std::string> indices;
    for (std::size_t axis = 0; axis < component.dimensions.size(); ++axis) {
      const ir::Dimension& dimension = component.dimensions[axis];
      indices.push_back(box.is_folded()
                            ? code(dimension.low) + (dimension.inclusive ? ".." : "..<") + code(dimension.high)
                            : std::to_string(box.part.indices[axis]));
    }
    return component.name + (indices.empty() ? "" : "[" + shortened(joined(indices, ", "), 40) + "]");
  }

  /// `8 × 8 × Cell`, then the parameters that are known. A component leaves out its defaults.
  [[nodiscard]] std::vector<std::string> details_of(const Box& box) const {
    constexpr std::size_t longest_value = 28, longest_line = 34, most_lines = 6;
    std::string kind = box.is_family ? "family of " : "";
    if (std::find(box.part.extents.begin(), box.part.extents.end(), std::nullopt) == box.part.extents.end())
      for (const auto& extent : box.part.extents)
        kind += fmt::format("{} × ", extent.value_or(0));
    kind += (box.parent ? box.model->full_name : "coupled model") + (box.model->classic ? ", classic" : "");
    std::vector<std::string> lines{kind};
    for (std::size_t i = 0; i < box.part.arguments.size(); ++i) {
      const evaluate::Value& value = box.part.arguments[i];
      const ir::Parameter& parameter = box.model->parameters[i];
      if (!value.is_wholly_known() || (box.parent && is_default(program_, *box.model, box.part.arguments, i)))
        continue;
      const std::string item =
          parameter.name + ": " + shortened(value_text(program_, value, parameter.type), longest_value);
      if (lines.size() > 1 && (box.structure ? longest_line * 2 : longest_line) > lines.back().size() + item.size())
        lines.back() += ", " + item;
      else
        lines.push_back(item);
    }
    lines = fitted(std::move(lines), most_lines);
    if (!box.note.empty())
      lines.push_back(box.note);
    return lines;
  }

  void write_box(std::size_t index, std::size_t depth) {
    const Box& box = boxes_[index];
    const std::string indent(2 * (depth + 1), ' ');
    if (!box.structure) {
      dot_ += indent + closed_box(index);
      return;
    }
    constexpr std::string_view line_end = R"(<br align="left"/>)";
    std::string label = "<b>" + graphviz::html_text(name_of(box)) + "</b>" + std::string(line_end);
    for (const std::string& line : details_of(box))
      label.append(faint(line)).append(line_end);
    dot_ += fmt::format("{0}subgraph cluster{1} {{\n{0}  graph [label=<{2}>, style=\"rounded,filled{3}\", "
                        "color=\"#94a3b8\", fillcolor=\"{4}\", penwidth={5}, margin=16];\n",
                        indent, index, label, box.part.is_certain ? "" : ",dashed",
                        depth % 2 == 0 ? "#f8fafc" : "#eef2f7", box.is_folded() ? 4 : 1);
    write_ports(index, Side::Input, indent);
    for (std::size_t child = 0; child < box.structure->parts.size(); ++child)
      write_box(box.first_child + child, depth + 1);
    write_ports(index, Side::Output, indent);
    if (box.structure->parts.empty())
      dot_ +=
          fmt::format("{}  box{} [shape=point, style=invis]; // or the cluster would not be drawn\n", indent, index);
    dot_ += indent + "}\n";
  }

  void write_ports(std::size_t index, Side side, const std::string& indent) {
    const std::vector<ir::Port> ports = ports_of(boxes_[index], side);
    std::string nodes;
    for (std::uint32_t port = 0; port < ports.size(); ++port)
      nodes += fmt::format("{}  box{}{} [label=<{}>, shape=cds, style=filled, fillcolor=\"{}\", fontsize=10, "
                           "height=0.4, width=0.5];\n",
                           indent, index, Pin{false, side, port}.id(), port_label(ports[port]), port_colour(side));
    const std::string_view end = side == Side::Input ? "source" : "sink";
    if (!ports.empty())
      nodes = fmt::format("{0}  {{ rank={1};\n{2}{0}  }}\n", indent, is_nested_ ? "same" : end, nodes);
    dot_ += nodes;
  }

  [[nodiscard]] std::string closed_box(std::size_t index) const {
    const Box& box = boxes_[index];
    return fmt::format(R"(box{} [shape=plain, label=<<table border="{}" cellborder="0" cellspacing="1" )"
                       R"(cellpadding="3" color="#475569" bgcolor="white"{}>)"
                       R"(<tr><td colspan="3"><b>{}</b><br/>{}</td></tr>{}</table>>];)"
                       "\n",
                       index, box.is_folded() ? 3 : 1, box.part.is_certain ? "" : R"( style="dashed")",
                       graphviz::html_text(name_of(box)), faint(joined(details_of(box), "\n")), pin_rows(box));
  }

  /// An open box has one node for each port, which feedback may meet on any side.
  [[nodiscard]] std::string anchor(std::size_t index, Pin pin, bool is_from_inside) const {
    const bool is_open = boxes_[index].structure.has_value();
    if (is_open && pin.is_turned)
      return fmt::format("box{}{}", index, Pin{false, pin.side, pin.port}.id());
    return fmt::format("box{}{}{}:{}", index, is_open ? "" : ":", pin.id(),
                       pin.is_on_left() != is_from_inside ? 'w' : 'e');
  }

  /// An end as written, if its indices say more than the picture does.
  [[nodiscard]] std::string end_text(const ir::Endpoint& end, bool shows_indices) const {
    return end.port_index || (shows_indices && !end.indices.empty()) ? code(end.span) : "";
  }

  [[nodiscard]] std::string link_label(const ir::Model& owner, const Structure::Link& link, std::size_t from,
                                       std::size_t to) const {
    const ir::Coupling& coupling = program_.couplings[link.coupling];
    const ir::Function& body = program_.functions[owner.coupled()->body];
    const std::string& message = body.locals[coupling.message].name;
    std::vector<std::string> lines;
    if (const auto text = end_text(coupling.from, boxes_[from].is_folded()); !text.empty())
      lines.push_back("from " + text);
    if (const auto text = end_text(coupling.to, boxes_[to].is_folded() || link.is_chosen); !text.empty())
      lines.push_back(std::string(action_word(coupling.action)) + text);
    if (coupling.value && program_.exprs[*coupling.value].span != coupling.to.span && code(*coupling.value) != message)
      lines.push_back(message + (message.empty() ? "→ " : " → ") + code(*coupling.value));
    if (link.loop)
      lines.push_back("for " + code(*link.loop));
    if (coupling.delay)
      lines.push_back("after " + code(*coupling.delay));
    if (coupling.filter)
      lines.push_back("when " + code(*coupling.filter));
    return wrapped(joined(fitted(std::move(lines), 6), "\n"));
  }

  void write_links(std::size_t owner, const std::vector<Structure::Link>& links) {
    for (const Structure::Link& link : links) {
      const ir::Coupling& coupling = program_.couplings[link.coupling];
      const std::size_t from = link.from ? boxes_[owner].first_child + *link.from : owner;
      const std::size_t to = link.to ? boxes_[owner].first_child + *link.to : owner;
      const std::string label = link_label(*boxes_[owner].model, link, from, to);
      std::string tail =
          anchor(from, {link.is_feedback, link.from ? Side::Output : Side::Input, coupling.from.port}, !link.from);
      std::string head = anchor(
          to, {link.is_feedback, link.to ? Side::Input : Side::Output, receiving_port(boxes_[to], coupling)}, !link.to);
      if (link.is_feedback)
        std::swap(tail, head);
      dot_ += fmt::format("  {} -> {} [label={}{}{}];\n", tail, head, graphviz::quoted(label),
                          link.is_feedback ? R"(, dir=back, color="#7c3aed", fontcolor="#7c3aed")" : "",
                          link.is_certain ? "" : ", style=dashed");
    }
  }

  const ir::Program& program_;
  const source::SourceSet& sources_;
  std::deque<Box> boxes_; ///< the children of each are together
  /// Only Graphviz's new ranking keeps nested boxes in order, and only its old one puts ports at a box's very ends.
  bool is_nested_ = false;
  std::string dot_;
};

} // namespace

std::string network_diagram(const ir::Program& program, const source::SourceSet& sources, const ir::Model& model) {
  return NetworkWriter(program, sources, model).write();
}

} // namespace devsc::diagram
