#include "main/resumption.h"

#include "experiment/point_text.h"
#include "snapshot/inputs.h"
#include "text/format.h"

namespace devs {
namespace {

std::string packed_value(const TypeInfo& type, const void* value) {
  Packer out;
  if (value)
    ValuePacker().pack(out, type, value);
  return std::string(out.packed());
}

} // namespace

Resumption::Resumption(const ProgramInfo& program, Options& options)
    : snapshot_(std::make_shared<Snapshot>(program, options.resume.value_or(""))) {
  const SnapshotHeader& saved = header();
  if (saved.experiment.empty()) {
    reseeds_ = options.has_seed || options.has_replications || options.replication || options.precision;
    if (!options.has_seed)
      options.seed = saved.seed;
    if (!reseeds_)
      options.replication = saved.replication;
  } else {
    reseeds_ = saved.time.has_value();
    snapshot_->file().reading([&] { fill_in_design(design_.emplace(saved.experiment), options); });
  }
  if (!options.until && saved.until != infinity && (design_ || saved.time < saved.until))
    options.until = saved.until;
  if (!options.epoch && saved.epoch)
    options.epoch = saved.epoch->text;
  if (!options.max_steps)
    options.max_steps = saved.max_steps;
  const bool measures = options.stats || options.runs || options.report || options.save || options.is_experiment();
  if (saved.measuring && measures && (design_ || !reseeds_))
    fill_in_measuring(*saved.measuring, options);
  check_combination(options);
}

void Resumption::fill_in_design(const Design& design, Options& options) const {
  require_same(!options.has_seed || options.seed == design.seed, "--seed");
  options.seed = design.seed;
  options.resumes_sweeps = design.has_sweeps();
  if (options.has_replications || options.replication || options.precision)
    return;
  options.has_replications = true;
  options.replications = design.replications;
  if (design.first_replication != 1)
    options.replication = design.first_replication;
  options.precision = design.precision;
  if (design.precision && !options.unit)
    options.unit = design.precision->unit;
}

void Resumption::fill_in_measuring(const Measuring& saved, Options& options) const {
  if (options.warmup == 0 && !options.dated_warmup)
    options.warmup = saved.warmup;
  if (options.stats_only.empty())
    options.stats_only = saved.only;
  if (options.every == 0)
    options.every = saved.every;
  if (options.cycle == 0)
    options.cycle = saved.cycle;
}

void Resumption::require_same(bool is_same, const std::string& what) const {
  if (!is_same)
    throw BadInput(what + " is not as in " + snapshot_->file().name() + ", and cannot change in the middle of " +
                   (design_ ? "an experiment" : "a run") + "; leave it out");
}

void Resumption::give_parameters(Plan& plan) const {
  plan.resumed = snapshot_;
  for (std::uint32_t index = 0; index < plan.program.parameters.size; ++index) {
    const ParameterInfo& parameter = plan.program.parameters[index];
    const void *given = plan.parameters.arguments()[index], *saved = header().arguments[index];
    require_same(!given || (saved && packed_value(*parameter.type, given) == packed_value(*parameter.type, saved)),
                 std::string("--set ") + parameter.name);
    plan.parameters.give(index, saved);
  }
  snapshot_->file().reading([&] {
    if (plan.sweeps.empty() && design_)
      design_->give_sweeps(plan);
    else if (!plan.sweeps.empty() && !plan.sources->calendar.has_guessed())
      require_same(design_ && design_->has_sweeps_of(plan), "--sweep or --scenarios");
  });
}

void Resumption::give_beginning(Plan& plan, const Options& options) const {
  const std::optional<Time> time = header().time;
  if (!options.input) {
    plan.segment = Segment(options.resume.value_or(""));
    for_each_input(snapshot_->file(), plan.program, plan.pool, time.value_or(0),
                   [&](const Row& row, const Value& value) { plan.segment.add(row, value); });
  } else if (time) {
    plan.segment.drop_until(*time);
  }
  if (time)
    plan.shared_options += " --resume " + shell_word(options.resume.value_or(""));
  else if (design_)
    plan.shared_options = design_->shared_options;
  if (plan.sources->calendar.has_guessed())
    return;
  require_same(!design_ || plan.until == header().until, "--until");
  if (!time)
    return;
  if (plan.until < *time) {
    std::string message = "--until is before the time of " + snapshot_->file().name() + ", which is ";
    append_time(message, *time, plan.program.ticks_per_second);
    throw BadInput(message);
  }
  if (!header().measuring && plan.wants_statistics)
    throw BadInput(snapshot_->file().name() + " is of a simulation that gathered no statistics");
  plan.gathers_statistics &= header().measuring.has_value();
  plan.reseeds = reseeds_;
  plan.measures_anew = reseeds_ || plan.warmup > *time;
  if (plan.measures_anew)
    plan.warmup = std::max(plan.warmup, *time);
}

void Resumption::match_measuring(Plan& plan) const {
  const std::optional<Measuring>& saved = header().measuring;
  if (!saved || !plan.gathers_statistics || (plan.measures_anew && !design_))
    return;
  Measuring& own = plan.measuring;
  require_same(own.warmup == saved->warmup, "--warmup");
  require_same(own.only == saved->only, "--stats-only");
  require_same(own.every == saved->every, "--every");
  require_same(own.cycle == saved->cycle, "--cycle");
  // Batches and outlines divide the time up to the end, so they last only while that stays.
  const bool has_same_end = own.until == saved->until && own.until != infinity && own.every == 0;
  if (own.has_batches && !(saved->has_batches && has_same_end))
    throw BadInput("the column batch_ci95 needs a snapshot that was saved with it, and with the same --until");
  own.has_batches = saved->has_batches && has_same_end;
  own.outline_every = has_same_end ? saved->outline_every : 0;
  if (plan.study && plan.study->outline_every != own.outline_every) {
    plan.study->outline_every = own.outline_every = 0;
    plan.study->every.reset();
    plan.warnings.emplace_back("the report will have no plots over time, since the snapshot was saved without "
                               "--report, or with another --until");
  }
}

void Resumption::check_epoch(const Plan& plan) const {
  require_same(!header().epoch || epoch_seconds(plan.epoch) == header().epoch->seconds, "--epoch");
}

} // namespace devs
