#include "accept/expectation.h"

#include "segment/segment_writer.h"
#include "text/format.h"

#include <algorithm>

namespace devs {

Expectation::Expectation(const Plan& plan) : plan_(plan) {
  while (end_ < plan.segment.size() && plan.segment.row(end_).time <= plan.until)
    ++end_;
}

std::size_t Expectation::next_output(std::size_t row) const {
  while (row < end_ && !plan_.segment.row(row).is_output)
    ++row;
  return row;
}

std::string Expectation::text_of(const Message& output) const {
  const PortInfo& port = plan_.program.models[0].outputs[output.port];
  std::string text;
  append_port(text, port, output.index);
  if (port.type->kind != TypeKind::Signal)
    append_value(text += ',', *port.type, output.value, plan_.program.ticks_per_second);
  return text;
}

std::string Expectation::timed(const std::string& text, Time time) const {
  std::string words = "`" + text + "` at ";
  append_time(words, time, plan_.program.ticks_per_second);
  return words;
}

std::string Expectation::place_of(std::size_t row) const {
  const Segment& segment = plan_.segment;
  const std::uint64_t line = segment.size() == 0 ? 1 : segment.row(std::min(row, segment.size() - 1)).line;
  return segment.file() + ":" + std::to_string(line) + ": ";
}

std::string Expectation::missing(std::size_t row, const std::string& instead) const {
  return place_of(row) + "the segment has " + timed(text_of(row), time_of(row)) + ", but the model " + instead + "\n";
}

std::string Expectation::unexpected(std::size_t row, const std::string& text, Time time) const {
  const std::string produced = "produced " + timed(text, time);
  if (const std::size_t output = next_output(row); output < end_)
    return missing(output, "first " + produced);
  return place_of(row) + "the segment has no more outputs, but the model " + produced + "\n";
}

std::string Expectation::faulted(std::size_t row, const Fault& fault) const {
  return place_of(row) + "by this row the model is in the illegal state\n" +
         describe(fault, plan_.program.ticks_per_second);
}

} // namespace devs
