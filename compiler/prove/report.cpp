#include "prove/report.h"

#include "prove/codes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace devsc::prove {
namespace {

struct DutyWords {
  const char* name;
  const char* claim;
  const char* remedy;
};

const DutyWords& words_for(Duty duty) {
  static constexpr auto words = std::to_array<DutyWords>({
      {"range", "the value is in its range", "guard this with an `if`, widen the range"},
      {"invariant", "the invariant always holds", "guard the transition that breaks it, weaken the invariant"},
      {"ta", "`ta` is never negative", "guard the transition that makes it negative, use `max(…, 0s)`"},
      {"index", "the index is in bounds", "test the index first, give it a range type"},
      {"non-empty", "the collection is not empty", "test `len(…) > 0` first"},
      {"divisor", "the divisor is not zero", "test the divisor first, give it a range such as `1..`"},
  });
  return words.at(static_cast<std::size_t>(duty));
}

std::string claim_of(const ir::Program& program, const Obligation& obligation) {
  if (obligation.duty == Duty::Range)
    if (const std::string& destination = program.exprs[std::get<ir::ExprId>(obligation.site)].text;
        !destination.empty())
      return "the value is in the range of " + destination;
  return words_for(obligation.duty).claim;
}

source::Diagnostic describe(const ir::Program& program, const Finding& finding, bool strict) {
  const ir::Model& model = program.models[finding.model];
  const Obligation& obligation = finding.obligation;
  source::Diagnostic diagnostic{.severity = strict ? source::Severity::Error : source::Severity::Warning,
                                .code = finding.verdict == Verdict::Open ? codes::unproved : codes::can_fail,
                                .primary = {obligation.span}};
  if (finding.witness)
    diagnostic.with_note(explore::story(program, model, finding.witness->run, true));
  if (finding.verdict == Verdict::Witnessed) {
    if (!finding.fails_in_use)
      diagnostic.with_note("this is a run of the model alone; no run of the network was found to do the same");
    diagnostic.message = fmt::format("`{}` can enter the illegal state: {}", model.name, finding.witness->fault.rule);
    diagnostic.help =
        fmt::format("{}, or state what the model expects with `illegal \"why\";`", words_for(obligation.duty).remedy);
    return diagnostic;
  }
  diagnostic.message = fmt::format("in `{}`, cannot prove that {}", model.name, claim_of(program, obligation));
  if (finding.witness)
    diagnostic.with_label(finding.witness->fault.rule).with_help("rule out these parameters with `requires`");
  else
    diagnostic.with_help("a proof knows only types, `requires`, invariants and the tests on the way here: add the one "
                         "that makes this safe");
  return diagnostic;
}

/// Each call of a process has its own copy of that one's obligations. Of these, the one with the worst verdict stays.
std::vector<Finding> without_copies(const ir::Program& program, const std::vector<Finding>& findings) {
  std::vector<Finding> kept;
  std::map<std::tuple<ir::ModelId, source::Span, Duty, std::string>, std::size_t> places;
  for (const Finding& finding : findings) {
    const Obligation& obligation = finding.obligation;
    const auto [place, is_new] = places.try_emplace(
        {finding.model, obligation.span, obligation.duty, claim_of(program, obligation)}, kept.size());
    if (is_new || !program.models[finding.model].atomic()->processes)
      kept.push_back(finding);
    else if (finding.verdict == Verdict::Witnessed || kept[place->second].verdict == Verdict::Proved)
      kept[place->second] = finding;
  }
  return kept;
}

} // namespace

void report(const ir::Program& program, const std::vector<Finding>& findings, bool strict,
            source::Diagnostics& diagnostics) {
  // Generic models and shared functions bring one place up many times.
  std::set<std::pair<source::Span, Duty>> reported;
  for (const Verdict verdict : {Verdict::Witnessed, Verdict::Open})
    for (const Finding& finding : findings)
      if (finding.verdict == verdict && (strict || finding.fails_in_use) &&
          reported.emplace(finding.obligation.span, finding.obligation.duty).second)
        diagnostics.add(describe(program, finding, strict));
}

std::string explain(const ir::Program& program, const std::vector<Finding>& findings,
                    const source::SourceSet& sources) {
  static constexpr std::array verdicts{"proved", "witnessed", "open"};
  const std::vector<Finding> listed = without_copies(program, findings);
  std::string text;
  for (const Finding& finding : listed)
    text += fmt::format("{}: {}: {} in {}: {}\n", sources.location(finding.obligation.span),
                        verdicts.at(static_cast<std::size_t>(finding.verdict)), words_for(finding.obligation.duty).name,
                        program.models[finding.model].full_name, claim_of(program, finding.obligation));
  const auto count = [&](Verdict verdict) { return std::ranges::count(listed, verdict, &Finding::verdict); };
  return text + fmt::format("{} proved, {} witnessed, {} open\n", count(Verdict::Proved), count(Verdict::Witnessed),
                            count(Verdict::Open));
}

} // namespace devsc::prove
