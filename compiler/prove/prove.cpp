#include "prove/prove.h"

#include "explore/trials.h"
#include "ir/walk.h"
#include "prove/bounded_search.h"
#include "prove/induction.h"
#include "tasks/tasks.h"

#include <algorithm>
#include <span>
#include <utility>

namespace devsc::prove {
namespace {

// In the solver's resource units. Proofs come first and are limited by model alone, so that adding a model to a program
// takes none from the others; searches for witnesses share one budget.
constexpr std::int64_t proof_effort_per_model = 400'000;
constexpr std::int64_t search_effort_per_model = 60'000;
constexpr std::int64_t search_effort_per_program = 1'500'000;
/// Starting a solver costs as much as several proofs. Which models share one must not depend on the machine, since what
/// a solver has done before can sway the effort that it needs.
constexpr std::size_t models_per_solver = 32;

std::set<Site> unexplained_sites(std::span<const Finding> findings) {
  std::set<Site> sites;
  for (const Finding& finding : findings)
    if (finding.verdict == Verdict::Open && !finding.witness)
      sites.insert(finding.obligation.site);
  return sites;
}

void attach(std::span<Finding> findings, std::span<const explore::Witness> witnesses, Verdict verdict) {
  for (const explore::Witness& witness : witnesses) {
    for (Finding& finding : findings) {
      if (finding.verdict == Verdict::Open && !finding.witness && finding.obligation.site == site_of(witness.fault)) {
        finding.verdict = verdict;
        finding.witness = witness;
      }
    }
  }
}

/// The functions that are called by anything but the sections of `judged` models.
std::vector<ir::FunctionId> called_from_elsewhere(const ir::Program& program, const std::set<ir::ModelId>& judged) {
  std::vector<ir::FunctionId> roots;
  for (std::uint32_t i = 0; i < program.models.size(); ++i) {
    const ir::Model& model = program.models[ir::ModelId{i}];
    if (!judged.contains(ir::ModelId{i}))
      std::ranges::copy(ir::sections(model), std::back_inserter(roots));
    for (const ir::Parameter& parameter : model.parameters)
      if (parameter.default_value)
        roots.push_back(*parameter.default_value);
  }
  for (std::uint32_t i = 0; i < program.types.size(); ++i)
    for (const ir::Field& field : program.types[ir::TypeId{i}].fields)
      if (field.start)
        roots.push_back(*field.start);
  return ir::reachable_functions(program, roots);
}

/// A function may serve several models and coupled bodies, and its check may go only if none of them needs it.
std::set<ir::ExprId> needless_checks(const ir::Program& program, const std::vector<Finding>& findings) {
  std::set<ir::ExprId> needless;
  std::set<ir::ExprId> needed;
  std::set<ir::ModelId> judged;
  for (const Finding& finding : findings) {
    judged.insert(finding.model);
    if (finding.obligation.duty == Duty::Range || finding.obligation.duty == Duty::Divisor)
      (finding.verdict == Verdict::Proved ? needless : needed).insert(std::get<ir::ExprId>(finding.obligation.site));
  }
  for (const ir::FunctionId function : called_from_elsewhere(program, judged))
    ir::walk(program, program.functions[function].body, {[&](ir::ExprId id, const ir::Expr&) { needless.erase(id); }});
  std::erase_if(needless, [&](ir::ExprId id) { return needed.contains(id); });
  return needless;
}

struct Judgement {
  std::vector<Finding> findings;
  std::set<ir::FunctionId> needless;
  bool was_run_alone = false;
};

Judgement judge(const ir::Program& program, ir::ModelId id, Solver& solver) {
  const std::vector<Obligation> obligations = obligations_of(program, program.models[id]);
  if (obligations.empty())
    return {};
  Proofs proofs = prove_by_induction(program, program.models[id], obligations, solver, proof_effort_per_model);
  std::vector<Finding> findings;
  findings.reserve(obligations.size());
  for (const Obligation& obligation : obligations)
    findings.push_back({id, obligation, proofs.proved.contains(obligation.site) ? Verdict::Proved : Verdict::Open});
  return {std::move(findings), std::move(proofs.needless)};
}

class WitnessHunt {
public:
  WitnessHunt(const ir::Program& program, explore::Explorer& explorer, Solver& solver)
      : program_(program), explorer_(explorer), solver_(solver) {}

  void look_in_use(Judgement& judgement) {
    if (explorer_.has_coupled_top())
      look_in_network(judgement);
    else
      look_alone(judgement);
    for (Finding& finding : judgement.findings)
      finding.fails_in_use = finding.witness && (finding.witness->run.place || !explorer_.has_coupled_top());
  }

  /// Running a model on samples is cheap and exact. The solver then looks for what needs particular values.
  void look_alone(Judgement& judgement) {
    const std::span<Finding> findings = judgement.findings;
    if (std::exchange(judgement.was_run_alone, true) || unexplained_sites(findings).empty())
      return;
    const auto& [sets, found] = explorer_.alone(findings.front().model);
    attach(findings, found.witnesses, Verdict::Witnessed);
    search(findings, sets.empty() ? nullptr : &sets.front(), Verdict::Witnessed);
  }

  void explain_open(std::span<Finding> findings) {
    if (!findings.empty() && !program_.models[findings.front().model].parameters.empty())
      search(findings, nullptr, Verdict::Open);
  }

private:
  /// Longer runs are made for the sake of what fails in a model alone. Random input seldom has the particular values
  /// that a fault may need, so where the top's inputs reach a model, the network is also sent those with which it fails
  /// alone.
  void look_in_network(Judgement& judgement) {
    const std::span<Finding> findings = judgement.findings;
    if (unexplained_sites(findings).empty())
      return;
    const ir::ModelId model = findings.front().model;
    const explore::Exploration& in_use = explorer_.in_use(model);
    attach(findings, in_use.witnesses, Verdict::Witnessed);
    const std::set<Site> wanted = unexplained_sites(findings);
    if (wanted.empty() || in_use.visits.empty())
      return;
    if (std::ranges::any_of(explorer_.alone(model).found.witnesses,
                            [&](const explore::Witness& alone) { return wanted.contains(site_of(alone.fault)); }))
      attach(findings, explorer_.in_long_use(model).witnesses, Verdict::Witnessed);
    for (const explore::Entrance& entrance : find_entrances(program_, explorer_.networks(), model)) {
      look_alone(judgement);
      for (Finding& finding : findings)
        if (finding.witness && !finding.witness->run.place)
          for (explore::Witness& witness : try_from_outside(program_, entrance, finding.witness->run))
            if (site_of(witness.fault) == finding.obligation.site)
              finding.witness = std::move(witness);
    }
  }

  void search(std::span<Finding> findings, const evaluate::Value::Items* parameters, Verdict verdict) {
    std::set<Site> wanted = unexplained_sites(findings);
    if (wanted.empty() || search_effort_ <= 0 || program_.models[findings.front().model].atomic()->processes)
      return;
    const std::int64_t before = solver_.effort_spent();
    attach(findings,
           search_for_witnesses(program_, program_.models[findings.front().model], parameters, std::move(wanted),
                                solver_, search_effort_per_model),
           verdict);
    search_effort_ -= solver_.effort_spent() - before;
  }

  const ir::Program& program_;
  explore::Explorer& explorer_;
  Solver& solver_;
  std::int64_t search_effort_ = search_effort_per_program;
};

} // namespace

Result prove(const ir::Program& program, const std::vector<ir::ModelId>& models, explore::Explorer& explorer,
             Options options) {
  std::vector<ir::ModelId> atomics;
  std::ranges::copy_if(models, std::back_inserter(atomics),
                       [&](ir::ModelId id) { return program.models[id].atomic(); });
  std::vector<Judgement> judgements(atomics.size());
  std::vector<Solver> solvers((atomics.size() / models_per_solver) + 1);
  tasks::run_each(solvers.size(), [&](std::size_t solver) {
    for (std::size_t i = solver * models_per_solver; i < std::min((solver + 1) * models_per_solver, atomics.size());
         ++i)
      judgements[i] = judge(program, atomics[i], solvers[solver]);
  });

  WitnessHunt hunt(program, explorer, solvers.front());
  for (Judgement& judgement : judgements)
    hunt.look_in_use(judgement);
  if (options.judge_alone)
    for (Judgement& judgement : judgements)
      hunt.look_alone(judgement);
  Result result;
  for (Judgement& judgement : judgements) {
    if (options.explain_open)
      hunt.explain_open(judgement.findings);
    std::ranges::move(judgement.findings, std::back_inserter(result.findings));
    result.checks.functions.merge(judgement.needless);
  }
  result.checks.exprs = needless_checks(program, result.findings);
  return result;
}

} // namespace devsc::prove
