#include "main/load_plan.h"

#include "base/bad_input.h"
#include "experiment/point_text.h"
#include "experiment/scenario_reader.h"
#include "experiment/sweep_reader.h"
#include "main/figure_options.h"
#include "main/report_options.h"
#include "main/resumption.h"
#include "text/format.h"

#include <algorithm>
#include <sys/stat.h>

namespace devs {
namespace {

/// Equal for two paths of one regular file, even if it is yet to be made. Empty for a device, a pipe or `-`.
std::string file_identity(const std::string& path) {
  struct stat status{};
  const std::size_t name_start = path.rfind('/') + 1;
  const bool exists = stat(path.c_str(), &status) == 0;
  if (path == "-" ||
      (exists ? !S_ISREG(status.st_mode) : stat((path.substr(0, name_start) + ".").c_str(), &status) != 0))
    return "";
  return std::to_string(status.st_dev) + " " + std::to_string(status.st_ino) +
         (exists ? "" : "/" + path.substr(name_start));
}

class PlanLoader {
public:
  PlanLoader(Plan& plan, const Options& options, const Resumption* resumption, const Interrupt& interrupt)
      : plan_(plan), program_(plan.program), options_(options), resumption_(resumption), interrupt_(interrupt) {}

  void load() {
    for (const std::string& text : options_.sets)
      plan_.parameters.set(text, interrupt_);
    read_points();
    if (resumption_)
      resumption_->give_parameters(plan_);
    plan_.parameters.require_all(plan_.swept_parameters());
    files_ = plan_.parameters.tables();
    if (options_.scenarios)
      note_read(files_, *options_.scenarios);
    read_segment();
    if (options_.save && !plan_.segment.draws().empty())
      throw BadInput("--save cannot be used with an input that has rows for draws");
    check_outputs();

    plan_.until = moment("--until", options_.dated_until, options_.until.value_or(infinity));
    if (const Segment& segment = plan_.segment; options_.accept && !options_.until)
      plan_.until = segment.size() == 0 ? 0 : segment.row(segment.size() - 1).time;
    plan_.is_prefix = options_.prefix && plan_.until != infinity;
    plan_.warmup = moment("--warmup", options_.dated_warmup, options_.warmup);
    if (options_.until && plan_.warmup > plan_.until && !plan_.sources->calendar.has_guessed())
      throw BadInput("--warmup ends after the run does, which leaves nothing to measure");
    plan_.seed = options_.seed;
    plan_.first_replication = options_.replication.value_or(1);
    plan_.replications = options_.replication ? 1 : options_.replications;
    plan_.precision = options_.precision;
    if (options_.precision && !options_.has_replications)
      plan_.replications = Precision::default_most_replications;
    plan_.max_steps = options_.max_steps;
    plan_.step_threads = options_.is_experiment() ? 1 : options_.threads.value_or(1);
    plan_.forced_method = options_.forced_method;
    plan_.wants_statistics = options_.is_experiment() || options_.stats || options_.runs || options_.report;
    plan_.gathers_statistics = plan_.wants_statistics || options_.save;
    plan_.save_path = options_.save;
    plan_.save_every = options_.save_every;
    note_shared_options();
    if (resumption_)
      resumption_->give_beginning(plan_, options_);
    if (plan_.sources->calendar.has_guessed()) // all will be read again
      return;
    choose_figures(plan_, options_);
    if (options_.report)
      prepare_report(plan_, options_, command());
    if (resumption_)
      resumption_->match_measuring(plan_);
  }

private:
  Time moment(const std::string& option, const std::optional<std::string>& date, Time otherwise) {
    Calendar& calendar = plan_.sources->calendar;
    try {
      const Time time =
          date ? calendar.read(trim(*date), program_.ticks_per_second, calendar.option(option)) : otherwise;
      if (date && time < 0 && !calendar.has_guessed())
        throw BadInput(cited(*date) + " is before time 0, which is " + calendar.epoch_text());
      return time;
    } catch (const BadInput& error) {
      throw BadInput(option + ": " + error.what());
    }
  }

  void read_points() {
    for (const std::string& text : options_.sweeps)
      add_sweep(plan_, text, interrupt_);
    if (options_.scenarios)
      add_scenarios(plan_, *options_.scenarios, interrupt_);
    if (std::ranges::all_of(plan_.sweeps, &Sweep::is_spelt_out))
      return;
    std::uint64_t points = 1;
    for (const Sweep& sweep : plan_.sweeps)
      check_point_count(points *= sweep.choices.size());
  }

  void read_segment() {
    const std::optional<std::string>& path = options_.accept ? options_.accept : options_.input;
    if (options_.realtime || path)
      note_read(files_, path.value_or("-"));
    if (!path || streams_inputs(options_))
      return;
    LineReader lines = plan_.sources->open(*path, interrupt_);
    using enum Ports;
    plan_.segment = Segment(program_, lines, options_.accept ? InputsAndOutputs : Inputs, *plan_.sources);
  }

  void check_outputs() {
    // A snapshot may take the place of the one that is resumed.
    if (options_.resume && !(options_.save && file_identity(*options_.save) == file_identity(*options_.resume)))
      files_.push_back(*options_.resume);
    for (const auto& path : {options_.save, options_.trace, options_.stats, options_.runs, options_.report}) {
      if (!path)
        continue;
      const std::string identity = file_identity(*path);
      if (!identity.empty() && std::ranges::count(files_, identity, file_identity) != 0)
        throw BadInput("writing " + cited(*path) + " would overwrite another file of this run");
      if (path->ends_with(".devs"))
        throw BadInput("results are not written to " + cited(*path) + ", which is named like a model");
      files_.push_back(*path);
    }
  }

  std::string command() const {
    std::string text;
    for (const std::string& word : options_.command_line)
      text += text.empty() ? shell_word(word.substr(word.rfind('/') + 1)) : " " + shell_word(word);
    return text;
  }

  void note_shared_options() {
    std::string& shared = plan_.shared_options;
    for (const std::string& assignment : options_.sets)
      if (!plan_.is_swept(plan_.parameters.split_assignment("--set", assignment).first)) // or it would undo a scenario
        shared += " --set " + shell_word(assignment);
    if (options_.input)
      shared += " --input " + shell_word(*options_.input);
    if (options_.until)
      append_time(shared += " --until ", plan_.until, program_.ticks_per_second);
    if (const Calendar& calendar = plan_.sources->calendar; calendar.epoch())
      shared += " --epoch " + shell_word(calendar.epoch_text());
    if (options_.date_order)
      shared += options_.date_order == DateOrder::DayFirst ? " --dates dmy" : " --dates mdy";
    for (const std::string& choice : options_.column_choices)
      shared += " --column " + shell_word(choice);
    if (options_.max_steps)
      shared += " --max-steps " + std::to_string(*options_.max_steps);
    shared += " --stats -"; // a watch can fail, and is evaluated only then
  }

  Plan& plan_;
  const ProgramInfo& program_;
  const Options& options_;
  const Resumption* resumption_;
  const Interrupt& interrupt_;
  std::vector<std::string> files_;
};

} // namespace

std::unique_ptr<Plan> load_plan(const ProgramInfo& program, Options& options, const Interrupt& interrupt) {
  if (options.save)
    interrupt.allow_long_ending();
  std::optional<Resumption> resumption;
  if (options.resume)
    resumption.emplace(program, options);
  const auto sources = std::make_shared<Sources>();
  sources->calendar.start(options.epoch, options.date_order);
  for (const std::string& choice : options.column_choices)
    sources->columns.add(choice);
  std::unique_ptr<Plan> plan;
  sources->read_until_sure([&] {
    plan = std::make_unique<Plan>(program, sources);
    PlanLoader(*plan, options, resumption ? &*resumption : nullptr, interrupt).load();
  });
  if (!streams_inputs(options))
    sources->columns.require_all_used();
  plan->epoch = sources->calendar.epoch();
  if (resumption)
    resumption->check_epoch(*plan);
  if (plan->study)
    plan->study->epoch = plan->epoch;
  return plan;
}

} // namespace devs
