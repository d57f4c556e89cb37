#include "trace/vcd_writer.h"

#include "text/format.h"
#include "trace/spool.h"
#include "trace/vcd_layout.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

namespace devs {
namespace {

constexpr std::size_t most_vcd_paths = 100'000; // of components in members

std::string vcd_timescale(std::int64_t ticks_per_second) {
  constexpr std::array<std::string_view, 5> units{"s", "ms", "us", "ns", "ps"};
  std::size_t unit = 0;
  std::int64_t units_per_second = 1;
  for (; units_per_second < ticks_per_second; ++unit)
    units_per_second *= 1000;
  return std::to_string(units_per_second / ticks_per_second).append(" ").append(units[unit]);
}

std::string_view vcd_type(TypeKind kind) {
  switch (kind) {
  case TypeKind::Signal:
    return "event 1";
  case TypeKind::Bool:
    return "wire 1";
  case TypeKind::Int:
    return "integer 64";
  case TypeKind::Real:
  case TypeKind::Time:
    return "real 64";
  default:
    return "string 1";
  }
}

/// A variable's identifier. It has no `$`, so that it never reads as a keyword.
void append_vcd_code(std::string& out, std::size_t variable) {
  constexpr std::size_t first = '%', count = '~' - first + 1;
  do {
    out += static_cast<char>(first + (variable % count));
    variable /= count;
  } while (variable > 0);
}

/// Two's complement. Readers fill a short vector with zeros on the left.
std::string vcd_integer(std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  std::string text = "b";
  for (int bit = 63 - std::countl_zero(bits | 1); bit >= 0; --bit)
    text += static_cast<char>('0' + ((bits >> bit) & 1));
  return text + ' ';
}

/// Printable ASCII, with octal escapes for the other bytes and those that are `special`.
std::string vcd_escaped(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const unsigned char byte : text) {
    if (byte >= ' ' && byte <= '~' && special.find(static_cast<char>(byte)) == std::string_view::npos)
      escaped += static_cast<char>(byte);
    else
      escaped += vcd_octal(byte);
  }
  return escaped;
}

std::string vcd_string(std::string_view text) { return 's' + vcd_escaped(text, " \\$") + ' '; }

/// A real cannot be `x`, the unknown value.
std::string vcd_no_value(TypeKind kind) {
  if (kind == TypeKind::Bool || kind == TypeKind::Int)
    return kind == TypeKind::Bool ? "x" : "bx ";
  return kind == TypeKind::Real || kind == TypeKind::Time ? "rnan " : vcd_string("none");
}

std::string vcd_comment(std::string_view text) { return "$comment " + vcd_escaped(text, "\\$") + " $end\n"; }

/// A dump declares its variables first. So with families the changes wait in a spool until the run is over.
class VcdTrace : public TraceWriter {
public:
  VcdTrace(const ProgramInfo& program, OutputFile& file, VcdForm form)
      : program_(program), file_(file), form_(form), names_{VcdNames(form)} {
    for (const ModelInfo& model : program.models)
      layouts_.emplace_back(model, form, program.delays.size != 0);
    if (program.make_population)
      spool_.emplace();
    file.buffer() += "$version devsc $end\n$timescale " + vcd_timescale(program.ticks_per_second) + " $end\n";
    enter({program.models[0].name});
    declare({"(fault)", form == VcdForm::Strict ? TypeKind::Signal : TypeKind::String}, fault_variable);
  }

  void begin(const Simulation& simulation, std::span<Component* const> traced) override {
    simulation_ = &simulation;
    for (const Component* component : traced) {
      Scope scope = scope_of(*component, false);
      set_first_variable(*component, add_variables(scope));
      if (spool_)
        undeclared_.push_back(std::move(scope));
      else
        declare(scope);
    }
  }

  void member(const MemberEvent& event) override {
    advance_to(event.time);
    for (const Component* component : event.components) {
      if (event.kind == MemberEvent::Kind::Create)
        add_member_component(*component);
      else if (first_variables_[component->id] != left_out)
        end_life(*component);
    }
  }

  void state(const StateEvent& event) override {
    advance_to(event.time);
    std::size_t variable = first_variables_[event.component.id];
    if (variable == left_out)
      return;
    for (const Quantity& quantity : layouts_[event.component.model].state)
      change(variable++, value_of(quantity, &event.component));
    change(variable, value_of(event.due));
    variable = first_variables_[event.component.id] + layouts_[event.component.model].variables.size();
    for (const ResourceCounts& resource : event.resources)
      for (const std::int64_t count : resource.counts)
        change(variable++, vcd_integer(count));
  }

  void curve(const CurveRow& row) override {
    advance_to(row.time);
    if (first_variables_[row.point.id] == left_out)
      return;
    const std::vector<Quantity>& state = layouts_[row.point.model].state;
    for (std::size_t i = 0; i < state.size(); ++i)
      if (row.point.has(state[i]))
        change(first_variables_[row.point.id] + i, value_of(state[i], row.point.record));
  }

  void message(const MessageEvent& event) override {
    advance_to(event.time);
    if (first_variables_[event.component.id] == left_out)
      return;
    const VcdLayout& layout = layouts_[event.component.model];
    const auto& ports = event.kind == MessageEvent::Kind::Emit ? layout.outputs : layout.inputs;
    const VcdLayout::Port& port = ports[event.message.port];
    std::size_t variable = first_variables_[event.component.id] + port.first_variable;
    write(variable++, "1");
    if (event.port.is_array)
      change(variable++, vcd_integer(event.message.index));
    for (const Quantity& quantity : port.value)
      change(variable++, value_of(quantity, event.message.value));
    if (event.kind == MessageEvent::Kind::Receive && program_.delays.size != 0)
      change(variable, value_of(event.sent.value_or(event.time)));
  }

  void end(const Simulation& simulation, Time time) override {
    advance_to(time);
    if (const auto& fault = simulation.fault()) {
      const std::string report = describe(*fault, program_.ticks_per_second);
      const std::string headline = report.substr(0, report.find('\n'));
      write(fault_variable, form_ == VcdForm::Strict ? "1" : vcd_string(headline));
      if (form_ == VcdForm::Strict)
        changes() += vcd_comment(headline);
    }
    if (!spool_)
      return;
    declare_by_hierarchy();
    end_definitions();
    spool_->copy_to(file_);
  }

  std::string warning() const override {
    if (members_left_out_ == 0)
      return "";
    return "--trace: a .vcd holds " + std::to_string(most_vcd_paths) + " components of members, and leaves out " +
           std::to_string(members_left_out_) + " later ones; choose some with --trace-only, or write .csv or .jsonl";
  }

private:
  static constexpr std::size_t fault_variable = 0, left_out = SIZE_MAX;

  /// A component's variables: those of its layout, of its resources, and in a member `(alive)`.
  struct Scope {
    std::string path;
    std::vector<std::string> resource_quantities;
    std::uint32_t model;
    bool is_in_member;
    std::size_t first_variable = 0;

    auto operator<=>(const Scope&) const = default;
  };

  Scope scope_of(const Component& component, bool is_in_member) const {
    return {.path = simulation_->path(component),
            .resource_quantities = resource_quantities(*simulation_, component),
            .model = component.model,
            .is_in_member = is_in_member};
  }

  std::size_t variable_count(const Scope& scope) const {
    return layouts_[scope.model].variables.size() + scope.resource_quantities.size() + (scope.is_in_member ? 1 : 0);
  }

  std::size_t add_variables(Scope& scope) {
    scope.first_variable = values_.size();
    values_.resize(values_.size() + variable_count(scope));
    return scope.first_variable;
  }

  void set_first_variable(const Component& component, std::size_t variable) {
    first_variables_.resize(std::max<std::size_t>(first_variables_.size(), component.id + 1));
    first_variables_[component.id] = variable;
  }

  /// A key that is used again has the same variables.
  void add_member_component(const Component& component) {
    Scope scope = scope_of(component, true);
    auto known = member_variables_.find(scope);
    if (known == member_variables_.end()) {
      if (member_variables_.size() == most_vcd_paths) {
        ++members_left_out_;
        return set_first_variable(component, left_out);
      }
      known = member_variables_.emplace(scope, values_.size()).first;
      add_variables(scope);
      undeclared_.push_back(scope);
    }
    set_first_variable(component, known->second);
    change(known->second + variable_count(scope) - 1, "1");
  }

  void end_life(const Component& component) {
    const VcdLayout& layout = layouts_[component.model];
    const std::size_t first = first_variables_[component.id];
    for (std::size_t i = 0; i <= layout.state.size(); ++i) // and `(due)`
      change(first + i, vcd_no_value(shown_as(layout.variables[i].kind)));
    std::size_t variable = first + layout.variables.size();
    for (std::size_t count = resource_quantities(*simulation_, component).size(); count > 0; --count)
      change(variable++, vcd_no_value(TypeKind::Int));
    change(variable, "0");
  }

  /// So that no scope is entered twice. Those within one keep the order in which they first appeared.
  void declare_by_hierarchy() {
    std::map<std::pair<std::size_t, std::string>, std::size_t> numbers; // by parent and name
    std::multimap<std::vector<std::size_t>, const Scope*> ordered;
    for (const Scope& scope : undeclared_) {
      std::vector<std::size_t> place{0};
      for (const std::string& name : vcd_scopes(scope.path, form_))
        place.push_back(numbers.try_emplace({place.back(), name}, numbers.size() + 1).first->second);
      ordered.emplace(std::move(place), &scope);
    }
    for (const auto& [place, scope] : ordered)
      declare(*scope);
  }

  void declare(const Scope& scope) {
    enter(vcd_scopes(scope.path, form_));
    std::size_t number = scope.first_variable;
    for (const VcdLayout::Variable& variable : layouts_[scope.model].variables)
      declare(variable, number++);
    for (const std::string& name : scope.resource_quantities)
      declare({name, TypeKind::Int}, number++);
    if (scope.is_in_member)
      declare({"(alive)", TypeKind::Bool}, number);
  }

  void enter(std::vector<std::string> scopes) {
    const auto [left, entered] = std::mismatch(scopes_.begin(), scopes_.end(), scopes.begin(), scopes.end());
    for (auto scope = left; scope != scopes_.end(); ++scope) {
      file_.buffer() += "$upscope $end\n";
      names_.pop_back();
    }
    for (auto scope = entered; scope != scopes.end(); ++scope) {
      file_.buffer() += "$scope module " + names_.back().name_for(*scope) + " $end\n";
      names_.emplace_back(form_);
    }
    scopes_ = std::move(scopes);
  }

  TypeKind shown_as(TypeKind kind) const {
    return form_ == VcdForm::Strict && kind == TypeKind::Enum ? TypeKind::Int : kind;
  }

  void declare(const VcdLayout::Variable& variable, std::size_t number) {
    const std::string name = names_.back().name_for(variable.name);
    std::string& out = file_.buffer();
    append_vcd_code(out.append("$var ").append(vcd_type(shown_as(variable.kind))).append(" "), number);
    out.append(" ").append(name).append(" $end\n");
    if (shown_as(variable.kind) != variable.kind) {
      std::string legend = name + ":";
      for (std::size_t i = 0; i < variable.variants.size; ++i)
        legend += " " + std::to_string(i) + "=" + simple_identifier(variable.variants[i]);
      out += vcd_comment(legend);
    }
    file_.appended();
  }

  void end_definitions() {
    enter({});
    file_.buffer() += "$enddefinitions $end\n";
  }

  std::string& changes() { return spool_ ? spool_->buffer() : file_.buffer(); }

  void advance_to(Time time) {
    if (!time_ && !spool_)
      end_definitions();
    if (time_ == time)
      return;
    time_ = time;
    append_int(changes() += '#', time);
    changes() += '\n';
  }

  std::string value_of(Time time) const {
    std::string text = "r";
    append_time(text, time, program_.ticks_per_second);
    return text + ' ';
  }

  std::string value_of(const Quantity& quantity, const void* record) const {
    const TypeKind kind = quantity.kind();
    if (!quantity.is_in_use(record))
      return vcd_no_value(shown_as(kind));
    if (kind == TypeKind::Bool)
      return load_integer(quantity, record) != 0 ? "1" : "0";
    if (shown_as(kind) == TypeKind::Int)
      return vcd_integer(load_integer(quantity, record));
    std::string text;
    append_quantity(text, quantity, record, program_.ticks_per_second);
    return kind == TypeKind::Real || kind == TypeKind::Time ? 'r' + text + ' ' : vcd_string(text);
  }

  void change(std::size_t variable, std::string value) {
    if (values_[variable] == value)
      return;
    write(variable, value);
    values_[variable] = std::move(value);
  }

  void write(std::size_t variable, std::string_view value) {
    append_vcd_code(changes() += value, variable);
    changes() += '\n';
    if (spool_)
      spool_->appended();
    else
      file_.appended();
  }

  const ProgramInfo& program_;
  OutputFile& file_;
  VcdForm form_;
  std::vector<VcdNames> names_;              ///< for the file's top level, then for each scope that is open
  std::vector<VcdLayout> layouts_;           ///< by model
  std::vector<std::size_t> first_variables_; ///< by component
  std::vector<std::string> values_{""};      ///< by variable, as last written
  std::vector<std::string> scopes_;          ///< those that are open
  std::optional<Time> time_;                 ///< none before the first change
  const Simulation* simulation_ = nullptr;

  // With families.
  std::optional<Spool> spool_;
  std::vector<Scope> undeclared_;
  std::map<Scope, std::size_t> member_variables_; ///< the first of each
  std::size_t members_left_out_ = 0;
};

} // namespace

std::unique_ptr<TraceWriter> make_vcd_trace(const ProgramInfo& program, OutputFile& file) {
  return std::make_unique<VcdTrace>(program, file, VcdForm::Extended);
}

std::unique_ptr<TraceWriter> make_strict_vcd_trace(const ProgramInfo& program, OutputFile& file) {
  return std::make_unique<VcdTrace>(program, file, VcdForm::Strict);
}

} // namespace devs
