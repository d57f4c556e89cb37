#include "experiment/run.h"

#include "snapshot/state.h"
#include "text/format.h"

#include <algorithm>

namespace devs {

Totals& Totals::operator+=(const Totals& other) {
  atomics += other.atomics;
  has_delays |= other.has_delays;
  for (const auto count :
       {&Counts::steps, &Counts::internal, &Counts::external, &Counts::confluent, &Counts::messages, &Counts::dropped,
        &Counts::direct_steps, &Counts::prefetched_phases, &Counts::threaded_phases})
    counts.*count += other.counts.*count;
  setup_seconds += other.setup_seconds;
  run_seconds += other.run_seconds;
  return *this;
}

std::string summary_of(const Totals& totals, bool shows_methods, bool shows_steps) {
  const Counts& counts = totals.counts;
  std::vector<std::pair<const char*, std::uint64_t>> rows{
      {"atomics", totals.atomics},   {"steps", counts.steps},         {"internal", counts.internal},
      {"external", counts.external}, {"confluent", counts.confluent}, {"messages", counts.messages}};
  if (!shows_steps)
    rows.erase(rows.begin() + 1);
  if (totals.has_delays)
    rows.emplace_back("dropped", counts.dropped);
  if (shows_methods)
    rows.insert(rows.end(), {{"direct_steps", counts.direct_steps},
                             {"prefetched_phases", counts.prefetched_phases},
                             {"threaded_phases", counts.threaded_phases}});
  std::string text;
  for (const auto& [key, count] : rows)
    text.append(key).append(": ").append(std::to_string(count)) += '\n';
  return text + "setup_seconds: " + std::to_string(totals.setup_seconds) +
         "\nrun_seconds: " + std::to_string(totals.run_seconds) + "\n";
}

Settings settings_of(const Plan& plan, std::uint64_t index) {
  const SnapshotHeader* origin = plan.resumed_time() ? &plan.resumed->header() : nullptr;
  return {.seed = origin ? origin->seed : plan.seed,
          .replication = origin ? origin->replication : plan.replication_of(index),
          .max_steps = plan.max_steps,
          .threads = plan.step_threads,
          .forced_method = plan.forced_method,
          .warmup = plan.gathers_statistics ? std::optional(plan.warmup) : std::nullopt,
          .epoch = epoch_seconds(plan.epoch)};
}

std::vector<const void*> arguments_of(const Plan& plan, std::uint64_t index) {
  std::vector<const void*> arguments = plan.parameters.arguments();
  const std::vector<const Sweep::Choice*> choices = plan.choices_at(plan.point_of(index));
  for (std::size_t i = 0; i < choices.size(); ++i)
    for (std::size_t k = 0; k < choices[i]->values.size(); ++k)
      arguments[plan.sweeps[i].parameters[k]] = choices[i]->values[k];
  return arguments;
}

Run::Run(const Plan& plan, std::uint64_t index, Host host, std::vector<Listener*> listeners, Part* part)
    : plan_(plan), index_(index), host_(host), part_(part), draws_(plan.segment.draws(), plan.segment.file()),
      simulation_(plan.program, settings_with(std::move(listeners))) {}

Settings Run::settings_with(std::vector<Listener*> listeners) {
  Settings settings = settings_of(plan_, index_);
  settings.pulse = &host_.interrupt.pulse();
  settings.listeners = std::move(listeners);
  settings.part = part_;
  settings.draws = plan_.segment.draws().empty() ? nullptr : &draws_;
  if (part_)
    settings.threads = 1;
  else
    settings.listeners.push_back(this);
  return settings;
}

void Run::printed(std::string_view line) {
  if (!is_muted_)
    host_.console.say(std::string(line) + "\n");
}

bool Run::resume(const Snapshot& snapshot) {
  reached_ = snapshot.header().time.value_or(0);
  if (!restore(simulation_, snapshot))
    return false;
  if (plan_.reseeds)
    reseed(simulation_, plan_.seed, plan_.replication_of(index_));
  if (plan_.measures_anew && simulation_.meters())
    simulation_.meters()->begin_anew(plan_.warmup);
  return true;
}

bool Run::start() {
  const bool is_legal = plan_.resumed_time() ? resume(*plan_.resumed) : simulation_.start(arguments_of(plan_, index_));
  if (is_legal) {
    plan_.segment.check_rows(simulation_);
    if (!plan_.segment.draws().empty())
      draws_.check_paths(simulation_);
    atomics_ = simulation_.component_count();
    collector_.emplace(simulation_, plan_.measuring);
    if (plan_.resumed_time() && !plan_.measures_anew)
      restore(*collector_, *plan_.resumed);
  }
  started_ = Clock::now();
  return is_legal;
}

Run::Status Run::run_to_horizon(Time until, InputSource* inputs) {
  if (!collector_ || collector_->horizon() == infinity || collector_->horizon() > until)
    return simulation_.run(until, inputs);
  const Status status = simulation_.run(collector_->horizon() - 1, inputs);
  if (status != Status::Finished)
    return status;
  collector_->pass_horizon();
  return Status::Paused;
}

Run::Status Run::complete_instant(InputSource* inputs) {
  reached_ = std::max(reached_, latest());
  Status status = Status::Paused;
  while (status == Status::Paused)
    status = run_to_horizon(reached_, inputs);
  return status;
}

void Run::save() {
  if (is_within_step_)
    return host_.console.warn("no snapshot is saved now, since the run was waiting for the rest of an instant's input");
  reached_ = std::max(reached_, simulation_.now());
  saver_->save_run(reached_, [&](const ByteSink& frames) { write_piece(reached_, frames); });
}

void Run::write_piece(Time time, const ByteSink& frames) {
  PieceWriter piece(frames);
  capture(simulation_, piece);
  capture(*collector_, time, piece);
  piece.finish();
}

Run::Status Run::advance(Time until, InputSource* inputs, const Attendant& attendant) {
  try {
    while (part_ || !host_.interrupt.requested()) {
      const Status status = run_to_horizon(until, inputs);
      if (status != Status::Paused) {
        has_inputs_left_ =
            status == Status::Finished && inputs && inspector_of(plan_.program) && inputs->next_time() != infinity;
        reached_ = status == Status::Finished && until != infinity ? std::max(until, reached_) : reached_;
        return status;
      }
      if (plan_.until != infinity && plan_.until > 0)
        report_progress(static_cast<double>(simulation_.now()) / static_cast<double>(plan_.until));
      if (!attendant())
        break;
      if (saver_ && saver_->is_due() && complete_instant(inputs) == Status::Finished)
        save();
    }
    if (const Status status = saver_ ? complete_instant(inputs) : Status::Finished; status != Status::Finished)
      return status;
  } catch (const Interrupt::Raised&) {
    is_within_step_ = true;
  }
  return Status::Paused;
}

void Run::report_progress(double done) {
  if (!part_)
    host_.console.advance((done - std::exchange(done_, done)) / static_cast<double>(plan_.run_count()));
}

RequestWarnings Run::request_warnings(Time end, bool is_final) {
  const ProcessInspector* inspector = inspector_of(plan_.program);
  if (!inspector || simulation_.fault())
    return {};
  return inspector->warnings(
      simulation_, {.time = end, .is_final = is_final, .is_measured = plan_.wants_statistics && end >= plan_.warmup});
}

RunResult Run::finish(Status status) {
  const bool is_final = status != Status::Faulted && inspector_of(plan_.program) && collector_ && !has_inputs_left_ &&
                        simulation_.next_time() == infinity;
  return finish(status, status == Status::Finished && plan_.until != infinity ? plan_.until : simulation_.now(),
                is_final);
}

RunResult Run::finish(Status status, Time end, bool is_final) {
  using Seconds = std::chrono::duration<double>;
  RunResult result{.passed_last_tick = simulation_.passed_last_tick(),
                   .end = end,
                   .totals = {.atomics = atomics_,
                              .counts = simulation_.counts(),
                              .has_delays = plan_.program.delays.size != 0,
                              .setup_seconds = Seconds(started_ - created_).count(),
                              .run_seconds = Seconds(Clock::now() - started_).count()}};
  if (status == Status::Faulted) {
    result.ending = RunResult::Ending::Faulted;
    if (simulation_.fault())
      result.fault = describe(*simulation_.fault(), plan_.program.ticks_per_second);
  } else {
    result.ending = status == Status::Paused ? RunResult::Ending::Interrupted : RunResult::Ending::Finished;
    if (collector_ && plan_.wants_statistics)
      result.series = std::move(*collector_).finish(result.end);
    if (status != Status::Paused)
      result.warnings = request_warnings(result.end, is_final);
    if (const std::string unused = draws_.warning(result.end); !unused.empty() && index_ == 0)
      host_.console.warn(unused);
  }
  report_progress(1);
  return result;
}

RunResult complete_run(const Plan& plan, std::uint64_t index, Host host, const Run::Attendant& attendant) {
  Run run(plan, index, host);
  SegmentInputs inputs(plan.segment);
  return run.finish(run.start() ? run.advance(plan.until, &inputs, attendant) : Run::Status::Faulted);
}

} // namespace devs
