#include "diagram/title.h"

#include "diagram/wording.h"
#include "graphviz/graphviz.h"

#include <fmt/core.h>

namespace devsc::diagram {

std::string set_line(std::string_view name, const std::vector<std::string>& items) {
  constexpr std::size_t longest = 100;
  return "<br/>" + faint(fmt::format("{} = {{{}}}", name, shortened(joined(items, ", "), longest)));
}

std::string tuple_title(const ir::Program& program, const ir::Model& model) {
  const auto typed = [&](const std::string& name, ir::TypeId type) {
    const bool is_bare =
        type == ir::signal_type || (!program.types[type].variants.empty() && program.types[type].name.empty());
    return is_bare ? name : name + ": " + program.types.name(type);
  };
  const auto ports = [&](const std::vector<ir::Port>& declared) {
    std::vector<std::string> items;
    items.reserve(declared.size());
    for (const ir::Port& port : declared)
      items.push_back(typed(port.name + (port.is_array ? "[]" : ""), port.type));
    return items;
  };
  std::vector<std::string> fields;
  const ir::Atomic& atomic = *model.atomic();
  for (std::uint32_t index = 0; index < atomic.members.size(); ++index)
    if (const ir::Member& member = atomic.members[index]; member.role == ir::Member::Role::Field && !member.is_hidden &&
                                                          !(atomic.processes && atomic.processes->is_mailbox(index)))
      fields.push_back(typed(member.name, member.type));
  return "<b>" + graphviz::html_text(model.full_name) + "</b>" + set_line("X", ports(model.inputs)) +
         set_line("Y", ports(model.outputs)) + set_line("S", fields);
}

} // namespace devsc::diagram
