#include "trace/html_writer.h"
#include "trace/page_string.h"

#include "base/unicode.h"
#include "segment/segment_writer.h"
#include "text/format.h"
#include "trace/quantities.h"
#include "viewer_page.h"

#include <algorithm>
#include <map>
#include <utility>

namespace devs {
namespace {

// What a browser still opens in a few seconds.
constexpr std::size_t most_page_components = std::size_t{256} * 256;
constexpr std::size_t most_page_events = 500'000;
constexpr std::size_t most_early_events = 100'000; // of processes in s0, which must leave room for the first states
constexpr std::size_t most_page_bytes = std::size_t{64} << 20;
constexpr std::size_t longest_page_value = 400;

/// As a string, because JavaScript's numbers hold only 53 bits.
void append_page_ticks(std::string& out, Time time) {
  if (time == infinity)
    out += "null";
  else
    out += '"' + std::to_string(time) + '"';
}

std::string shortened_for_page(std::string text) {
  if (text.size() <= longest_page_value)
    return text;
  std::size_t size = 0;
  while (size < longest_page_value)
    size += decode_or_replace(std::string_view(text).substr(size)).size;
  return size < text.size() ? text.substr(0, size) + "…" : text;
}

std::string_view page_kind(TypeKind kind) {
  switch (kind) {
  case TypeKind::Bool:
    return "bool";
  case TypeKind::Enum:
    return "enum";
  case TypeKind::Int:
  case TypeKind::Real:
    return "number";
  case TypeKind::Time:
    return "time";
  default:
    return "text";
  }
}

void append_page_array(std::string& out, const auto& items, const auto& append_item) {
  out += '[';
  const char* separator = "";
  for (const auto& item : items) {
    out += std::exchange(separator, ",");
    append_item(out, item);
  }
  out += ']';
}

void append_page_quantity(std::string& out, const Quantity& quantity) {
  append_page_string(out += R"({"name":)", quantity.name);
  append_page_string(out += R"(,"kind":)", page_kind(quantity.kind()));
  append_page_array(out += R"(,"variants":)", quantity.type->variants, append_page_string);
  out += '}';
}

/// A model as the page knows it. Components whose arrays of resources differ cannot share one.
struct PageModel {
  std::uint32_t model;
  std::vector<std::string> resource_quantities;

  auto operator<=>(const PageModel&) const = default;
};

void append_page_model(std::string& out, const ModelInfo& model, const std::vector<std::string>& resource_quantities) {
  static constexpr TypeInfo count{.kind = TypeKind::Int};
  std::vector<Quantity> quantities = quantities_of(model.fields);
  for (const std::string& name : resource_quantities)
    quantities.push_back({name, &count});
  append_page_string(out += R"({"name":)", model.name);
  append_page_array(out += R"(,"quantities":)", quantities, append_page_quantity);
  out += '}';
}

class HtmlTrace : public TraceWriter {
public:
  HtmlTrace(const ProgramInfo& program, OutputFile& file) : program_(program), file_(file) {
    for (const ModelInfo& model : program.models) {
      models_.push_back({static_cast<std::uint32_t>(quantities_.size())});
      quantities_.push_back(quantities_of(model.fields));
    }
    append_int(file.buffer().append(page_before_trace).append(R"({"ticksPerSecond":)"), program.ticks_per_second);
  }

  void begin(const Simulation& simulation, std::span<const std::uint32_t> traced) override {
    shown_.assign(traced.begin(), traced.begin() + static_cast<long>(std::min(traced.size(), most_page_components)));
    components_left_out_ = traced.size() - shown_.size();
    last_values_.resize(shown_.size());
    std::map<PageModel, std::uint32_t> added;
    for (const std::uint32_t id : shown_) {
      const Component& component = simulation.component(id);
      const PageModel model{component.model, resource_quantities(simulation, component)};
      if (!model.resource_quantities.empty() && added.try_emplace(model, models_.size()).second)
        models_.push_back(model);
      model_numbers_.push_back(model.resource_quantities.empty() ? component.model : added.at(model));
    }
    open_events();
    for (const auto& [id, text] : std::exchange(early_, {}))
      write_process(id, 0, text, simulation.component(id).due);
  }

  void process(const ProcessRow& row) override {
    std::string text = row.process + " " + std::string(event_name(row.kind));
    if (!row.source.detail.empty())
      text += ": " + shortened_for_page(row.source.detail);
    if (row.source.site)
      text += " (line " + std::to_string(row.source.site->line) + ")";
    if (are_events_open_)
      write_process(row.source.component.id, row.time, text, row.source.component.due);
    else if (early_.size() < most_early_events)
      early_.emplace_back(row.source.component.id, std::move(text));
    else
      ++events_left_out_;
  }

  void state(const StateEvent& event) override {
    constexpr std::string_view kinds[] = {"start", "δint", "δext", "δcon"};
    const auto index = open_event(event.component.id, event.time, kinds[static_cast<std::size_t>(event.kind)]);
    if (!index)
      return;
    append_page_ticks(row_ += event.rescheduled ? ",true," : ",false,", event.due);
    std::vector<std::string>& last = last_values_[*index];
    const std::vector<Quantity>& quantities = quantities_[event.component.model];
    constexpr std::size_t counts = ResourceCounts::names.size();
    last.resize(quantities.size() + (counts * event.resources.size()));
    row_ += ",[";
    for (std::size_t i = 0; i < last.size(); ++i) {
      std::string text;
      if (i < quantities.size())
        append_quantity(text, quantities[i], &event.component, program_.ticks_per_second);
      else
        append_int(text, event.resources[(i - quantities.size()) / counts].counts[(i - quantities.size()) % counts]);
      row_ += i > 0 ? "," : "";
      if (text == last[i])
        row_ += '0';
      else
        append_page_string(row_, shortened_for_page(text));
      last[i] = std::move(text);
    }
    row_ += ']';
    close_event(event.kind != StateEvent::Kind::Start);
  }

  /// The page lists it as a transition that keeps the schedule, and changes only the continuous fields.
  void curve(const CurveRow& row) override {
    const auto index = open_event(row.point.id, row.time, "curve");
    if (!index)
      return;
    append_page_ticks(row_ += ",false,", row.point.due);
    std::string* last = last_values_[*index].data();
    append_page_array(row_ += ',', quantities_[row.point.model], [&](std::string& out, const Quantity& each) {
      std::string& text = *last++;
      if (row.point.has(each)) {
        append_quantity(text.erase(), each, row.point.record, program_.ticks_per_second);
        append_page_string(out, text);
      } else {
        out += '0';
      }
    });
    close_event(true);
  }

  void message(const MessageEvent& event) override {
    if (!open_event(event.component.id, event.time, event.kind == MessageEvent::Kind::Emit ? "!" : "?"))
      return;
    std::string port;
    append_port(port, event.port, event.message.index);
    std::string value;
    append_value(value, *event.port.type, event.message.value, program_.ticks_per_second);
    append_page_string(row_ += ',', port);
    append_page_string(row_ += ',', shortened_for_page(std::move(value)));
    append_page_string(row_ += ',', event.sender_path);
    close_event(true);
  }

  void end(const Simulation& simulation, Time time) override {
    if (!are_events_open_)
      open_events();
    std::string& out = file_.buffer();
    auto model = model_numbers_.begin();
    append_page_array(out += R"(],"components":)", shown_, [&](std::string& text, std::uint32_t id) {
      const Component& component = simulation.component(id);
      append_page_string(text += '[', simulation.path(component));
      append_int(text += ',', *model++);
      append_page_ticks(text += ',', simulation.first_elapsed(component));
      text += ']';
    });
    append_page_ticks(out += R"(,"end":)", cut_at_.value_or(time));
    out += R"(,"eventsLeftOut":)" + std::to_string(events_left_out_);
    out += R"(,"componentsLeftOut":)" + std::to_string(components_left_out_);
    if (const auto& fault = simulation.fault()) {
      append_page_ticks(out += R"(,"fault":{"time":)", fault->time);
      append_page_string(out += R"(,"path":)", fault->path);
      append_page_string(out += R"(,"report":)", describe(*fault, program_.ticks_per_second));
      out += '}';
    }
    out.append("}").append(page_after_trace);
  }

private:
  void open_events() {
    append_page_array(file_.buffer() += R"(,"models":)", models_, [&](std::string& out, const PageModel& each) {
      append_page_model(out, program_.models[each.model], each.resource_quantities);
    });
    file_.buffer() += R"(,"events":[)";
    are_events_open_ = true;
  }

  /// The page lists it as a transition of this name that changes no quantity. The real one follows in the same step.
  void write_process(std::uint32_t id, Time time, std::string_view text, Time due) {
    if (!open_event(id, time, text))
      return;
    append_page_ticks(row_ += ",true,", due);
    row_ += ",[]";
    close_event(true);
  }

  /// Starts a row and gives the component's place on the page, unless the event is left out.
  std::optional<std::size_t> open_event(std::uint32_t id, Time time, std::string_view kind) {
    const auto found = std::lower_bound(shown_.begin(), shown_.end(), id);
    if (found == shown_.end())
      return std::nullopt;
    if (events_ >= most_page_events || bytes_ >= most_page_bytes) {
      cut_at_ = cut_at_.value_or(time);
      ++events_left_out_;
      return std::nullopt;
    }
    row_ = bytes_ > 0 ? ",\n[" : "\n[";
    append_page_string(row_, kind);
    append_page_ticks(row_ += ',', time);
    append_int(row_ += ',', found - shown_.begin());
    return found - shown_.begin();
  }

  void close_event(bool is_counted) {
    events_ += is_counted ? 1 : 0;
    bytes_ += (row_ += ']').size();
    file_.buffer() += row_;
    file_.appended();
  }

  const ProgramInfo& program_;
  OutputFile& file_;
  std::vector<std::vector<Quantity>> quantities_;            ///< by model
  std::vector<std::uint32_t> shown_;                         ///< the first of the traced components, in order
  std::vector<std::vector<std::string>> last_values_;        ///< of each of those
  std::vector<std::uint32_t> model_numbers_;                 ///< of each of those, among `models_`
  std::vector<PageModel> models_;                            ///< those of the program come first
  std::vector<std::pair<std::uint32_t, std::string>> early_; ///< the events of processes in s0, with their components
  bool are_events_open_ = false;
  std::string row_;
  std::size_t events_ = 0, bytes_ = 0, events_left_out_ = 0, components_left_out_ = 0;
  std::optional<Time> cut_at_;
};

} // namespace

std::unique_ptr<TraceWriter> make_html_trace(const ProgramInfo& program, OutputFile& file) {
  return std::make_unique<HtmlTrace>(program, file);
}

} // namespace devs
