#include "trace/html_writer.h"
#include "trace/page_string.h"

#include "base/unicode.h"
#include "segment/segment_writer.h"
#include "text/format.h"
#include "trace/quantities.h"
#include "viewer_page.h"

#include <algorithm>
#include <map>
#include <unordered_map>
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

  void begin(const Simulation& simulation, std::span<Component* const> traced) override {
    simulation_ = &simulation;
    for (const Component* component : traced.first(std::min(traced.size(), most_page_components)))
      page_model_of(*component);
    open_events();
    add_components(traced, 0);
  }

  void member(const MemberEvent& event) override {
    if (event.kind == MemberEvent::Kind::Create)
      return add_components(event.components, event.time);
    for (const Component* component : event.components) {
      write_note(component->id, event.time, "delete", infinity);
      shown_.erase(component->id);
    }
  }

  void post(const PostEvent& event) override {
    if (!event.sender)
      return;
    std::string text = "post to " + std::string(event.path) + " " + event.destination.port + ", due at ";
    append_time(text, event.posting.arrival, program_.ticks_per_second);
    write_note(event.sender->id, event.time, text + " s", event.sender->due);
  }

  void process(const ProcessRow& row) override {
    std::string text = row.process + " " + std::string(event_name(row.kind));
    if (!row.source.detail.empty())
      text += ": " + shortened_for_page(row.source.detail);
    if (row.source.site)
      text += " (line " + std::to_string(row.source.site->line) + ")";
    const std::uint32_t id = row.source.component.id;
    if (shown_.contains(id)) {
      write_note(id, row.time, text, row.source.component.due);
    } else if (component_count_ < most_page_components && !cut_at_) { // in s0
      if (early_.size() < most_early_events)
        early_.emplace(id, std::move(text));
      else
        ++events_left_out_;
    }
  }

  void state(const StateEvent& event) override {
    constexpr std::string_view kinds[] = {"start", "δint", "δext", "δcon"};
    Shown* const shown = open_event(event.component.id, event.time, kinds[static_cast<std::size_t>(event.kind)]);
    if (!shown)
      return;
    append_page_ticks(row_ += event.rescheduled ? ",true," : ",false,", event.due);
    std::vector<std::string>& last = shown->last_values;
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
    Shown* const shown = open_event(row.point.id, row.time, "curve");
    if (!shown)
      return;
    append_page_ticks(row_ += ",false,", row.point.due);
    std::string* last = shown->last_values.data();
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
    if (event.sent)
      append_page_ticks(row_ += ',', *event.sent);
    close_event(true);
  }

  void end(const Simulation& simulation, Time time) override {
    if (!simulation_)
      open_events();
    std::string& out = file_.buffer() += ']';
    if (program_.make_population)
      write_models();
    out.append(R"(,"components":[)").append(components_) += ']';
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
  /// A component that is alive and has a row on the page.
  struct Shown {
    std::size_t row;
    std::vector<std::string> last_values;
  };

  void write_models() {
    append_page_array(file_.buffer() += R"(,"models":)", models_, [&](std::string& out, const PageModel& each) {
      append_page_model(out, program_.models[each.model], each.resource_quantities);
    });
  }

  void open_events() {
    if (!program_.make_population) // a member may yet add one
      write_models();
    file_.buffer() += R"(,"events":[)";
  }

  std::uint32_t page_model_of(const Component& component) {
    const PageModel model{component.model, resource_quantities(*simulation_, component)};
    if (model.resource_quantities.empty())
      return component.model;
    const auto [entry, is_new] = added_models_.try_emplace(model, models_.size());
    if (is_new)
      models_.push_back(model);
    return entry->second;
  }

  void add_components(std::span<Component* const> components, Time time) {
    for (const Component* component : components) {
      if (component_count_ == most_page_components || cut_at_) {
        ++components_left_out_;
      } else {
        append_page_string(components_ += components_.empty() ? "[" : ",[", simulation_->path(*component));
        append_int(components_ += ',', page_model_of(*component));
        append_page_ticks(components_ += ',', simulation_->first_elapsed(*component));
        components_ += ']';
        shown_[component->id] = {.row = component_count_++};
      }
      const auto [first, last] = early_.equal_range(component->id);
      for (auto each = first; each != last; ++each)
        write_note(component->id, time, each->second, component->due);
      early_.erase(first, last);
    }
  }

  /// The page lists it as a transition of this name that changes no quantity. Unless it is a deletion, the real one
  /// follows in the same step.
  void write_note(std::uint32_t id, Time time, std::string_view text, Time due) {
    if (!open_event(id, time, text))
      return;
    append_page_ticks(row_ += ",true,", due);
    row_ += ",[]";
    close_event(true);
  }

  /// Starts a row. Null if the event is left out.
  Shown* open_event(std::uint32_t id, Time time, std::string_view kind) {
    const auto found = shown_.find(id);
    if (found == shown_.end())
      return nullptr;
    if (events_ >= most_page_events || bytes_ >= most_page_bytes) {
      cut_at_ = cut_at_.value_or(time);
      ++events_left_out_;
      return nullptr;
    }
    row_ = bytes_ > 0 ? ",\n[" : "\n[";
    append_page_string(row_, kind);
    append_page_ticks(row_ += ',', time);
    append_int(row_ += ',', static_cast<std::int64_t>(found->second.row));
    return &found->second;
  }

  void close_event(bool is_counted) {
    events_ += is_counted ? 1 : 0;
    bytes_ += (row_ += ']').size();
    file_.buffer() += row_;
    file_.appended();
  }

  const ProgramInfo& program_;
  OutputFile& file_;
  const Simulation* simulation_ = nullptr;
  std::vector<std::vector<Quantity>> quantities_;   ///< by model
  std::vector<PageModel> models_;                   ///< those of the program come first
  std::map<PageModel, std::uint32_t> added_models_; ///< the numbers of the others
  std::unordered_map<std::uint32_t, Shown> shown_;  ///< by id
  std::string components_;                          ///< all that have had a row, as the page reads them
  std::multimap<std::uint32_t, std::string> early_; ///< the events of processes in s0, by component
  std::string row_;
  std::size_t component_count_ = 0, events_ = 0, bytes_ = 0, events_left_out_ = 0, components_left_out_ = 0;
  std::optional<Time> cut_at_;
};

} // namespace

std::unique_ptr<TraceWriter> make_html_trace(const ProgramInfo& program, OutputFile& file) {
  return std::make_unique<HtmlTrace>(program, file);
}

} // namespace devs
