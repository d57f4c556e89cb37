#include "trace/trace_writer.h"

#include "base/bad_input.h"
#include "segment/scalar_reader.h"
#include "trace/html_writer.h"
#include "trace/row_writers.h"
#include "trace/vcd_writer.h"

#include <array>

namespace devs {
namespace {

struct TraceFormat {
  std::string_view name;
  TraceWriterMaker make;
};

constexpr auto trace_formats = std::to_array<TraceFormat>({
    {".csv", make_csv_trace},
    {".jsonl", make_json_lines_trace},
    {".vcd", make_vcd_trace},
    {".html", make_html_trace},
});

} // namespace

std::string_view event_name(ProcessEvent::Kind kind) {
  constexpr std::array<std::string_view, 4> names{"begin", "run", "wait", "end"};
  return names[static_cast<std::size_t>(kind)];
}

std::vector<std::string> resource_quantities(const Simulation& simulation, const Component& component) {
  std::vector<ResourceCounts> resources;
  if (const ProcessInspector* inspector = inspector_of(simulation.model_of(component)))
    inspector->read_resources(simulation.program(), component, resources);
  std::vector<std::string> names;
  for (const ResourceCounts& each : resources)
    for (const char* count : ResourceCounts::names)
      names.push_back(each.resource + "." + count);
  return names;
}

TraceWriterMaker trace_format_of(const std::string& path, bool strict_vcd) {
  if (strict_vcd && !lower_case(path).ends_with(".vcd"))
    throw BadInput("--strict-vcd needs --trace FILE.vcd");
  if (strict_vcd)
    return make_strict_vcd_trace;
  for (const TraceFormat& format : trace_formats)
    if (lower_case(path).ends_with(format.name))
      return format.make;
  throw BadInput("--trace: the extension of " + cited(path) + " names no format" +
                 name_hint("", names_of(trace_formats)));
}

} // namespace devs
