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

void SegmentWriter::write_header() {
  if (format_ == Format::Csv)
    file_.buffer() += "time,port,value\n";
}

void SegmentWriter::output(const Message& message) {
  const ProgramInfo& program = simulation_->program();
  const PortInfo& port = program.models[0].outputs[message.port];
  std::string& out = file_.buffer();
  if (format_ == Format::Csv) {
    append_time(out, simulation_->now(), program.ticks_per_second);
    append_port(out += ',', port, message.index);
    const std::size_t cell = (out += ',').size();
    append_value(out, *port.type, message.value, program.ticks_per_second);
    close_cell(out, cell);
  } else {
    append_time(out += R"({"time":)", simulation_->now(), program.ticks_per_second);
    append_port(out += R"(,"port":")", port, message.index);
    append_json(out += R"(","value":)", *port.type, message.value, program.ticks_per_second);
    out += '}';
  }
  out += '\n';
  file_.appended();
}

} // namespace devs
