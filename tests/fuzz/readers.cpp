// Any bytes, as a value, a segment or a table, must be read or refused with BadInput. What is read must be written as
// text that reads back the same.

#include "base/bad_input.h"
#include "segment/segment.h"
#include "segment/table_reader.h"
#include "segment/value_reader.h"
#include "text/format.h"
#include "text/json.h"

#include <sys/mman.h>

extern "C" const devs::ProgramInfo devs_program;

namespace {

using namespace devs;

std::string text_of(const TypeInfo& type, const void* value) {
  std::string text;
  append_value(text, type, value, devs_program.ticks_per_second);
  return text;
}

void check_round_trip(Pool& pool, const TypeInfo& type, const void* value) {
  std::string json;
  append_json(json, type, value, devs_program.ticks_per_second);
  const std::string text = text_of(type, value);
  Value again(pool, type);
  try {
    read_value(devs_program, pool, type, text, again.data());
  } catch (const BadInput& error) {
    throw std::logic_error(text + " is not read back: " + error.what());
  }
  if (text_of(type, again.data()) != text)
    throw std::logic_error(text + " is read back as another value");
}

void read_or_refuse(auto read) {
  try {
    read();
  } catch (const BadInput& error) {
    if (*error.what() == '\0')
      throw std::logic_error("a refusal has no cause");
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) { // NOLINT(readability-identifier-naming)
  const Descriptor file(memfd_create("input", 0));
  if (!file.write({data, size}))
    fail_to("write", "the input");
  const std::string path = "/proc/self/fd/" + std::to_string(file.number());
  Pool pool;

  read_or_refuse([&] {
    LineReader lines(path);
    Conventions conventions;
    const Segment segment(devs_program, lines, size % 2 == 0 ? Ports::InputsAndOutputs : Ports::Inputs, conventions);
    const ScriptedDraws draws(segment.draws(), path);
    for (std::size_t row = 0; row < segment.size(); ++row)
      check_round_trip(pool, *port_of(devs_program, segment.row(row)).type, segment.message(row).value);
  });

  // A refusal is slow, so the size picks one table and one type of value.
  read_or_refuse([&] {
    const ParameterInfo& parameter = devs_program.parameters[size % devs_program.parameters.size];
    LineReader lines(path);
    Value list(pool, *parameter.type);
    Conventions conventions;
    read_table(devs_program, pool, parameter, lines, list.data(), conventions);
    check_round_trip(pool, *parameter.type, list.data());
  });
  read_or_refuse([&] {
    const Slice<PortInfo> ports = devs_program.models[0].inputs;
    const TypeInfo& type = *ports[size % ports.size].type;
    for (const std::string_view text : split_values({data, size})) {
      Value value(pool, type);
      read_value(devs_program, pool, type, text, value.data());
      check_round_trip(pool, type, value.data());
    }
  });
  return 0;
}
