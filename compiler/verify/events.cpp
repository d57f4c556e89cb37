#include "verify/events.h"

#include "io/error.h"
#include "segment/scalar_reader.h"
#include "segment/segment_writer.h"
#include "segment/value_reader.h"
#include "text/format.h"
#include "verify/budget.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>

namespace devsc::verify {
namespace {

constexpr double most_bags = 20'000'000;

/// As a real, which cannot overflow.
double value_count(const devs::TypeInfo& type) {
  double count = 1;
  if (type.kind == devs::TypeKind::Bool)
    count = 2;
  else if (type.kind == devs::TypeKind::Enum)
    count = static_cast<double>(type.variants.size);
  else if (type.kind == devs::TypeKind::Int)
    count += static_cast<double>(static_cast<std::uint64_t>(type.high) - static_cast<std::uint64_t>(type.low));
  for (const devs::FieldInfo& field : type.fields)
    count *= value_count(*field.type);
  return count;
}

void write_nth_value(const devs::TypeInfo& type, std::int64_t number, void* value) {
  if (type.kind != devs::TypeKind::Struct && type.kind != devs::TypeKind::Signal)
    devs::store_integer(type, value, type.kind == devs::TypeKind::Int ? type.low + number : number);
  for (const devs::FieldInfo& field : type.fields) {
    const auto count = static_cast<std::int64_t>(value_count(*field.type));
    write_nth_value(*field.type, number % count, devs::field_of(value, field.offset));
    number /= count;
  }
}

std::uint32_t count_bags(const devs::Simulation& simulation, std::uint32_t longest) {
  const auto& ports = simulation.program().models[0].inputs;
  double messages = 0, bags = 1;
  for (std::uint32_t port = 0; port < ports.size; ++port)
    messages += simulation.input_size(port) * value_count(*ports[port].type);
  for (std::uint32_t length = 0; length < longest && bags <= most_bags; ++length)
    bags = (bags * messages) + 1;
  if (bags > most_bags)
    throw Undecided(fmt::format("the inputs have {:.0f} values, which make more than {:.0f} different steps; narrow "
                                "their types, or lower --inputs-per-instant",
                                messages, most_bags));
  return static_cast<std::uint32_t>(bags);
}

} // namespace

Bags::Bags(const devs::Simulation& simulation, std::uint32_t longest) : size_(count_bags(simulation, longest)) {
  const auto& ports = simulation.program().models[0].inputs;
  for (std::uint32_t port = 0; port < ports.size; ++port) {
    const devs::TypeInfo& type = *ports[port].type;
    const auto count = simulation.input_size(port) == 0 ? 0 : static_cast<std::int64_t>(value_count(type));
    for (std::int64_t number = 0; number < count; ++number) {
      void* value = values_.emplace_back(pool_, type).data();
      write_nth_value(type, number, value);
      for (std::uint32_t index = 0; index < simulation.input_size(port); ++index)
        messages_.push_back({.port = port, .index = index, .value = value});
    }
  }
}

void Bags::get(std::uint32_t bag, std::vector<devs::Message>& messages) const {
  messages.clear();
  for (; bag != 0; bag = (bag - 1) / messages_.size())
    messages.push_back(messages_[(bag - 1) % messages_.size()]);
  std::ranges::reverse(messages);
}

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
