#include "segment/names.h"

#include "base/bad_input.h"
#include "kernel/ranges.h"
#include "segment/scalar_reader.h"

#include <algorithm>
#include <charconv>

namespace devs {

std::uint32_t find_parameter(const ProgramInfo& program, std::string_view name) {
  const ParameterInfo* parameter = std::ranges::find(program.parameters, name, &ParameterInfo::name);
  if (parameter == program.parameters.end())
    throw BadInput(program.models[0].name + (" has no parameter " + cited(name)) +
                   name_hint(name, names_of(program.parameters)));
  return parameter - program.parameters.begin();
}

TopPort find_port(const ProgramInfo& program, std::string_view text, Ports allowed) {
  const ModelInfo& top = program.models[0];
  const std::size_t bracket = text.find('[');
  const std::string_view name = trim(text.substr(0, bracket));
  const PortInfo* input = std::ranges::find(top.inputs, name, &PortInfo::name);
  const PortInfo* output = std::ranges::find(top.outputs, name, &PortInfo::name);
  TopPort found{.is_output = input == top.inputs.end()};
  if (found.is_output && output == top.outputs.end()) {
    std::vector<std::string> names = names_of(top.inputs);
    if (allowed == Ports::InputsAndOutputs)
      std::ranges::copy(names_of(top.outputs), std::back_inserter(names));
    throw BadInput(top.name + std::string(allowed == Ports::Inputs ? " has no input port " : " has no port ") +
                   cited(name) + name_hint(name, names));
  }
  if (found.is_output && allowed == Ports::Inputs)
    throw BadInput(cited(name) +
                   " is an output port; to check outputs against the model, use the simulator's --accept");
  found.port = found.is_output ? output - top.outputs.begin() : input - top.inputs.begin();

  if (!port_of(program, found).is_array) {
    if (bracket != std::string_view::npos)
      throw BadInput("port " + cited(name) + " is not an array");
    return found;
  }
  const bool has_index = bracket != std::string_view::npos && text.ends_with(']');
  const std::string_view digits = has_index ? trim(text.substr(bracket + 1, text.size() - bracket - 2)) : "";
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), found.index);
  if (error != std::errc() || end != digits.end())
    throw BadInput("port " + cited(name) + " is an array, and " + cited(text) + " names no element of it, as " +
                   cited(std::string(name) + "[0]") + " does");
  return found;
}

const PortInfo& port_of(const ProgramInfo& program, const TopPort& port) {
  return (port.is_output ? program.models[0].outputs : program.models[0].inputs)[port.port];
}

void check_message(const Simulation& simulation, const TopPort& port, const void* value) {
  const PortInfo& info = port_of(simulation.program(), port);
  const std::uint32_t size = port.is_output ? simulation.output_size(port.port) : simulation.input_size(port.port);
  if (port.index >= size)
    throw BadInput("port " + cited(info.name) + " has no index " + std::to_string(port.index) + ": its size is " +
                   std::to_string(size));
  if (!info.bounded_type)
    return;
  if (const std::optional<std::string> problem = range_problem(*info.bounded_type, value, simulation.top_bounds()))
    throw BadInput("port " + cited(info.name) + ": " + *problem + "; its type is " + cited(info.bounded_type->name));
}

} // namespace devs
