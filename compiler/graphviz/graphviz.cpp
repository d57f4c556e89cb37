#include "graphviz/graphviz.h"

#include "host/process.h"
#include "source/unicode.h"

#include <algorithm>
#include <cctype>
#include <fmt/core.h>

namespace devsc::graphviz {
namespace {

/// XML cannot hold these even as entities.
char32_t printable(char32_t character) {
  constexpr char32_t control_pictures = 0x2400;
  if (character < ' ')
    return control_pictures + character;
  return character == 0xFFFE || character == 0xFFFF ? U'\uFFFD' : character;
}

/// Graphviz expands entities and escapes such as `\N` in both kinds of label.
std::string escaped(std::string_view text, std::string_view as_entities, std::string_view line_break) {
  std::string out;
  for (const char32_t character : source::to_code_points(text)) {
    if (character == '\n')
      out += line_break;
    else if (character == '\\')
      out += R"(\\)";
    else if (character < 0x80 && as_entities.find(static_cast<char>(character)) != std::string_view::npos)
      out += fmt::format("&#{};", static_cast<int>(character));
    else
      source::append_utf8(out, printable(character));
  }
  return out;
}

host::Outcome run_dot(const host::Process& process) {
  try {
    return host::run(process);
  } catch (const host::Failure& failure) {
    throw host::Failure(
        fmt::format("{}; install Graphviz (apt install graphviz), or write a .dot file", failure.what()));
  }
}

} // namespace

std::string quoted(std::string_view text) { return '"' + escaped(text, "\"&", R"(\n)") + '"'; }

std::string html_text(std::string_view text) { return escaped(text, "\"&<>]", "<br/>"); }

std::optional<Format> format_of(std::string_view path) {
  std::string name(path);
  std::transform(name.begin(), name.end(), name.begin(), [](unsigned char c) { return std::tolower(c); });
  if (name == "-" || name.ends_with(".dot"))
    return Format::Dot;
  if (name.ends_with(".svg"))
    return Format::Svg;
  if (name.ends_with(".png"))
    return Format::Png;
  return std::nullopt;
}

std::string render(std::string_view graph, Format format) {
  if (format == Format::Dot)
    return std::string(graph);
  const host::ScratchFolder folder;
  const auto file = std::filesystem::absolute(folder.path() / "graph.dot");
  host::write_file(file, graph);
  const host::Process process{.arguments = {"dot", format == Format::Svg ? "-Tsvg" : "-Tpng", file.string()}};
  auto outcome = run_dot(process);
  if (outcome.end == host::Outcome::End::OutOfTime)
    throw host::Failure(fmt::format("Graphviz could not lay the graph out in {} s; write a .dot file instead",
                                    process.time_limit.count()));
  if (outcome.end != host::Outcome::End::Exited || outcome.code != 0)
    throw host::Failure("Graphviz failed; write a .dot file instead: " +
                        outcome.errors.substr(0, outcome.errors.find('\n')));
  return std::move(outcome.output);
}

} // namespace devsc::graphviz
