// Any bytes, as a snapshot or as the contents of one, must be restored or refused with BadInput. What is restored must
// be saved as a snapshot that restores too. Checksums would stop nearly every mutation, so an input is a header, and
// then entries, which are put in frames here.

#include "archive/program_sources.h"
#include "experiment/design.h"
#include "experiment/ledger.h"
#include "snapshot/inputs.h"
#include "snapshot/state.h"

extern "C" const devs::ProgramInfo devs_program;

namespace {

using namespace devs;

template <class Write>
std::string snapshot_of(Write write) {
  std::string bytes;
  SnapshotWriter writer([&](std::string_view more) { bytes += more; });
  write(writer);
  writer.finish();
  return bytes;
}

/// The model's own bodies run as the network is built, and could take any time for other parameters.
bool is_quick_to_build(const SnapshotHeader& header) {
  return !header.arguments[0] || *static_cast<const std::int64_t*>(header.arguments[0]) < 10;
}

/// Empty if there is no run to save.
std::string restore_and_save(const std::string& bytes) {
  Plan plan(devs_program, std::make_shared<Sources>());
  plan.resumed = std::make_shared<Snapshot>(devs_program, std::string_view(bytes), "the input");
  const Snapshot& snapshot = *plan.resumed;
  const SnapshotHeader& header = snapshot.header();
  if (!header.experiment.empty())
    Design(header.experiment).give_sweeps(plan);
  const Ledger ledger(plan, nullptr);
  for_each_input(snapshot.file(), devs_program, plan.pool, 0, [](const Row& /*row*/, Value /*value*/) {});
  if (!header.time || !is_quick_to_build(header))
    return {};

  Simulation simulation(devs_program, {.seed = header.seed, .replication = header.replication, .warmup = 0});
  if (!restore(simulation, snapshot))
    return {};
  constexpr Time stretch = infinity / 8;
  Collector collector(simulation, {.until = infinity - 1, .every = stretch});
  restore(collector, snapshot);
  reseed(simulation, 2, 1);
  return snapshot_of([&](SnapshotWriter& writer) {
    begin_snapshot(writer, devs_program, header);
    PieceWriter piece([&](std::string_view frame) { writer.add(frame); });
    capture(simulation, piece);
    piece.finish();
  });
}

template <class Read>
void read_or_refuse(Read read) {
  try {
    read();
  } catch (const BadInput& error) {
    if (*error.what() == '\0')
      throw std::logic_error("a refusal has no cause");
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) { // NOLINT(readability-identifier-naming)
  const std::string_view input(data, size);
  read_or_refuse([&] { SnapshotFile(input, "the input").for_each_frame([](std::string_view /*contents*/) {}); });
  read_or_refuse([&] { ProgramSources::unpack(input); });
  std::string saved;
  read_or_refuse([&] {
    Unpacker in(input);
    const std::string_view header = in.skip();
    saved = restore_and_save(snapshot_of([&](SnapshotWriter& writer) {
      writer.add({devs_program.sources.data, devs_program.sources.size});
      writer.add(compress_frame(header));
      writer.add(compress_frame(in.rest()));
    }));
  });
  if (!saved.empty() && restore_and_save(saved).empty())
    throw std::logic_error("what was restored and saved is not restored again");
  return 0;
}
