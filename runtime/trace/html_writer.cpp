#include "trace/html_writer.h"

#include "base/unicode.h"
#include "segment/segment_writer.h"
#include "text/format.h"
#include "trace/page_events.h"
#include "trace/page_string.h"
#include "trace/quantities.h"
#include "viewer_page.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

namespace devs {
namespace {

constexpr std::size_t most_page_components = std::size_t{256} * 256;
constexpr std::size_t most_early_events = 100'000; // of processes in s0, which must leave room for the first states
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
    return "int";
  case TypeKind::Real:
    return "real";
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

void append_page_units(std::string& out, const Units& units) {
  append_int(out += '[', units.resource);
  append_int(out += ',', units.amount);
  out += ']';
}

/// A model as the page knows it. Components whose arrays of resources differ cannot share one.
struct PageModel {
  std::uint32_t model;
  std::vector<std::string> resource_quantities;

  auto operator<=>(const PageModel&) const = default;
};

/// The numbers of those for which a point of a curve has a value.
std::vector<std::int64_t> continuous_quantities(const ModelInfo& model, const std::vector<Quantity>& quantities) {
  std::vector<std::int64_t> found;
  for (std::int64_t i = 0; model.equations && i < std::ssize(quantities); ++i)
    if (quantities[i].kind() == TypeKind::Real &&
        std::ranges::count(model.equations->equations, quantities[i].offset, &EquationInfo::offset) != 0)
      found.push_back(i);
  return found;
}

void append_page_model(std::string& out, const ModelInfo& model, const std::vector<std::string>& resource_quantities) {
  static constexpr TypeInfo count{.kind = TypeKind::Int};
  std::vector<Quantity> quantities = quantities_of(model.fields);
  append_page_string(out += R"({"name":)", model.name);
  append_page_array(out += R"(,"continuous":)", continuous_quantities(model, quantities), append_int);
  append_int(out += R"(,"firstCount":)", std::ssize(quantities));
  for (const std::string& name : resource_quantities)
    quantities.push_back({name, &count});
  append_page_array(out += R"(,"quantities":)", quantities, append_page_quantity);
  out += '}';
}

void append_page_fault(std::string& out, const Fault& fault, std::int64_t ticks_per_second) {
  std::vector<std::string> named = fault.read;
  for (const auto& [position, path] : fault.loop.named)
    named.push_back(path);
  append_page_ticks(out += R"({"time":)", fault.time);
  append_page_string(out += R"(,"path":)", fault.path);
  append_page_array(out += R"(,"named":)", named, append_page_string);
  append_page_string(out += R"(,"report":)", describe(fault, ticks_per_second));
  out += '}';
}

class HtmlTrace : public TraceWriter {
public:
  HtmlTrace(const ProgramInfo& program, OutputFile& file) : program_(program), file_(file), events_(file) {
    for (const ModelInfo& model : program.models) {
      models_.push_back({static_cast<std::uint32_t>(quantities_.size())});
      quantities_.push_back(quantities_of(model.fields));
    }
    append_int(file.buffer().append(page_before_trace).append(R"({"ticksPerSecond":)"), program.ticks_per_second);
    file.buffer() += R"(,"events":[)";
  }

  void begin(const Simulation& simulation, std::span<Component* const> traced) override {
    simulation_ = &simulation;
    add_components(traced, {.time = simulation.now(), .step = simulation.counts().steps}, "");
  }

  void member(const MemberEvent& event) override {
    if (event.kind == MemberEvent::Kind::Create)
      return add_components(event.components, when(event), event.path);
    for (const Component* component : event.components) {
      early_.erase(component->id);
      if (const auto gone = shown_.extract(component->id))
        close(open("delete", when(event), gone.mapped().number), Role::Death);
    }
  }

  void state(const StateEvent& event) override {
    constexpr std::string_view kinds[] = {"start", "int", "ext", "con"};
    Shown* const shown = find(event.component.id);
    if (!shown)
      return;
    const bool is_start = event.kind == StateEvent::Kind::Start;
    PageEvent row = open(kinds[static_cast<std::size_t>(event.kind)], when(event), shown->number);
    if (event.rescheduled && !is_start) {
      shown->since = event.time;
      row.json += ",null";
    } else {
      append_page_ticks(row.json += ',', shown->since);
    }
    append_page_ticks(row.json += ',', event.due);
    row.json += simulation_->is_idle(event.component) ? ",1," : ",0,";
    append_changes(row.json, values_of(event), shown->values);
    row.is_counted = !is_start;
    close(std::move(row), Role::State);
  }

  void curve(const CurveRow& sample) override {
    Shown* const shown = find(sample.point.id);
    if (!shown)
      return;
    PageEvent row = open("curve", when(sample), shown->number);
    const std::vector<Quantity>& quantities = quantities_[sample.point.model];
    row.json += ",[";
    const char* separator = "";
    for (std::size_t i = 0; i < shown->values.size() && i < quantities.size(); ++i) {
      if (!sample.point.has(quantities[i]))
        continue;
      append_quantity(shown->values[i].erase(), quantities[i], sample.point.record, program_.ticks_per_second);
      append_page_string(row.json += std::exchange(separator, ","), shown->values[i]);
    }
    row.json += ']';
    close(std::move(row));
  }

  void message(const MessageEvent& event) override {
    const Shown* const shown = find(event.component.id);
    if (!shown)
      return;
    const bool is_emit = event.kind == MessageEvent::Kind::Emit;
    PageEvent row = open(is_emit ? "!" : "?", when(event), shown->number);
    std::string port, value;
    append_port(port, event.port, event.message.index);
    append_value(value, *event.port.type, event.message.value, program_.ticks_per_second);
    append_page_string(row.json += ',', port);
    events_.append_text(row.json += ',', shortened_for_page(std::move(value)));
    if (!is_emit)
      append_page_string(row.json += ',', event.sender_path);
    if (event.sent)
      append_page_ticks(row.json += ',', *event.sent);
    close(std::move(row));
  }

  void post(const PostEvent& event) override {
    const Shown* const sender = event.sender ? find(event.sender->id) : nullptr;
    PageEvent row = open("post", when(event), sender ? sender->number : -1);
    std::string value;
    event.destination.append_value(value, program_.ticks_per_second);
    append_page_string(row.json += ',', event.destination.port);
    events_.append_text(row.json += ',', shortened_for_page(std::move(value)));
    append_page_string(row.json += ',', event.posting.sender_path);
    append_page_ticks(row.json += ',', event.posting.sent);
    append_page_string(row.json += ',', event.path);
    append_page_ticks(row.json += ',', event.posting.arrival);
    close(std::move(row));
  }

  void process(const ProcessRow& row) override {
    const Component& component = row.source.component;
    const Shown* const shown = find(component.id);
    if (!shown && shown_.size() == most_page_components)
      return;
    if (!shown && early_.size() == most_early_events) {
      ++early_left_out_;
      return;
    }
    ProcessNote note{.kind = row.kind, .when = when(row), .process = row.process};
    append_page_string(note.details += ',', shortened_for_page(row.source.detail));
    append_int(note.details += ',', row.source.site ? place_number(row.place) : -1);
    append_page_ticks(note.details += ',', row.source.due.value_or(infinity));
    const ModelInfo& model = program_.models[component.model];
    if (row.kind != ProcessEvent::Kind::End && std::ranges::any_of(model.statistics, &StatisticInfo::is_resource)) {
      const Claims claims = inspector_of(model)->claims(program_, row.source);
      append_page_array(note.details += ',', claims.held, append_page_units);
      append_page_array(note.details += ',', claims.wanted, append_page_units);
    }
    if (shown)
      write_process(note, shown->number);
    else
      early_.emplace(component.id, std::move(note));
  }

  void end(const Simulation& simulation, Time time) override {
    const auto& fault = simulation.fault();
    const std::optional<Time> cut = events_.cut_at();
    const Time resumed = cut && fault ? events_.write_tail() : infinity;
    std::string& out = file_.buffer() += ']';
    append_page_array(out += R"(,"models":)", models_, [&](std::string& text, const PageModel& each) {
      append_page_model(text, program_.models[each.model], each.resource_quantities);
    });
    append_page_array(out += R"(,"places":)", places_, append_page_string);
    append_page_ticks(out += R"(,"end":)", cut && !fault ? *cut : time);
    if (cut && events_.left_out() > 0) {
      append_page_ticks(out += R"(,"gap":[)", *cut);
      append_page_ticks(out += ',', resumed);
      out += ']';
    }
    out += R"(,"eventCount":)" + std::to_string(events_.written());
    out += R"(,"eventsLeftOut":)" + std::to_string(events_.left_out() + early_left_out_);
    out += R"(,"componentsLeftOut":)" + std::to_string(components_left_out_);
    if (const auto epoch = simulation.epoch())
      append_int(out += R"(,"epoch":)", *epoch);
    if (fault)
      append_page_fault(out += R"(,"fault":)", *fault, program_.ticks_per_second);
    out.append("}").append(page_before_texts);
    events_.write_texts();
    file_.buffer() += page_after_texts;
  }

private:
  using Role = PageEvent::Role;

  struct When {
    Time time;
    std::uint64_t step;
  };

  /// A component that is alive and on the page.
  struct Shown {
    std::int64_t number; ///< unlike its id, never used again
    Time since;          ///< when t_e was 0
    std::vector<std::string> values;
  };

  /// The event of a process, which in s0 comes before its component has a number.
  struct ProcessNote {
    ProcessEvent::Kind kind;
    When when;
    std::string process, details;
  };

  static When when(const auto& event) { return {event.time, event.step}; }

  Shown* find(std::uint32_t id) {
    const auto found = shown_.find(id);
    return found == shown_.end() ? nullptr : &found->second;
  }

  PageEvent open(std::string_view kind, When when, std::int64_t component) {
    events_.cut_if_full(when.time);
    PageEvent row{.time = when.time, .subject = {component, ""}};
    append_page_string(row.json += '[', kind);
    append_page_ticks(row.json += ',', when.time);
    append_int(row.json += ',', static_cast<std::int64_t>(when.step));
    append_int(row.json += ',', component);
    return row;
  }

  void close(PageEvent row, Role role = Role::Nothing) {
    row.json += ']';
    row.role = role;
    events_.add(std::move(row));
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

  std::int64_t place_number(const std::string& place) {
    const auto [entry, is_new] = place_numbers_.try_emplace(place, std::ssize(places_));
    if (is_new)
      places_.push_back(place);
    return entry->second;
  }

  void add_components(std::span<Component* const> components, When when, std::string_view member) {
    for (const Component* component : components) {
      const auto [first, last] = early_.equal_range(component->id);
      if (shown_.size() == most_page_components) {
        ++components_left_out_;
      } else {
        const std::int64_t number = add_component(*component, when, member);
        for (auto each = first; each != last; ++each)
          write_process(each->second, number);
      }
      early_.erase(first, last);
    }
  }

  std::int64_t add_component(const Component& component, When when, std::string_view member) {
    if (component_count_ == most_page_components)
      events_.cut(when.time);
    const auto number = static_cast<std::int64_t>(component_count_++);
    shown_[component.id] = {.number = number, .since = when.time - simulation_->first_elapsed(component)};
    PageEvent row = open("new", when, number);
    append_page_string(row.json += ',', simulation_->path(component));
    append_int(row.json += ',', page_model_of(component));
    append_page_string(row.json += ',', member);
    row.is_counted = false;
    close(std::move(row), Role::Birth);
    return number;
  }

  void write_process(const ProcessNote& note, std::int64_t component) {
    constexpr Role roles[] = {Role::Birth, Role::State, Role::State, Role::Death};
    PageEvent row = open(event_name(note.kind), note.when, component);
    append_page_string(row.json += ',', row.subject.second = note.process);
    row.json += note.details;
    close(std::move(row), roles[static_cast<std::size_t>(note.kind)]);
  }

  std::vector<std::string> values_of(const StateEvent& event) const {
    std::vector<std::string> values;
    for (const Quantity& quantity : quantities_[event.component.model])
      append_quantity(values.emplace_back(), quantity, &event.component, program_.ticks_per_second);
    for (const ResourceCounts& resource : event.resources)
      for (const std::int64_t count : resource.counts)
        append_int(values.emplace_back(), count);
    return values;
  }

  /// The number -n stands for n values that are as they were. Those at the end are left out.
  void append_changes(std::string& out, std::vector<std::string> values, std::vector<std::string>& known) {
    out += '[';
    const char* separator = "";
    std::int64_t unchanged = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (i < known.size() && values[i] == known[i] && !events_.cut_at()) {
        ++unchanged;
        continue;
      }
      if (unchanged > 0)
        append_int(out += std::exchange(separator, ","), -std::exchange(unchanged, 0));
      events_.append_text(out += std::exchange(separator, ","), shortened_for_page(values[i]));
    }
    out += ']';
    known = std::move(values);
  }

  const ProgramInfo& program_;
  OutputFile& file_;
  PageEvents events_;
  const Simulation* simulation_ = nullptr;
  std::vector<std::vector<Quantity>> quantities_;   ///< by model
  std::vector<PageModel> models_;                   ///< those of the program come first
  std::map<PageModel, std::uint32_t> added_models_; ///< the numbers of the others
  std::vector<std::string> places_;
  std::map<std::string, std::int64_t> place_numbers_;
  std::unordered_map<std::uint32_t, Shown> shown_;  ///< by id
  std::multimap<std::uint32_t, ProcessNote> early_; ///< by id
  std::size_t component_count_ = 0, early_left_out_ = 0, components_left_out_ = 0;
};

} // namespace

std::unique_ptr<TraceWriter> make_html_trace(const ProgramInfo& program, OutputFile& file) {
  return std::make_unique<HtmlTrace>(program, file);
}

} // namespace devs
