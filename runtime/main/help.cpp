#include "main/help.h"

#include "base/unicode.h"
#include "main/options.h"

#include <algorithm>

namespace devs {
namespace {

struct HelpEntry {
  std::string term;
  std::string_view meaning;
};

std::string_view text_or_empty(const char* text) { return text ? text : ""; }

void append_section(std::string& out, std::string_view title, const std::vector<HelpEntry>& entries) {
  constexpr std::size_t widest_term = 40;
  std::size_t width = 0;
  for (const HelpEntry& entry : entries)
    if (display_width(entry.term) <= widest_term)
      width = std::max(width, display_width(entry.term));
  const std::string next_line = "\n" + std::string(width + 4, ' ');
  if (!entries.empty())
    out.append("\n").append(title).append(":\n");
  for (const HelpEntry& entry : entries) {
    out += "  " + entry.term;
    if (const std::size_t used = display_width(entry.term); !entry.meaning.empty())
      out += used > width ? next_line : std::string(width + 2 - used, ' ');
    for (const char c : entry.meaning)
      out += c == '\n' ? std::string_view(next_line) : std::string_view(&c, 1);
    out += '\n';
  }
}

HelpEntry help_entry(const ParameterInfo& parameter) {
  const std::string start = parameter.default_text ? std::string(" = ") + parameter.default_text : " (required)";
  return {std::string(parameter.name) + ": " + parameter.type->name + start, text_or_empty(parameter.doc)};
}

HelpEntry help_entry(const PortInfo& port) {
  const TypeInfo& written = port.bounded_type ? *port.bounded_type : *port.type;
  const std::string type = written.kind == TypeKind::Signal ? "" : std::string(": ") + written.name;
  return {std::string(port.name) + (port.is_array ? "[i]" : "") + type, text_or_empty(port.doc)};
}

HelpEntry help_entry(const OptionInfo& option) {
  const bool is_apart = !option.value.empty() && !option.value.starts_with('[');
  return {std::string(option.name) + (is_apart ? " " : "") + std::string(option.value), option.help};
}

template <class Items>
std::vector<HelpEntry> help_entries(const Items& items) {
  std::vector<HelpEntry> entries;
  std::ranges::transform(items, std::back_inserter(entries), [](const auto& item) { return help_entry(item); });
  return entries;
}

} // namespace

std::string help_text(const ProgramInfo& program, std::string_view command) {
  const ModelInfo& top = program.models[0];
  std::string out = "Usage: " + std::string(command) + " [options]\n\nSimulates " + top.name + ".\n";
  if (const std::string_view doc = text_or_empty(top.doc); !doc.empty())
    out.append(doc) += '\n';
  append_section(out, "Parameters (--set NAME=VALUE)", help_entries(program.parameters));
  append_section(out, "Input ports", help_entries(top.inputs));
  append_section(out, "Output ports", help_entries(top.outputs));
  append_section(out, "Options", help_entries(option_table()));
  return out;
}

} // namespace devs
