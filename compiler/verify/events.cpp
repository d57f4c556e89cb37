#include "verify/events.h"

#include "base/bad_input.h"
#include "segment/scalar_reader.h"
#include "segment/segment_writer.h"
#include "segment/value_reader.h"
#include "text/format.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>

namespace devsc::verify {

std::string event_text(const devs::ProgramInfo& program, bool is_output, const devs::Message& message) {
  const devs::PortInfo& port = (is_output ? program.models[0].outputs : program.models[0].inputs)[message.port];
  std::string text;
  devs::append_port(text, port, message.index);
  if (port.type->kind != devs::TypeKind::Signal)
    devs::append_value(text += '=', *port.type, message.value, program.ticks_per_second);
  return text;
}

EventPattern::EventPattern(const devs::Simulation& simulation, std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::string_view element = devs::trim(text.substr(0, equals));
  const std::size_t bracket = element.find('[');
  const devs::PortInfo& port = find_port(simulation.program().models[0], element.substr(0, bracket));
  if (bracket != std::string_view::npos) {
    if (!port.is_array)
      throw devs::BadInput(fmt::format("the port `{}` is not an array", port.name));
    const std::uint32_t size = is_output_ ? simulation.output_size(port_) : simulation.input_size(port_);
    const std::string_view rest = element.substr(bracket + 1);
    std::from_chars(rest.data(), rest.data() + rest.size(), index_.emplace());
    if (rest != fmt::format("{}]", *index_) || *index_ >= size)
      throw devs::BadInput(fmt::format("there is no {}: the indices are 0..<{}", devs::cited(element), size));
  }
  if (equals == std::string_view::npos)
    return;
  if (port.type->kind == devs::TypeKind::Signal)
    throw devs::BadInput(fmt::format("the port `{}` is a signal, which has no value", port.name));
  devs::read_value(simulation.program(), pool_, *port.type, text.substr(equals + 1),
                   value_.emplace(pool_, *port.type).data());
}

const devs::PortInfo& EventPattern::find_port(const devs::ModelInfo& top, std::string_view name) {
  std::vector<std::string> names = devs::names_of(top.inputs);
  std::ranges::move(devs::names_of(top.outputs), std::back_inserter(names));
  port_ = std::ranges::find(names, name) - names.begin();
  if (port_ == names.size())
    throw devs::BadInput(fmt::format("{} has no port {}{}", top.name, devs::cited(name), devs::name_hint(name, names)));
  is_output_ = port_ >= top.inputs.size;
  if (is_output_)
    port_ -= top.inputs.size;
  return (is_output_ ? top.outputs : top.inputs)[port_];
}

bool EventPattern::matches(bool is_output, const devs::Message& message) const {
  return is_output == is_output_ && message.port == port_ && index_.value_or(message.index) == message.index &&
         (!value_ || std::is_eq(devs::compare(value_->type(), value_->data(), message.value)));
}

} // namespace devsc::verify
