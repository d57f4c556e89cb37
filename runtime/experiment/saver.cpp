#include "experiment/saver.h"

#include "experiment/design.h"
#include "files/replacement.h"
#include "snapshot/inputs.h"

namespace devs {

Saver::Saver(const Plan& plan, Console& console) : plan_(plan), path_(plan.save_path.value_or("")), console_(console) {
  const Replacement trial(path_);
}

SnapshotHeader Saver::header() const {
  const SnapshotHeader* origin = plan_.resumed_time() ? &plan_.resumed->header() : nullptr;
  SnapshotHeader header{.seed = origin ? origin->seed : plan_.seed,
                        .replication = origin ? origin->replication : plan_.first_replication,
                        .arguments = plan_.parameters.arguments(),
                        .max_steps = plan_.max_steps,
                        .until = plan_.until};
  if (const std::optional<std::int64_t> seconds = epoch_seconds(plan_.epoch))
    header.epoch = {.seconds = *seconds, .text = plan_.sources->calendar.epoch_text()};
  if (plan_.gathers_statistics)
    header.measuring = plan_.measuring;
  return header;
}

void Saver::save_run(Time time, const Pieces& pieces) {
  if (output_)
    output_->flush();
  SnapshotHeader of_run = header();
  of_run.time = time;
  save(of_run, time, pieces);
}

void Saver::save_experiment(const Pieces& results) {
  SnapshotHeader of_experiment = header();
  of_experiment.time = plan_.resumed_time();
  of_experiment.experiment = pack_design(plan_);
  save(of_experiment, -1, [&](const ByteSink& frames) {
    if (of_experiment.time) { // the run whose futures these are
      PieceWriter copy(frames);
      for_each_entry(plan_.resumed->file(), [&](const EntryHead& head, Unpacker& /*in*/) {
        if (head.kind != Entry::Input && head.kind != Entry::Result && head.kind != Entry::Series)
          copy.add_packed(head.whole());
        return false;
      });
      copy.finish();
    }
    results(frames);
  });
}

void Saver::save(const SnapshotHeader& header, Time inputs_after, const Pieces& pieces) {
  try {
    Replacement file(path_);
    SnapshotWriter writer([&](std::string_view bytes) { file.write(bytes); });
    const ByteSink frames = [&](std::string_view frame) { writer.add(frame); };
    begin_snapshot(writer, plan_.program, header);
    pieces(frames);
    PieceWriter inputs(frames);
    for (std::size_t index = 0; index < plan_.segment.size(); ++index)
      if (const Time time = plan_.segment.row(index).time; time > inputs_after)
        pack_input(inputs, plan_.program, time, plan_.segment.message(index));
    inputs.finish();
    writer.finish();
    file.commit();
    has_failed_ = false;
  } catch (const std::runtime_error& failure) {
    tell_failure(failure.what());
  } catch (const std::bad_alloc&) {
    tell_failure("out of memory");
  }
  latest_ = Clock::now();
}

void Saver::tell_failure(const std::string& cause) {
  if (!std::exchange(has_failed_, true))
    console_.say("error: " + cause + "; no snapshot is saved, and any earlier one is kept\n");
}

} // namespace devs
