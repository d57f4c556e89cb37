// What a session does with snapshots.

#include "embed/session.h"
#include "snapshot/inputs.h"
#include "snapshot/state.h"

#include <algorithm>

namespace devs {

std::string Session::snapshot_bytes() {
  SnapshotHeader header = origin_;
  for (const std::optional<Value>& argument : arguments_)
    header.arguments.push_back(argument ? argument->data() : nullptr);
  header.max_steps = max_steps_;
  header.time = clock_;
  if (warmup_)
    header.measuring = Measuring{.warmup = *warmup_};

  std::string bytes;
  SnapshotWriter writer([&](std::string_view more) { bytes += more; });
  begin_snapshot(writer, program_, header);
  PieceWriter piece([&](std::string_view frame) { writer.add(frame); });
  capture(*simulation_, piece);
  for (const auto& [time, input] : inputs_)
    pack_input(piece, program_, time, {.port = input.port, .index = input.index, .value = input.value.data()});
  piece.finish();
  writer.finish();
  return bytes;
}

devs_status Session::save(std::string_view& bytes) {
  if (status() == DEVS_FAULT)
    return DEVS_FAULT;
  bytes = saved_ = snapshot_bytes();
  return DEVS_OK;
}

void Session::restore_from(const Snapshot& snapshot) {
  const SnapshotHeader& header = snapshot.header();
  const std::optional<Measuring>& measuring = header.measuring;
  const Time time = header.time.value_or(0);
  // A simulator that divides or chooses its statistics has only a part of them in its meters.
  const bool measures_anew = measuring && (measuring->every != 0 || !measuring->only.empty() || warmup_ > time);
  const std::optional<Time> warmup = !measuring ? std::nullopt
                                     : measures_anew
                                         ? std::optional(std::max({time, measuring->warmup, warmup_.value_or(0)}))
                                         : measuring->warmup;
  const std::optional<std::uint64_t> max_steps = max_steps_ ? max_steps_ : header.max_steps;
  Settings settings{.seed = header.seed,
                    .replication = header.replication,
                    .max_steps = max_steps,
                    .warmup = warmup,
                    .listeners = {this},
                    .epoch = header.epoch ? std::optional(header.epoch->seconds) : std::nullopt};
  if (!restore(simulation_.emplace(program_, std::move(settings)), snapshot))
    return;
  if (measures_anew)
    simulation_->meters()->begin_anew(*warmup);
  for_each_input(snapshot.file(), program_, pool_, time, [&](const Row& row, Value value) {
    check_message(*simulation_, row, value.data());
    inputs_.emplace(row.time, Input{row.port, row.index, std::move(value)});
  });

  for (std::size_t index = 0; index < arguments_.size(); ++index)
    if (const TypeInfo& type = *program_.parameters[index].type; header.arguments[index])
      clone(pool_, type, header.arguments[index], arguments_[index].emplace(pool_, type).data());
  origin_ = {.seed = header.seed, .replication = header.replication, .epoch = header.epoch};
  max_steps_ = max_steps;
  warmup_ = warmup;
  clock_ = time;
}

devs_status Session::load(std::string_view bytes) {
  require_unstarted();
  if (std::ranges::any_of(arguments_, &std::optional<Value>::has_value))
    throw BadInput("a snapshot brings its own parameters, so none may be set");
  const Snapshot snapshot(program_, bytes, "the snapshot");
  if (!snapshot.header().experiment.empty())
    throw BadInput("the snapshot is of an experiment, which only a simulator can resume");
  if (warmup_ && !snapshot.header().measuring)
    throw BadInput("the snapshot is of a simulation that gathered no statistics");
  try {
    restore_from(snapshot);
  } catch (const BadInput&) {
    inputs_.clear();
    simulation_.reset();
    throw;
  }
  return status();
}

devs_status Session::copy_to(Session& copy) {
  if (status() == DEVS_FAULT)
    return DEVS_FAULT;
  copy.has_typed_outputs_ = has_typed_outputs_;
  if (copy.load(snapshot_bytes()) == DEVS_FAULT)
    throw BadInput("the copy could not be made: " + copy.fault());
  return DEVS_OK;
}

devs_status Session::reseed(std::uint64_t seed, std::uint64_t replication) {
  if (const devs_status so_far = status(); so_far != DEVS_OK)
    return so_far;
  if (replication == 0)
    throw BadInput("replications are counted from 1");
  devs::reseed(*simulation_, seed, replication);
  if (warmup_) {
    warmup_ = std::max(*warmup_, clock_);
    simulation_->meters()->begin_anew(*warmup_);
    statistics_.reset();
  }
  return DEVS_OK;
}

} // namespace devs
