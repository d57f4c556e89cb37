#include "main/options.h"

#include "base/bad_input.h"
#include "base/suggest.h"
#include "segment/scalar_reader.h"
#include "trace/trace_writer.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace devs {
namespace {

using Text = const std::string&;

std::uint64_t read_count(Text text, std::int64_t least, std::int64_t most = INT64_MAX) {
  const std::int64_t count = read_int(trim(text));
  if (count < least || count > most)
    throw BadInput(cited(text) + " must be at " +
                   (count < least ? "least " + std::to_string(least) : "most " + std::to_string(most)));
  return count;
}

std::uint64_t read_seed(Text text) {
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || end != text.data() + text.size())
    throw BadInput(cited(text) + " is not a whole number from 0 to " + std::to_string(UINT64_MAX));
  return seed;
}

Time read_moment(Text text, std::int64_t ticks_per_second) {
  const Time time = read_time(trim(text), ticks_per_second);
  if (time < 0)
    throw BadInput(cited(text) + " is before the start, at 0");
  return time;
}

Time read_length(Text text, std::int64_t ticks_per_second) {
  const Time length = read_time(trim(text), ticks_per_second);
  if (length <= 0 || length == infinity)
    throw BadInput(cited(text) + " must be finite and more than 0");
  return length;
}

template <Time Options::* Length>
void store_length(Options& options, Text text, std::int64_t ticks_per_second) {
  options.*Length = read_length(text, ticks_per_second);
}

/// Keeps the text if it is a date.
bool keep_date(std::optional<std::string>& date, Text text) {
  date = looks_dated(trim(text)) ? std::optional(text) : std::nullopt;
  return date.has_value();
}

DateOrder read_date_order(Text text) {
  if (text != "dmy" && text != "mdy")
    throw BadInput(cited(text) + " is not dmy or mdy");
  return text == "dmy" ? DateOrder::DayFirst : DateOrder::MonthFirst;
}

Format read_format(Text text) {
  if (text != "csv" && text != "jsonl")
    throw BadInput(cited(text) + " is not csv or jsonl");
  return text == "csv" ? Format::Csv : Format::JsonLines;
}

/// None for `auto`.
std::optional<StepMethod> read_method(Text text) {
  for (const auto& [name, method] : {std::pair{"general", StepMethod::General},
                                     {"direct", StepMethod::Direct},
                                     {"prefetched", StepMethod::Prefetched},
                                     {"threaded", StepMethod::Threaded}})
    if (text == name)
      return method;
  if (text != "auto")
    throw BadInput(cited(text) + " is not auto, general, direct, prefetched or threaded");
  return std::nullopt;
}

double read_factor(Text text) {
  const double factor = text.empty() ? 1 : read_real(text);
  if (!(factor >= 1e-15 && factor <= 1e15))
    throw BadInput(cited(text) + " is not a factor from 1e-15 to 1e15");
  return factor;
}

template <std::optional<std::string> Options::* File>
void store_file(Options& options, Text path, std::int64_t /*ticks_per_second*/) {
  if (options.*File && options.*File != path)
    throw BadInput("it takes one file, but is given twice");
  options.*File = path;
}

template <std::vector<std::string> Options::* List>
void store_another(Options& options, Text text, std::int64_t /*ticks_per_second*/) {
  (options.*List).push_back(text);
}

template <bool Options::* Flag>
void store_flag(Options& options, Text /*text*/, std::int64_t /*ticks_per_second*/) {
  options.*Flag = true;
}

constexpr std::int64_t most_threads = 4096;

constexpr auto known_options = std::to_array<OptionInfo>({
    {"--until", "T", "run every step at a time up to T (default: until nothing is left to do)",
     [](Options& o, Text text, std::int64_t ticks) {
       o.until = keep_date(o.dated_until, text) ? infinity - 1 : read_moment(text, ticks);
     }},
    {"--set", "NAME=VALUE", "set a parameter; NAME=@table.csv fills a list from a table",
     store_another<&Options::sets>},
    {"--input", "FILE", "the input segment, as rows of time,port,value; - is standard input",
     store_file<&Options::input>},
    {"--epoch", "DATE", "the date of time 0 (default: the midnight before the earliest date in the files)",
     [](Options& o, Text text, std::int64_t) { o.epoch = text; }},
    {"--dates", "dmy|mdy", "whether 2/3/2026 has the day or the month first",
     [](Options& o, Text text, std::int64_t) { o.date_order = read_date_order(text); }},
    {"--column", "FIELD=HEADER", "read a field from a column of another name; HEADER:UNIT gives its numbers a unit",
     store_another<&Options::column_choices>},
    {"--accept", "FILE", "decide whether a segment of inputs and outputs is a behaviour of the model",
     store_file<&Options::accept>},
    {"--prefix", "", "with --accept, let the last instant be unfinished", store_flag<&Options::prefix>},
    {"--format", "csv|jsonl", "the form of the output segment (default: csv)",
     [](Options& o, Text text, std::int64_t) { o.format = read_format(text); }},
    {"--quiet", "", "write no output segment", store_flag<&Options::quiet>},
    {"--trace", "FILE", "write every transition, state and message, as .csv, .jsonl, .vcd or .html",
     store_file<&Options::trace>},
    {"--trace-only", "GLOB", "trace only the components whose paths match", store_another<&Options::trace_only>},
    {"--strict-vcd", "", "keep a .vcd trace to IEEE 1364, for readers other than GTKWave",
     store_flag<&Options::strict_vcd>},
    {"--stats", "FILE", "write the results of `watch` and `tally`; - is standard output", store_file<&Options::stats>},
    {"--warmup", "T", "leave what happens before T out of the statistics",
     [](Options& o, Text text, std::int64_t ticks) {
       o.warmup = keep_date(o.dated_warmup, text) ? 0 : read_moment(text, ticks);
     }},
    {"--stats-only", "GLOB", "keep only the statistics whose path.name matches", store_another<&Options::stats_only>},
    {"--columns", "A,B,C", "the columns of the statistics, such as mean,ci95,pooled,sum,rate,p95,batch_ci95",
     [](Options& o, Text text, std::int64_t) { o.figure_columns = read_columns(text); }},
    {"--unit", "UNIT", "give the times and rates of the statistics in ns, us, ms, s, min, h or d",
     [](Options& o, Text text, std::int64_t) { o.unit = read_unit_of_figures(text); }},
    {"--every", "T", "give the statistics of each stretch of T", store_length<&Options::every>},
    {"--cycle", "T", "fold the stretches of --every over a period of T", store_length<&Options::cycle>},
    {"--compare", "", "give each point's difference from the first, paired by replication",
     store_flag<&Options::compare>},
    {"--report", "FILE.html", "write the statistics as a page of plots and tables", store_file<&Options::report>},
    {"--seed", "N", "fix the random streams (default: 1)",
     [](Options& o, Text text, std::int64_t) {
       o.seed = read_seed(text);
       o.has_seed = true;
     }},
    {"--replications", "N", "run replications 1 to N, and write their statistics",
     [](Options& o, Text text, std::int64_t) {
       o.replications = read_count(text, 1);
       o.has_replications = true;
     }},
    {"--precision", "2%|0.5", "add replications until each interval is within this share of its mean, or this amount",
     [](Options& o, Text text, std::int64_t) { o.precision = read_precision(text); }},
    {"--replication", "K", "run only replication K",
     [](Options& o, Text text, std::int64_t) { o.replication = read_count(text, 1); }},
    {"--sweep", "NAME=A,B,C", "run with each of these values, or of a range 1..8; several sweeps cross",
     store_another<&Options::sweeps>},
    {"--scenarios", "FILE", "run with each row of a table whose columns are parameters",
     store_file<&Options::scenarios>},
    {"--runs", "FILE", "write the statistics of each replication", store_file<&Options::runs>},
    {"--save", "FILE", "write a snapshot when the run ends, also on Ctrl-C or SIGTERM", store_file<&Options::save>},
    {"--save-every", "T", "with --save, also write one after each T of the wall clock",
     [](Options& o, Text text, std::int64_t) {
       o.save_every = std::chrono::nanoseconds(read_length(text, std::nano::den));
     }},
    {"--resume", "FILE", "go on from a snapshot; with --seed or --replications, into new futures",
     store_file<&Options::resume>},
    {"--threads", "N", "threads for an experiment (default: all cores) or for one run (default: 1)",
     [](Options& o, Text text, std::int64_t) { o.threads = read_count(text, 1, most_threads); }},
    {"--realtime", "[=FACTOR]", "run FACTOR times as fast as the clock, with port,value lines from standard input",
     [](Options& o, Text text, std::int64_t) { o.realtime = read_factor(text); }},
    {"--max-steps", "N", "steps allowed in one instant (default: 1000000, and 100 for each atomic component)",
     [](Options& o, Text text, std::int64_t) { o.max_steps = read_count(text, 1); }},
    {"--summary", "", "write counts and timings to standard error", store_flag<&Options::summary>},
    {"--step-method", "METHOD", "for testing devsc: force a way of taking steps, and count each in the summary",
     [](Options& o, Text text, std::int64_t) {
       o.forced_method = read_method(text);
       o.counts_methods = true;
     }},
    {"--help", "", "show this", store_flag<&Options::help>},
});

const OptionInfo& option_named(std::string_view name, std::string_view argument) {
  const auto* option = std::ranges::find(known_options, name == "-h" ? "--help" : name, &OptionInfo::name);
  if (option != known_options.end())
    return *option;
  if (!name.starts_with('-'))
    throw BadInput("unexpected argument " + cited(argument) +
                   (name == argument ? "; --help lists the options" : "; to set a parameter, put --set before it"));
  const auto near = closest_name(name.substr(0, 100), names_of(known_options));
  throw BadInput("unknown option " + cited(name) + (near ? "; did you mean `" + *near + "`?" : "; --help lists them"));
}

void refuse_both(bool has_first, std::string_view first, bool has_second, std::string_view second) {
  if (has_first && has_second)
    throw BadInput(std::string(first) + " cannot be used with " + std::string(second));
}

} // namespace

void check_combination(const Options& options) {
  const std::string_view many = "a sweep or several replications; choose one run with --set and --replication";
  const bool accepts = options.accept.has_value(), is_live = options.realtime.has_value();
  refuse_both(accepts, "--accept", options.input.has_value(), "--input: its file holds the inputs too");
  refuse_both(accepts, "--accept", options.trace || options.stats || options.runs || is_live,
              "--trace, --stats, --runs or --realtime");
  refuse_both(accepts, "--accept", options.is_experiment(), many);
  refuse_both(options.trace.has_value(), "--trace", options.is_experiment(), many);
  refuse_both(is_live, "--realtime", options.is_experiment(), many);
  refuse_both(is_live, "--realtime", options.input == "-", "--input -: both would read standard input");
  refuse_both(options.stats == "-", "--stats -", options.runs == "-", "--runs -: both would write standard output");
  refuse_both(options.precision.has_value(), "--precision", options.replication.has_value(), "--replication");
  if (options.precision && options.has_replications && options.replications < Precision::least_replications)
    throw BadInput("--precision takes at least " + std::to_string(Precision::least_replications) +
                   " replications, but --replications allows fewer");
  refuse_both(accepts, "--accept", options.report.has_value(), "--report");
  if (options.report && !options.report->ends_with(".html"))
    throw BadInput("--report: " + cited(*options.report) + " must end in .html");
  if (options.prefix && !accepts)
    throw BadInput("--prefix needs --accept FILE");
  if (options.trace || options.strict_vcd)
    trace_format_of(options.trace.value_or(""), options.strict_vcd);
  else if (!options.trace_only.empty())
    throw BadInput("--trace-only needs --trace FILE");
  if (options.warmup > options.until.value_or(infinity - 1))
    throw BadInput("--warmup ends after the run does, which leaves nothing to measure");
  refuse_both(accepts, "--accept", options.save || options.resume, "--save or --resume");
  if (options.save_every && !options.save)
    throw BadInput("--save-every needs --save FILE");
  if (options.save == "-" || options.resume == "-")
    throw BadInput("a snapshot is a file, so --save and --resume cannot take `-`");
}

std::span<const OptionInfo> option_table() { return known_options; }

Options parse_options(std::span<const char* const> arguments, std::int64_t ticks_per_second) {
  Options options;
  for (std::size_t i = 0; i < arguments.size() && !options.help; ++i) {
    const std::string_view argument = arguments[i];
    const std::size_t equals = argument.find('=');
    const OptionInfo& option = option_named(argument.substr(0, equals), argument);
    const std::string name(option.name);
    const bool needs_value = !option.value.empty() && !option.value.starts_with('[');
    std::string value;
    if (equals != std::string_view::npos)
      value = argument.substr(equals + 1);
    else if (needs_value && i + 1 < arguments.size() && !std::string_view(arguments[i + 1]).starts_with("--"))
      value = arguments[++i];
    if (needs_value && value.empty())
      throw BadInput(name + " needs a value: " + name + " " + std::string(option.value));
    if (option.value.empty() && equals != std::string_view::npos)
      throw BadInput(name + " takes no value");
    try {
      option.store(options, value, ticks_per_second);
    } catch (const BadInput& error) {
      throw BadInput(name + ": " + error.what());
    }
  }
  if (!options.help)
    check_combination(options);
  return options;
}

} // namespace devs
