#include "main/load_plan.h"

#include "base/bad_input.h"
#include "base/unicode.h"
#include "main/figure_options.h"
#include "main/report_options.h"
#include "segment/value_reader.h"
#include "text/format.h"

#include <algorithm>
#include <cctype>
#include <sys/stat.h>

namespace devs {
namespace {

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c >= 0x80 || std::string_view("_-+=.,/:@").find(c) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, is_plain))
    return std::string(text);
  std::string word = "'";
  for (const char c : text)
    word += c == '\'' ? std::string_view("'\\''") : std::string_view(&c, 1);
  return word + "'";
}

/// A file's name may hold any bytes, but the tables are UTF-8.
std::string table_label(std::string_view path) {
  std::string text, label;
  for (const char32_t character : to_code_points(path))
    append_utf8(text, character);
  append_quoted(label, text);
  return label;
}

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
  PlanLoader(Plan& plan, const Options& options, const Interrupt& interrupt)
      : plan_(plan), program_(plan.program), options_(options), interrupt_(interrupt) {}

  void load() {
    for (const std::string& text : options_.sets)
      plan_.parameters.set(text, interrupt_);
    for (const std::string& text : options_.sweeps)
      sweep(text);
    plan_.parameters.require_all(swept_);
    files_ = plan_.parameters.tables();
    read_segment();
    check_outputs();

    plan_.until = options_.until.value_or(infinity);
    if (const Segment& segment = plan_.segment; options_.accept && !options_.until)
      plan_.until = segment.size() == 0 ? 0 : segment.row(segment.size() - 1).time;
    plan_.is_prefix = options_.prefix && plan_.until != infinity;
    plan_.warmup = options_.warmup;
    plan_.seed = options_.seed;
    plan_.first_replication = options_.replication.value_or(1);
    plan_.replications = options_.replication ? 1 : options_.replications;
    plan_.max_steps = options_.max_steps;
    plan_.step_threads = options_.is_experiment() ? 1 : options_.threads.value_or(1);
    plan_.forced_path = options_.forced_path;
    plan_.wants_statistics = options_.is_experiment() || options_.stats || options_.runs || options_.report;
    note_shared_options();
    choose_figures(plan_, options_);
    if (options_.report)
      prepare_report(plan_, options_, command());
  }

private:
  void sweep(const std::string& assignment) {
    const auto [index, texts] = plan_.parameters.split_assignment("--sweep", assignment);
    const ParameterInfo& parameter = program_.parameters[index];
    if (plan_.parameters.arguments()[index] || std::ranges::count(swept_, index) != 0)
      throw BadInput("--sweep: " + cited(parameter.name) + " is already given by --set or another --sweep");
    swept_.push_back(index);
    Sweep sweep{.parameter = index};
    for (const std::string_view text : split_values(texts)) {
      Sweep::Choice choice{.value = plan_.parameters.read("--sweep", parameter, text, interrupt_),
                           .option = "--set " + shell_word(parameter.name + ("=" + std::string(text)))};
      if (names_table(parameter, text))
        choice.label = table_label(text);
      else
        append_value(choice.label, *parameter.type, choice.value, program_.ticks_per_second);
      sweep.choices.push_back(std::move(choice));
    }
    plan_.sweeps.push_back(std::move(sweep));
  }

  void read_segment() {
    const std::optional<std::string>& path = options_.accept ? options_.accept : options_.input;
    if (options_.realtime || path)
      note_read(files_, path.value_or("-"));
    if (!path || streams_inputs(options_))
      return;
    LineReader lines(*path, &interrupt_);
    using enum Ports;
    plan_.segment = Segment(program_, lines, options_.accept ? InputsAndOutputs : Inputs);
  }

  void check_outputs() {
    for (const auto& path : {options_.trace, options_.stats, options_.runs, options_.report}) {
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
      shared += " --set " + shell_word(assignment);
    if (options_.input)
      shared += " --input " + shell_word(*options_.input);
    if (options_.until)
      append_time(shared += " --until ", *options_.until, program_.ticks_per_second);
    if (options_.max_steps)
      shared += " --max-steps " + std::to_string(*options_.max_steps);
    shared += " --stats -"; // a watch can fail, and is evaluated only then
  }

  Plan& plan_;
  const ProgramInfo& program_;
  const Options& options_;
  const Interrupt& interrupt_;
  std::vector<std::uint32_t> swept_;
  std::vector<std::string> files_;
};

} // namespace

std::unique_ptr<Plan> load_plan(const ProgramInfo& program, const Options& options, const Interrupt& interrupt) {
  auto plan = std::make_unique<Plan>(program);
  PlanLoader(*plan, options, interrupt).load();
  return plan;
}

} // namespace devs
