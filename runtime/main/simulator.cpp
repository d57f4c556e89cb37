#include "main/simulator.h"

#include "accept/verdict.h"
#include "base/bad_input.h"
#include "experiment/realtime.h"
#include "main/help.h"
#include "main/load_plan.h"
#include "system/memory_cap.h"
#include "trace/tracer.h"

#include <algorithm>
#include <csignal>
#include <fcntl.h>

namespace devs {
namespace {

enum ExitStatus : std::uint8_t { Success, Rejected, BadUsage, Illegal, Undecided, Interrupted = 128 + SIGINT };

void write_result(const std::string& text) {
  OutputFile output("-");
  output.buffer() = text;
  output.close();
}

ExitStatus judge_segment(const Plan& plan, const Options& options, Host host) {
  const Verdict verdict = plan.program.models[0].is_classic ? judge_in_order(plan, host) : judge_as_bags(plan, host);
  if (verdict.kind == Verdict::Kind::Accepted || verdict.kind == Verdict::Kind::Rejected)
    write_result(verdict.kind == Verdict::Kind::Accepted ? "accepted\n" : "rejected\n");
  host.console.say(verdict.reason + (options.summary ? summary_of(verdict.totals, options.counts_methods) : ""));
  constexpr std::array statuses{Success, Rejected, Undecided, Illegal}; // by kind
  return statuses[static_cast<std::size_t>(verdict.kind)];
}

Run::Status advance_with_inputs(Run& run, const Plan& plan, const Options& options, Host host, OutputFile* output) {
  if (options.realtime)
    return advance_in_real_time(run, plan, host, *options.realtime, output);
  const auto flush = [output] {
    if (output)
      output->flush();
    return true;
  };
  if (streams_inputs(options)) {
    LineReader lines("-", &host.interrupt);
    lines.before_waiting(flush);
    StreamedInputs inputs(run.simulation(), lines, *plan.sources, plan.resumed_time().value_or(-1));
    return run.advance(plan.until, &inputs, flush);
  }
  if (!output || !output->is_terminal())
    host.console.show_progress();
  SegmentInputs inputs(plan.segment);
  return run.advance(plan.until, plan.segment.size() == 0 ? nullptr : &inputs, flush);
}

RunResult run_once(const Plan& plan, const Options& options, Host host, Saver* saver) {
  std::vector<Listener*> listeners;
  std::optional<Tracer> tracer;
  if (options.trace)
    listeners.push_back(&tracer.emplace(plan.program, *options.trace,
                                        trace_format_of(*options.trace, options.strict_vcd), options.trace_only));
  std::optional<OutputFile> output;
  std::optional<SegmentWriter> writer;
  if (segment_format(options))
    listeners.push_back(&writer.emplace(output.emplace("-"), options.format));

  Run run(plan, 0, host, listeners);
  const bool has_started = run.start();
  if (writer)
    writer->write_header();
  if (saver) {
    saver->flush_first(output ? &*output : nullptr);
    run.save_with(*saver);
  }
  const Run::Status status =
      has_started ? advance_with_inputs(run, plan, options, host, output ? &*output : nullptr) : Run::Status::Faulted;
  if (saver && status != Run::Status::Faulted)
    run.save();
  RunResult result = run.finish(status);
  if (output) {
    output->drop_open_line();
    output->close();
  }
  if (tracer)
    for (const std::string& warning : tracer->finish(run.simulation(), result.end))
      host.console.warn(warning);
  return result;
}

/// Says nothing if no split was asked for, or the program has no delay.
Splitter::Outcome try_to_split(const Plan& plan, const Options& options, Host host, const Venue& venue, Saver* saver) {
  if (!plan.program.splitter || (plan.step_threads == 1 && !venue.summon_ranks))
    return {};
  const char* obstacle = plan.forced_method        ? "--step-method"
                         : options.realtime        ? "--realtime"
                         : options.trace           ? "--trace, whose one writer sets the pace"
                         : streams_inputs(options) ? "--input from standard input"
                         : venue.summon_ranks && reads_standard_input(options) ? "only rank 0 has standard input"
                                                                               : nullptr;
  if (obstacle)
    return {.summary = Splitter::summary_of_unsplit(obstacle)};
  std::optional<OutputFile> output;
  if (segment_format(options))
    output.emplace("-");
  if (!output || !output->is_terminal())
    host.console.show_progress();
  if (saver)
    saver->flush_first(output ? &*output : nullptr);
  Ranks alone;
  Splitter::Outcome outcome = plan.program.splitter()->run({.plan = plan,
                                                            .host = host,
                                                            .threads = plan.step_threads,
                                                            .ranks = venue.summon_ranks ? venue.summon_ranks() : alone,
                                                            .format = segment_format(options),
                                                            .output = output ? &*output : nullptr,
                                                            .saver = saver});
  if (output && outcome.result)
    output->close();
  return outcome;
}

Report::Files report_files(const Options& options, const Venue& venue) {
  Report::Files files{.runs = options.runs, .page = options.report, .may_align = venue.trusts_terminal};
  if (options.stats)
    files.pooled.push_back(*options.stats);
  const bool is_kept_elsewhere = options.quiet && (options.stats || options.runs || options.report);
  if (options.is_experiment() && options.stats != "-" && options.runs != "-" && !is_kept_elsewhere)
    files.pooled.emplace_back("-");
  return files;
}

ExitStatus simulate(const Plan& plan, const Options& options, Host host, const Venue& venue) {
  const std::unique_ptr<Saver> saver = plan.save_path ? std::make_unique<Saver>(plan, host.console) : nullptr;
  Ledger ledger(plan, saver.get());
  Report report(plan, report_files(options, venue), host.console);
  Splitter::Outcome split;
  if (plan.is_experiment()) {
    host.console.show_progress();
    Dispatcher dispatcher(plan, report, ledger, host);
    venue.work(dispatcher, options);
    ledger.save();
  } else {
    split = try_to_split(plan, options, host, venue, saver.get());
    if (split.result)
      report.add(0, *split.result);
    else
      report.add(0, run_once(plan, options, host, saver.get()));
  }
  report.finish();
  if (options.summary)
    host.console.say(summary_of(report.totals(), options.counts_methods, !split.result) + split.summary);
  if (saver && saver->has_failed())
    return BadUsage;
  if (!report.is_complete())
    return Interrupted;
  return report.has_faults() ? Illegal : Success;
}

/// Turns what `work` throws into a message and an exit status.
int guarded(Console& console, const std::function<int()>& work) {
  try {
    return work();
  } catch (const Interrupt::Raised&) {
    console.warn("interrupted");
    return Interrupted;
  } catch (const std::bad_alloc&) {
    console.say("error: out of memory\n");
    return Illegal;
  } catch (const std::runtime_error& error) {
    console.say(std::string("error: ") + error.what() + "\n");
    return BadUsage;
  }
}

/// A file must not get the number of a standard stream that was closed. Each placeholder fails as the stream would.
void hold_standard_descriptors() {
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(number, F_GETFD) < 0)
      open("/dev/null", number == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

} // namespace

std::optional<Format> segment_format(const Options& options) {
  return options.quiet || options.stats == "-" || options.runs == "-" ? std::nullopt : std::optional(options.format);
}

bool reads_standard_input(const Options& options) {
  const auto reads_it = [](const std::string& text) { return text.find("=@-") != std::string::npos; };
  return options.input == "-" || options.scenarios == "-" || std::ranges::any_of(options.sets, reads_it);
}

int run_simulator(const ProgramInfo& program, std::span<const char* const> arguments, Host host, const Venue& venue) {
  return guarded(host.console, [&] {
    Options options = parse_options(arguments.subspan(1), program.ticks_per_second);
    options.command_line.assign(arguments.begin(), arguments.end());
    if (options.help) {
      const std::string_view command = arguments[0];
      write_result(help_text(program, command.substr(command.rfind('/') + 1)));
      return Success;
    }
    const std::shared_ptr<Plan> plan = load_plan(program, options, host.interrupt);
    if (plan->epoch && !options.epoch)
      host.console.say("note: time 0 is " + plan->sources->calendar.epoch_text() +
                       ", the midnight before the earliest date; --epoch chooses another\n");
    for (const std::string& warning : plan->parameters.warnings())
      host.console.warn(warning);
    return options.accept ? judge_segment(*plan, options, host) : simulate(*plan, options, host, venue);
  });
}

int run_as_process(const std::function<int(Host)>& work) {
  hold_standard_descriptors();
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  cap_memory();
  Console console;
  return guarded(console, [&] {
    return run_interruptibly([&](const Interrupt& interrupt) { return work({console, interrupt}); });
  });
}

} // namespace devs
