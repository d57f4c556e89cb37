#include "trace/vcd_writer.h"

#include "text/format.h"
#include "trace/vcd_layout.h"

#include <algorithm>
#include <array>
#include <bit>

namespace devs {
namespace {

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
    if (byte >= ' ' && byte <= '~' && special.find(static_cast<char>(byte)) == std::string_view::npos) {
      escaped += static_cast<char>(byte);
      continue;
    }
    escaped += '\\';
    for (const int shift : {6, 3, 0})
      escaped += static_cast<char>('0' + ((byte >> shift) & 7));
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

std::vector<std::string> vcd_scopes(std::string_view path) {
  std::vector<std::string> scopes(1);
  for (const char character : path) {
    if (character == '.')
      scopes.emplace_back();
    else
      scopes.back() += character;
  }
  return scopes;
}

class VcdTrace : public TraceWriter {
public:
  VcdTrace(const ProgramInfo& program, OutputFile& file, VcdForm form)
      : program_(program), file_(file), form_(form), names_{VcdNames(form)} {
    for (const ModelInfo& model : program.models)
      layouts_.emplace_back(model, form);
    file.buffer() += "$version devsc $end\n$timescale " + vcd_timescale(program.ticks_per_second) + " $end\n";
    enter({program.models[0].name});
    declare({"(fault)", form == VcdForm::Strict ? TypeKind::Signal : TypeKind::String});
  }

  void begin(const Simulation& simulation, std::span<const std::uint32_t> traced) override {
    first_variables_.resize(simulation.component_count());
    for (const std::uint32_t id : traced) {
      const Component& component = simulation.component(id);
      enter(vcd_scopes(simulation.path(component)));
      first_variables_[id] = values_.size();
      for (const VcdLayout::Variable& variable : layouts_[component.model].variables)
        declare(variable);
      for (const std::string& name : resource_quantities(simulation, component))
        declare({name, TypeKind::Int});
    }
  }

  void state(const StateEvent& event) override {
    advance_to(event.time);
    std::size_t variable = first_variables_[event.component.id];
    for (const Quantity& quantity : layouts_[event.component.model].state)
      change(variable++, value_of(quantity, &event.component));
    std::string due = "r";
    append_time(due, event.due, program_.ticks_per_second);
    change(variable, due + ' ');
    variable = first_variables_[event.component.id] + layouts_[event.component.model].variables.size();
    for (const ResourceCounts& resource : event.resources)
      for (const std::int64_t count : resource.counts)
        change(variable++, vcd_integer(count));
  }

  void curve(const CurveRow& row) override {
    advance_to(row.time);
    const std::vector<Quantity>& state = layouts_[row.point.model].state;
    for (std::size_t i = 0; i < state.size(); ++i)
      if (row.point.has(state[i]))
        change(first_variables_[row.point.id] + i, value_of(state[i], row.point.record));
  }

  void message(const MessageEvent& event) override {
    advance_to(event.time);
    const VcdLayout& layout = layouts_[event.component.model];
    const auto& ports = event.kind == MessageEvent::Kind::Emit ? layout.outputs : layout.inputs;
    const VcdLayout::Port& port = ports[event.message.port];
    std::size_t variable = first_variables_[event.component.id] + port.first_variable;
    write(variable++, "1");
    if (event.port.is_array)
      change(variable++, vcd_integer(event.message.index));
    for (const Quantity& quantity : port.value)
      change(variable++, value_of(quantity, event.message.value));
  }

  void end(const Simulation& simulation, Time time) override {
    advance_to(time);
    if (const auto& fault = simulation.fault()) {
      const std::string report = describe(*fault, program_.ticks_per_second);
      const std::string headline = report.substr(0, report.find('\n'));
      write(fault_variable, form_ == VcdForm::Strict ? "1" : vcd_string(headline));
      if (form_ == VcdForm::Strict)
        file_.buffer() += vcd_comment(headline);
    }
  }

private:
  static constexpr std::size_t fault_variable = 0;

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

  void declare(const VcdLayout::Variable& variable) {
    const std::string name = names_.back().name_for(variable.name);
    std::string& out = file_.buffer();
    append_vcd_code(out.append("$var ").append(vcd_type(shown_as(variable.kind))).append(" "), values_.size());
    out.append(" ").append(name).append(" $end\n");
    if (shown_as(variable.kind) != variable.kind) {
      std::string legend = name + ":";
      for (std::size_t i = 0; i < variable.variants.size; ++i)
        legend += " " + std::to_string(i) + "=" + simple_identifier(variable.variants[i]);
      out += vcd_comment(legend);
    }
    values_.emplace_back();
    file_.appended();
  }

  void advance_to(Time time) {
    if (!time_) {
      enter({});
      file_.buffer() += "$enddefinitions $end\n";
    }
    if (time_ == time)
      return;
    time_ = time;
    append_int(file_.buffer() += '#', time);
    file_.buffer() += '\n';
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
    append_vcd_code(file_.buffer() += value, variable);
    file_.buffer() += '\n';
    file_.appended();
  }

  const ProgramInfo& program_;
  OutputFile& file_;
  VcdForm form_;
  std::vector<VcdNames> names_;              ///< for the file's top level, then for each scope that is open
  std::vector<VcdLayout> layouts_;           ///< by model
  std::vector<std::size_t> first_variables_; ///< by component
  std::vector<std::string> values_;          ///< by variable, as last written
  std::vector<std::string> scopes_;          ///< those that are open
  std::optional<Time> time_;                 ///< none while variables are still being declared
};

} // namespace

std::unique_ptr<TraceWriter> make_vcd_trace(const ProgramInfo& program, OutputFile& file) {
  return std::make_unique<VcdTrace>(program, file, VcdForm::Extended);
}

std::unique_ptr<TraceWriter> make_strict_vcd_trace(const ProgramInfo& program, OutputFile& file) {
  return std::make_unique<VcdTrace>(program, file, VcdForm::Strict);
}

} // namespace devs
