#pragma once

#include "trace/trace_writer.h"

namespace devs {

/// The page of runtime/viewer, holding the trace as JSON in the form that viewer/recording.ts describes.
std::unique_ptr<TraceWriter> make_html_trace(const ProgramInfo& program, OutputFile& file);

} // namespace devs
