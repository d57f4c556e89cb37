#include "snapshot/header.h"

#include "archive/program_sources.h"

#include <algorithm>

namespace devs {
namespace {

constexpr std::size_t header_keys = 10, measuring_keys = 6;

std::string_view sources_frame(const ProgramInfo& program) { return {program.sources.data, program.sources.size}; }

void pack_measuring(Packer& out, const Measuring& measuring) {
  out.map(measuring_keys).text("warmup").integer(measuring.warmup).text("only").texts(measuring.only);
  out.text("every").integer(measuring.every).text("cycle").integer(measuring.cycle);
  out.text("batches").boolean(measuring.has_batches).text("outline").integer(measuring.outline_every);
}

Measuring unpack_measuring(Unpacker& in, Time until) {
  return {.warmup = static_cast<Time>(in.map(measuring_keys).key("warmup").below(infinity)),
          .until = until,
          .only = in.key("only").texts(),
          .every = unpack_moment(in.key("every")),
          .cycle = unpack_moment(in.key("cycle")),
          .has_batches = in.key("batches").boolean(),
          .outline_every = unpack_moment(in.key("outline"))};
}

} // namespace

void begin_snapshot(SnapshotWriter& writer, const ProgramInfo& program, const SnapshotHeader& header) {
  Packer out;
  out.map(header_keys).text("model").text(program.models[0].name);
  out.text("seed").natural(header.seed).text("replication").natural(header.replication);
  out.text("parameters").map(header.arguments.size() - std::ranges::count(header.arguments, nullptr));
  for (std::size_t index = 0; index < header.arguments.size(); ++index)
    if (const ParameterInfo& parameter = program.parameters[index]; header.arguments[index])
      ValuePacker().pack(out.text(parameter.name), *parameter.type, header.arguments[index]);
  out.text("epoch");
  header.epoch ? out.array(2).integer(header.epoch->seconds).text(header.epoch->text) : out.nil();
  out.text("max_steps");
  header.max_steps ? out.natural(*header.max_steps) : out.nil();
  out.text("time");
  header.time ? out.integer(*header.time) : out.nil();
  out.text("until").integer(header.until).text("statistics");
  if (header.measuring)
    pack_measuring(out, *header.measuring);
  else
    out.nil();
  out.text("experiment");
  header.experiment.empty() ? out.nil() : out.raw(header.experiment);
  writer.add(sources_frame(program));
  writer.add(compress_frame(out.packed()));
}

std::uint32_t unpack_parameter(Unpacker& in, const ProgramInfo& program) {
  const ParameterInfo* parameter = std::ranges::find(program.parameters, in.text(), &ParameterInfo::name);
  require_sound(parameter != program.parameters.end(), "the model has no such parameter");
  return parameter - program.parameters.begin();
}

void Snapshot::read_header(const ProgramInfo& program) {
  Unpacker in(file_.header());
  const ProgramSources own = ProgramSources::unpack(expand_frame(sources_frame(program)));
  if (in.map(header_keys).key("model").text() != program.models[0].name ||
      !own.has_same_texts(ProgramSources::unpack(file_.sources())))
    throw BadInput(file_.name() + " is of another model, or of another version of its sources or of the library; " +
                   "`devsc run` resumes it from the sources that it holds");
  header_.seed = in.key("seed").natural();
  header_.replication = in.key("replication").natural();
  header_.arguments.resize(program.parameters.size);
  for (std::size_t left = in.key("parameters").map(); left > 0; --left) {
    const std::uint32_t index = unpack_parameter(in, program);
    header_.arguments[index] =
        values_.emplace_back(ValueUnpacker(pool_).unpack(in, *program.parameters[index].type)).data();
  }
  if (!in.key("epoch").nil())
    header_.epoch = {.seconds = in.array(2).integer(), .text = std::string(in.text())};
  if (!in.key("max_steps").nil())
    header_.max_steps = in.below(std::uint64_t{INT64_MAX} + 1);
  if (!in.key("time").nil())
    header_.time = in.below(infinity);
  header_.until = unpack_moment(in.key("until"));
  if (!in.key("statistics").nil())
    header_.measuring = unpack_measuring(in, header_.until);
  if (!in.key("experiment").nil())
    header_.experiment = in.skip();
  require_sound(header_.time || !header_.experiment.empty(), "it holds no run");
}

} // namespace devs
