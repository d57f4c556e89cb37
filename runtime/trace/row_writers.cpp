#include "trace/row_writers.h"

#include "segment/segment_writer.h"
#include "text/csv.h"
#include "text/format.h"
#include "text/json.h"

#include <array>

namespace devs {
namespace {

std::string_view event_name(StateEvent::Kind kind) {
  constexpr std::array<std::string_view, 4> names{"start", "internal", "external", "confluent"};
  return names[static_cast<std::size_t>(kind)];
}

std::string_view event_name(MessageEvent::Kind kind) { return kind == MessageEvent::Kind::Emit ? "emit" : "receive"; }

class CsvTrace : public TraceWriter {
public:
  CsvTrace(const ProgramInfo& program, OutputFile& file) : program_(program), file_(file) {
    file.buffer() += "time,step,event,model,port,value,from,due\n";
  }

  void state(const StateEvent& event) override {
    std::string& out = open_row(event);
    const std::size_t cell = (out += ',').size();
    append_fields(out, program_.models[event.component.model].fields, &event.component, program_.ticks_per_second);
    close_cell(out, cell);
    append_time(out += ",,", event.due, program_.ticks_per_second);
    out += '\n';
    file_.appended();
  }

  void message(const MessageEvent& event) override {
    std::string& out = open_row(event);
    append_port(out, event.port, event.message.index);
    const std::size_t cell = (out += ',').size();
    append_value(out, *event.port.type, event.message.value, program_.ticks_per_second);
    close_cell(out, cell);
    append_cell(out += ',', event.sender_path);
    out += ",\n";
    file_.appended();
  }

  void end(const Simulation& /*simulation*/, Time /*time*/) override { file_.drop_open_line(); }

private:
  std::string& open_row(const auto& event) {
    std::string& out = file_.buffer();
    append_time(out, event.time, program_.ticks_per_second);
    append_int(out += ',', event.step);
    append_cell(out.append(",").append(event_name(event.kind)).append(","), event.path);
    return out += ',';
  }

  const ProgramInfo& program_;
  OutputFile& file_;
};

class JsonLinesTrace : public TraceWriter {
public:
  JsonLinesTrace(const ProgramInfo& program, OutputFile& file) : program_(program), file_(file) {}

  void state(const StateEvent& event) override {
    std::string& out = open_object(event);
    append_json_fields(out += R"(,"value":)", program_.models[event.component.model].fields, &event.component,
                       program_.ticks_per_second);
    out += R"(,"due":)";
    if (event.due == infinity)
      out += R"("inf")";
    else
      append_time(out, event.due, program_.ticks_per_second);
    out += "}\n";
    file_.appended();
  }

  void message(const MessageEvent& event) override {
    std::string& out = open_object(event);
    append_port(out += R"(,"port":")", event.port, event.message.index);
    append_json(out += R"(","value":)", *event.port.type, event.message.value, program_.ticks_per_second);
    if (event.sender)
      append_quoted(out += R"(,"from":)", event.sender_path);
    out += "}\n";
    file_.appended();
  }

  void end(const Simulation& /*simulation*/, Time /*time*/) override { file_.drop_open_line(); }

private:
  std::string& open_object(const auto& event) {
    std::string& out = file_.buffer();
    append_time(out += R"({"time":)", event.time, program_.ticks_per_second);
    append_int(out += R"(,"step":)", event.step);
    append_quoted(out += R"(,"event":)", event_name(event.kind));
    append_quoted(out += R"(,"model":)", event.path);
    return out;
  }

  const ProgramInfo& program_;
  OutputFile& file_;
};

} // namespace

std::unique_ptr<TraceWriter> make_csv_trace(const ProgramInfo& program, OutputFile& file) {
  return std::make_unique<CsvTrace>(program, file);
}

std::unique_ptr<TraceWriter> make_json_lines_trace(const ProgramInfo& program, OutputFile& file) {
  return std::make_unique<JsonLinesTrace>(program, file);
}

} // namespace devs
