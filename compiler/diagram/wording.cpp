#include "diagram/wording.h"

#include "devs/arithmetic.h"
#include "evaluate/text.h"
#include "graphviz/graphviz.h"
#include "source/unicode.h"

#include <algorithm>
#include <fmt/core.h>

namespace devsc::diagram {
namespace {

/// How many bytes of space or comment the code starts with; 0 if none.
std::size_t gap_size(std::string_view code) {
  if (code.starts_with("//"))
    return std::min(code.find('\n'), code.size());
  if (code.starts_with("/*"))
    return std::min(code.find("*/", 2), code.size() - 2) + 2;
  return std::min(code.find_first_not_of(" \t\r\n"), code.size());
}

/// The size of the string literal that the code starts with, or else 1.
std::size_t piece_size(std::string_view code) {
  if (code.front() != '"')
    return 1;
  std::size_t end = 1;
  while (end < code.size() && code[end] != '"')
    end += code[end] == '\\' ? 2 : 1;
  return std::min(end + 1, code.size());
}

} // namespace

std::string one_line(std::string_view code) {
  std::string line;
  while (!code.empty()) {
    const std::size_t gap = gap_size(code);
    const std::size_t size = gap > 0 ? gap : piece_size(code);
    if (gap == 0)
      line += code.substr(0, size);
    else if (!line.ends_with(' '))
      line += ' ';
    code.remove_prefix(size);
  }
  return line;
}

std::string value_text(const ir::Program& program, const evaluate::Value& value, ir::TypeId type) {
  if (type != ir::time_type)
    return evaluate::to_text(program, value, type);
  const std::int64_t ticks = value.integer();
  for (const auto& [unit, seconds] : {std::pair{"d", 86'400}, {"h", 3'600}, {"min", 60}})
    if (const std::int64_t size = seconds * program.ticks_per_second;
        ticks != 0 && ticks != devs::infinity && ticks % size == 0)
      return fmt::format("{}{}", ticks / size, unit);
  return evaluate::time_text(program, ticks);
}

std::string shortened(std::string_view text, std::size_t most) {
  const std::u32string characters = source::to_code_points(text);
  if (characters.size() <= most)
    return std::string(text);
  std::string start;
  for (const char32_t character : characters.substr(0, most - 1))
    source::append_utf8(start, character);
  return start + "…";
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts)
    text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

std::string wrapped(std::string_view code) {
  constexpr std::size_t long_line = 20;
  std::string text;
  std::size_t line_start = 0;
  for (const char character : code) {
    const bool may_break = character == ' ' && (text.ends_with(',') || text.ends_with("&&") || text.ends_with("||"));
    text += may_break && text.size() - line_start > long_line ? '\n' : character;
    if (text.back() == '\n')
      line_start = text.size();
  }
  return text;
}

std::vector<std::string> fitted(std::vector<std::string> lines, std::size_t most) {
  constexpr std::size_t longest_line = 120;
  if (const std::size_t count = lines.size(); count > most) {
    lines.resize(most - 1);
    lines.push_back(fmt::format("and {} more", count - lines.size()));
  }
  for (std::string& line : lines)
    line = shortened(line, longest_line);
  return lines;
}

std::string graph_head(std::string_view name, std::string_view title) {
  return fmt::format(R"(digraph {} {{
  graph [rankdir=LR, pad=0.2, nodesep=0.3, ranksep=0.4, fontname="Helvetica", fontsize=13, fontcolor="#1f2937"];
  graph [labelloc=t, label={}];
  node [fontname="Helvetica", fontsize=12, fontcolor="#1f2937", color="#475569"];
  edge [fontname="Helvetica", fontsize=10, fontcolor="#1f2937", color="#475569", arrowsize=0.7];
)",
                     graphviz::quoted(name), title.empty() ? R"("")" : fmt::format("<{}>", title));
}

std::string faint(std::string_view text) {
  return fmt::format(R"(<font point-size="10" color="#64748b">{}</font>)", graphviz::html_text(text));
}

} // namespace devsc::diagram
