#include "segment/segment_writer.h"

#include "text/csv.h"
#include "text/format.h"
#include "text/json.h"

namespace devs {

void append_port(std::string& out, const PortInfo& port, std::uint32_t index) {
  out += port.name;
  if (port.is_array) {
    out += '[';
    append_int(out, index);
    out += ']';
  }
}

void append_header(std::string& out, Format format) {
  if (format == Format::Csv)
    out += "time,port,value\n";
}

void append_row(std::string& out, const ProgramInfo& program, Format format, Time time, const Message& message) {
  const PortInfo& port = program.models[0].outputs[message.port];
  if (format == Format::Csv) {
    append_time(out, time, program.ticks_per_second);
    append_port(out += ',', port, message.index);
    const std::size_t cell = (out += ',').size();
    append_value(out, *port.type, message.value, program.ticks_per_second);
    close_cell(out, cell);
  } else {
    append_time(out += R"({"time":)", time, program.ticks_per_second);
    append_port(out += R"(,"port":")", port, message.index);
    append_json(out += R"(","value":)", *port.type, message.value, program.ticks_per_second);
    out += '}';
  }
  out += '\n';
}

void SegmentWriter::output(const Message& message) {
  append_row(file_.buffer(), simulation_->program(), format_, simulation_->now(), message);
  file_.appended();
}

} // namespace devs
