#include "verify/verify.h"

#include "base/bad_input.h"
#include "codegen/codegen.h"
#include "codegen/jit.h"
#include "ir/walk.h"
#include "segment/parameter_values.h"
#include "segment/scalar_reader.h"
#include "system/memory_cap.h"
#include "verify/growth.h"
#include "verify/model_class.h"
#include "verify/verification.h"

#include <new>
#include <set>

namespace devsc::verify {
namespace {

/// No check is left out as proved or trusted: the verdict rests on the transitions alone.
std::string compile(const ir::Program& program, const source::SourceSet& sources, int optimization) {
  return codegen::compile(program, sources,
                          {.optimization = optimization, .takes_many_steps = false, .trusts_scheduler = false},
                          codegen::Form::Object);
}

/// Leaves out the atomic models that these parameters give no component. The compiled program numbers its models as
/// `ir::reachable_models` does.
std::vector<ir::ModelId> models_in_use(const ir::Program& program, const devs::Simulation& simulation) {
  std::vector<ir::ModelId> models = ir::reachable_models(program, *program.top);
  if (simulation.fault())
    return models;
  std::set<ir::ModelId> used;
  for (std::uint32_t id = 0; id < simulation.component_count(); ++id)
    used.insert(models[simulation.component(id).model]);
  std::erase_if(models, [&](ir::ModelId model) { return program.models[model].atomic() && !used.contains(model); });
  return models;
}

/// The outputs of which `--response` names a value.
std::vector<std::uint32_t> heard_outputs(const ir::Program& program, const Request& request) {
  std::vector<std::uint32_t> heard;
  const std::vector<ir::Port>& outputs = program.models[*program.top].outputs;
  for (const std::string_view event : request.response)
    for (std::uint32_t port = 0; port < outputs.size() && event.find('=') != std::string_view::npos; ++port)
      if (devs::trim(event.substr(0, event.find_first_of("[="))) == outputs[port].name)
        heard.push_back(port);
  return heard;
}

std::optional<Time> read_limit(const ir::Program& program, const Request& request) {
  if (!request.within)
    return std::nullopt;
  try {
    const Time limit = devs::read_time(devs::trim(*request.within), program.ticks_per_second);
    if (limit < 0 || limit == infinity)
      throw devs::BadInput("the time must be finite and not negative");
    return limit;
  } catch (const devs::BadInput& error) {
    throw devs::BadInput(std::string("--within: ") + error.what());
  }
}

void give_up(Report& report, const std::string& cause) {
  if (report.verdict != Report::Verdict::Violated)
    report.verdict = Report::Verdict::Undecided;
  report.explanation += "undecided: " + cause + "\n";
}

/// Throws Imprecise.
Report verify_at(const Subject& subject, const Precision& precision, const Request& request, Budget& budget) {
  Report report;
  const Blame blame(subject.program, request.is_in_library, report.diagnostics);
  Verification verification(subject, precision, request, budget, report);
  try {
    verification.start();
    const std::vector<ir::ModelId> models = models_in_use(subject.program, verification.machine().simulation());
    check_models(subject.program, models, blame);
    if (!report.diagnostics.has_errors())
      verification.run(class_of(subject.program, models));
  } catch (const Refusal& refusal) {
    blame.report(refusal);
    report.results.clear();
  } catch (const Outgrown& limit) {
    give_up(report, limit.what() + (".\n" + explain_growth(verification.machine(), limit.remedy)));
  } catch (const Undecided& cause) {
    give_up(report, cause.what());
  } catch (const std::bad_alloc&) {
    give_up(report, "out of memory");
  }
  if (report.diagnostics.has_errors())
    report.verdict = Report::Verdict::Undecided;
  return report;
}

} // namespace

Report verify(const ir::Program& program, const source::SourceSet& sources, const Request& request,
              const devs::Interrupt& interrupt) {
  const std::optional<Time> within = read_limit(program, request);
  Report report{.verdict = Report::Verdict::Undecided};
  const Blame blame(program, request.is_in_library, report.diagnostics);
  check_surroundings(program, blame, report.diagnostics);
  if (report.diagnostics.has_errors()) {
    check_models(program, ir::reachable_models(program, *program.top), blame);
    return report;
  }

  const std::vector<std::uint32_t> heard = heard_outputs(program, request);
  const Abstraction abstraction(program, heard, request.is_in_library);
  for (const std::uint32_t port : heard)
    if (abstraction.flows().any(abstraction.flows().output(*program.top, port), Mark::Symbolic))
      throw devs::BadInput("--response: the values of `" + program.models[*program.top].outputs[port].name +
                           "` may hold a time from the clock or a draw, so name the port alone");
  const codegen::Jit jit(compile(abstraction.program(), sources, 2));
  std::optional<codegen::Jit> simulator;
  const auto simulated = [&]() -> const devs::ProgramInfo& {
    if (!abstraction.is_exact() && !simulator)
      simulator.emplace(compile(program, sources, 0)); // it takes only a few steps
    return simulator ? simulator->program() : jit.program();
  };
  devs::Sources tables;
  tables.calendar.settle(); // a search has no epoch
  devs::ParameterValues parameters(jit.program(), tables);
  for (const std::string& assignment : request.sets)
    parameters.set(assignment, interrupt);
  parameters.require_all();

  const Subject subject{program, abstraction, jit.program(), simulated, parameters.arguments(), within};
  Budget budget(request.max_vertices, devs::available_memory(devs::Swap::DoesNotCount).value_or(UINT64_MAX), interrupt);
  for (Precision precision;;) {
    try {
      report = verify_at(subject, precision, request, budget);
      break;
    } catch (const Imprecise& imprecise) {
      precision = imprecise.wanted;
    }
  }
  for (const std::string& warning : std::views::reverse(parameters.warnings()))
    report.explanation.insert(0, "warning: " + warning + "\n");
  return report;
}

} // namespace devsc::verify
