#pragma once

#include "trace/trace_writer.h"

namespace devs {

/// A value change dump (IEEE 1364), with GTKWave's string variables for what is not a number.
std::unique_ptr<TraceWriter> make_vcd_trace(const ProgramInfo& program, OutputFile& file);
/// The same with nothing but what the standard defines.
std::unique_ptr<TraceWriter> make_strict_vcd_trace(const ProgramInfo& program, OutputFile& file);

} // namespace devs
