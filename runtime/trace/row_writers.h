#pragma once

// Traces with one row for each event.

#include "trace/trace_writer.h"

namespace devs {

std::unique_ptr<TraceWriter> make_csv_trace(const ProgramInfo& program, OutputFile& file);
std::unique_ptr<TraceWriter> make_json_lines_trace(const ProgramInfo& program, OutputFile& file);

} // namespace devs
