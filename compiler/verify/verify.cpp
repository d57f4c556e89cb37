#include "verify/verify.h"

#include "base/bad_input.h"
#include "codegen/codegen.h"
#include "codegen/jit.h"
#include "ir/walk.h"
#include "segment/parameter_values.h"
#include "system/memory_cap.h"
#include "text/format.h"
#include "verify/growth.h"
#include "verify/listing.h"
#include "verify/model_class.h"
#include "verify/replay.h"
#include "verify/response.h"

#include <fmt/core.h>
#include <new>
#include <set>

namespace devsc::verify {
namespace {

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

/// The searches on one network, whose results go into the report as they are decided.
class Verification {
public:
  Verification(Machine& machine, Arguments arguments, const Request& request, Report& report)
      : machine_(machine), arguments_(arguments), request_(request), report_(report) {}

  void run(bool preserves_schedules, const devs::Interrupt& interrupt) {
    decide("class", preserves_schedules ? "SP-DEVS" : "FD-DEVS");
    decide("inputs-per-instant", std::to_string(request_.inputs_per_instant));
    try {
      if (const std::optional<devs::Fault>& fault = machine_.simulation().fault())
        fail_at_start(*fault);
      else
        search(interrupt);
    } catch (const Outgrown& limit) {
      give_up(limit.what() + (".\n" + explain_growth(machine_, limit.remedy)));
    } catch (const Undecided& cause) {
      give_up(cause.what());
    } catch (const std::bad_alloc&) {
      give_up("out of memory");
    }
  }

private:
  std::int64_t ticks_per_second() const { return machine_.simulation().program().ticks_per_second; }

  void decide(std::string_view key, std::string_view value) { report_.results += fmt::format("{}: {}\n", key, value); }

  void give_up(const std::string& cause) {
    if (report_.verdict != Report::Verdict::Violated)
      report_.verdict = Report::Verdict::Undecided;
    report_.explanation += "undecided: " + cause + "\n";
  }

  void refute(Violation::Kind kind, Counterexample counterexample) {
    if (kind == Violation::Kind::Deadlock)
      decide("deadlock", "yes");
    else
      decide(kind == Violation::Kind::ZeroTimeLoop ? "legitimate" : "legal", "no");
    report_.verdict = Report::Verdict::Violated;
    report_.explanation += counterexample.story;
    report_.counterexample = std::move(counterexample.segment);
  }

  void fail_at_start(const devs::Fault& fault) {
    if (fault.kind == devs::Fault::Kind::Limit)
      throw Undecided(fault.rule);
    refute(Violation::Kind::IllegalEnd,
           {.segment = segment_header, .story = devs::describe(fault, ticks_per_second())});
  }

  std::optional<Question> read_question() const {
    if (request_.response.empty())
      return std::nullopt;
    try {
      return std::make_optional<Question>(machine_.simulation(), request_.response[0], request_.response[1]);
    } catch (const devs::BadInput& error) {
      throw devs::BadInput(std::string("--response: ") + error.what());
    }
  }

  void search(const devs::Interrupt& interrupt) {
    const std::optional<Question> question = read_question();
    Budget budget(request_.max_vertices, devs::available_memory(devs::Swap::DoesNotCount).value_or(UINT64_MAX),
                  interrupt);
    System system(machine_, arguments_, question ? &*question : nullptr, request_.inputs_per_instant, budget);
    if (is_safe(system) && question)
      decide("response", response_text(measure_response(system, *question)));
  }

  bool is_safe(System& system) {
    SafetySearch search(system, request_.deadlock);
    const std::optional<Violation> violation = search.run();
    const Graph& graph = search.graph();
    if (violation) {
      refute(violation->kind, replay(system, arguments_, time_path(system, search, *violation), *violation,
                                     graph.place(violation->vertex)));
    } else {
      decide("vertices", std::to_string(graph.vertex_count()));
      decide("edges", std::to_string(graph.edge_count()));
      decide("legal", "yes");
      decide("legitimate", "yes");
      if (request_.deadlock)
        decide("deadlock", "no");
    }
    report_.graph_is_too_large = request_.graph && graph.edge_count() > request_.most_graph_edges;
    if (request_.graph && !report_.graph_is_too_large)
      report_.graph = (request_.graph == GraphForm::Dot ? to_dot : to_json)(list_graph(system, search, violation));
    return !violation;
  }

  std::string response_text(const std::optional<Response>& response) const {
    if (!response || response->most == infinity)
      return response ? "inf" : "none";
    std::string text = "[";
    devs::append_time(text, response->least, ticks_per_second());
    devs::append_time(text += ", ", response->most, ticks_per_second());
    return text + "]";
  }

  Machine& machine_;
  Arguments arguments_;
  const Request& request_;
  Report& report_;
};

} // namespace

Report verify(const ir::Program& program, const source::SourceSet& sources, const Request& request,
              const devs::Interrupt& interrupt) {
  Report report{.verdict = Report::Verdict::Undecided};
  check_surroundings(program, report.diagnostics);
  if (report.diagnostics.has_errors()) {
    check_models(program, ir::reachable_models(program, *program.top), report.diagnostics);
    return report;
  }

  // No check is left out as proved: the verdict rests on the transitions alone.
  const codegen::Jit jit(codegen::compile(program, sources, {.takes_many_steps = false}, codegen::Form::Object));
  devs::Sources tables;
  tables.calendar.settle(); // a search has no epoch
  devs::ParameterValues parameters(jit.program(), tables);
  for (const std::string& assignment : request.sets)
    parameters.set(assignment, interrupt);
  parameters.require_all();
  for (const std::string& warning : parameters.warnings())
    report.explanation += "warning: " + warning + "\n";
  Machine machine(jit.program(), parameters.arguments());
  const std::vector<ir::ModelId> models = models_in_use(program, machine.simulation());
  check_models(program, models, report.diagnostics);
  if (report.diagnostics.has_errors())
    return report;

  report.verdict = Report::Verdict::Holds;
  Verification(machine, parameters.arguments(), request, report).run(preserve_schedules(program, models), interrupt);
  return report;
}

} // namespace devsc::verify
