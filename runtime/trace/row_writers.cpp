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

std::string_view event_name(CurveRow::Kind /*kind*/) { return "curve"; }

std::string_view event_name(MemberEvent::Kind kind) { return kind == MemberEvent::Kind::Create ? "create" : "delete"; }

/// The row of a resource whose counts have changed.
struct ResourceRow {
  Time time;
  std::uint64_t step;
  std::string_view path;
};

std::string_view event_name(const ResourceRow& /*row*/) { return "resource"; }
std::string_view event_name(const PostEvent& /*event*/) { return "post"; }
std::string_view event_name(const ProcessRow& row) { return devs::event_name(row.kind); }
std::string_view event_name(const auto& event) { return event_name(event.kind); }

/// Gives `write` the counts of each such resource as the fields of a struct.
void for_changed_resources(const StateEvent& event, const auto& write) {
  static constexpr TypeInfo count{.name = "int", .kind = TypeKind::Int, .size = sizeof(std::int64_t)};
  std::array<FieldInfo, ResourceCounts::names.size()> fields{};
  for (std::uint32_t index = 0; index < fields.size(); ++index)
    fields[index] = {.name = ResourceCounts::names[index], .type = &count, .offset = index * count.size};
  for (const ResourceCounts& each : event.resources)
    if (each.has_changed)
      write(ResourceRow{event.time, event.step, event.path}, each, Slice<FieldInfo>{fields.data(), fields.size()});
}

class CsvTrace : public TraceWriter {
public:
  CsvTrace(const ProgramInfo& program, OutputFile& file) : program_(program), file_(file) {
    file.buffer() += has_delays() ? "time,step,event,model,port,value,from,due,sent\n"
                                  : "time,step,event,model,port,value,from,due\n";
  }

  void state(const StateEvent& event) override {
    std::string& out = open_row(event);
    const std::size_t cell = (out += ',').size();
    append_fields(out, program_.models[event.component.model].fields, &event.component, program_.ticks_per_second);
    close_cell(out, cell);
    append_time(out += ",,", event.due, program_.ticks_per_second);
    close_row();
    for_changed_resources(event, [&](const ResourceRow& row, const ResourceCounts& each, Slice<FieldInfo> fields) {
      std::string counts;
      append_fields(counts, fields, each.counts.data(), program_.ticks_per_second);
      write_row(row, {each.resource, counts, "", ""});
    });
  }

  void curve(const CurveRow& row) override {
    std::string values;
    append_fields(values, row.point.fields, row.point.record, program_.ticks_per_second);
    write_row(row, {"", values, "", ""});
  }

  void process(const ProcessRow& row) override {
    std::string due;
    if (row.source.due)
      append_time(due, *row.source.due, program_.ticks_per_second);
    write_row(row, {row.process, row.source.detail, row.place, due});
  }

  void message(const MessageEvent& event) override {
    std::string& out = open_row(event);
    append_port(out, event.port, event.message.index);
    const std::size_t cell = (out += ',').size();
    append_value(out, *event.port.type, event.message.value, program_.ticks_per_second);
    close_cell(out, cell);
    append_cell(out += ',', event.sender_path);
    out += ',';
    close_row(event.sent);
  }

  void post(const PostEvent& event) override {
    std::string value, due;
    event.destination.append_value(value, program_.ticks_per_second);
    append_time(due, event.posting.arrival, program_.ticks_per_second);
    write_row(event, {event.destination.port, value, event.posting.sender_path, due}, event.posting.sent);
  }

  void member(const MemberEvent& event) override { write_row(event, {}); }

  void end(const Simulation& /*simulation*/, Time /*time*/) override { file_.drop_open_line(); }

private:
  bool has_delays() const { return program_.delays.size != 0; }

  std::string& open_row(const auto& event) {
    std::string& out = file_.buffer();
    append_time(out, event.time, program_.ticks_per_second);
    append_int(out += ',', event.step);
    append_cell(out.append(",").append(event_name(event)).append(","), event.path);
    return out += ',';
  }

  void write_row(const auto& event, const std::array<std::string_view, 4>& last_cells,
                 std::optional<Time> sent = std::nullopt) {
    std::string& out = open_row(event);
    for (const std::string_view cell : last_cells) {
      append_cell(out, cell);
      out += ',';
    }
    out.pop_back();
    close_row(sent);
  }

  void close_row(std::optional<Time> sent = std::nullopt) {
    std::string& out = file_.buffer();
    if (has_delays())
      out += ',';
    if (sent)
      append_time(out, *sent, program_.ticks_per_second);
    out += '\n';
    file_.appended();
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
    close_object(event.due);
    for_changed_resources(event, [&](const ResourceRow& row, const ResourceCounts& each, Slice<FieldInfo> fields) {
      append_quoted(open_object(row) += R"(,"resource":)", each.resource);
      append_json_fields(file_.buffer() += R"(,"value":)", fields, each.counts.data(), program_.ticks_per_second);
      close_object();
    });
  }

  void curve(const CurveRow& row) override {
    append_json_fields(open_object(row) += R"(,"value":)", row.point.fields, row.point.record,
                       program_.ticks_per_second);
    close_object();
  }

  void process(const ProcessRow& row) override {
    std::string& out = open_object(row);
    append_quoted(out += R"(,"process":)", row.process);
    if (row.kind == ProcessEvent::Kind::Begin)
      append_json_fields(out += R"(,"value":)", row.source.arguments.fields, row.source.arguments.frame,
                         program_.ticks_per_second);
    if (row.kind == ProcessEvent::Kind::Wait)
      append_quoted(out += R"(,"value":)", row.source.detail);
    if (!row.place.empty())
      append_quoted(out += R"(,"at":)", row.place);
    close_object(row.source.due);
  }

  void message(const MessageEvent& event) override {
    std::string& out = open_object(event);
    append_port(out += R"(,"port":")", event.port, event.message.index);
    append_json(out += R"(","value":)", *event.port.type, event.message.value, program_.ticks_per_second);
    append_origin(event.sender_path, event.sent);
    close_object();
  }

  void post(const PostEvent& event) override {
    std::string& out = open_object(event);
    append_quoted(out += R"(,"port":)", event.destination.port);
    event.destination.append_json(out += R"(,"value":)", program_.ticks_per_second);
    append_origin(event.posting.sender_path, event.posting.sent);
    close_object(event.posting.arrival);
  }

  void member(const MemberEvent& event) override {
    open_object(event);
    close_object();
  }

  void end(const Simulation& /*simulation*/, Time /*time*/) override { file_.drop_open_line(); }

private:
  std::string& open_object(const auto& event) {
    std::string& out = file_.buffer();
    append_time(out += R"({"time":)", event.time, program_.ticks_per_second);
    append_int(out += R"(,"step":)", event.step);
    append_quoted(out += R"(,"event":)", event_name(event));
    append_quoted(out += R"(,"model":)", event.path);
    return out;
  }

  void append_origin(std::string_view sender_path, std::optional<Time> sent) {
    if (!sender_path.empty())
      append_quoted(file_.buffer() += R"(,"from":)", sender_path);
    if (sent)
      append_time(file_.buffer() += R"(,"sent":)", *sent, program_.ticks_per_second);
  }

  void close_object(std::optional<Time> due = std::nullopt) {
    std::string& out = file_.buffer();
    if (due == infinity)
      out += R"(,"due":"inf")";
    else if (due)
      append_time(out += R"(,"due":)", *due, program_.ticks_per_second);
    out += "}\n";
    file_.appended();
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
