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
