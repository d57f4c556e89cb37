#include "check/effects.h"

#include "ir/services.h"
#include "ir/walk.h"

namespace devsc::check {
namespace {

enum class Effect : std::uint8_t {
  ChangesState,
  Records,
  Stops,
  Starts,
  Draws,
  Emits,
  ReadsNow,
  ReadsResource,
  Prints,
  CallsExtern
};

/// What a piece of code does itself.
struct Deeds {
  std::vector<std::pair<Effect, Span>> effects;
  std::vector<std::pair<FunctionId, Span>> calls;
  std::vector<std::pair<std::uint32_t, Span>> fields; ///< the state fields that it uses
};

/// What a function does, with those that it calls, and a place where each is done.
struct Summary {
  std::map<Effect, Span> effects;
  std::optional<std::pair<std::uint32_t, Span>> last_field;

  /// Whether that added anything.
  bool include(const Summary& other) {
    const std::size_t before = effects.size();
    effects.insert(other.effects.begin(), other.effects.end());
    const bool is_later = other.last_field && (!last_field || last_field->first < other.last_field->first);
    if (is_later)
      last_field = other.last_field;
    return is_later || effects.size() > before;
  }
};

class DeedFinder {
public:
  DeedFinder(const ir::Program& program, std::optional<ir::ModelId> model)
      : program_(program), atomic_(model ? program.models[*model].atomic() : nullptr) {}

  template <class Code>
  Deeds find(const Code& code) {
    ir::walk(program_, code,
             {[&](ExprId, const ir::Expr& expr) { note(expr); }, [&](StmtId, const ir::Stmt& stmt) { note(stmt); }});
    return std::move(deeds_);
  }

private:
  bool is_field(const ir::Expr& expr) const {
    return expr.op == Op::Member && atomic_->members[expr.value].role == ir::Member::Role::Field;
  }

  void note_change(ExprId place, Span span) {
    const ir::Expr& expr = program_.exprs[place];
    if (expr.op == Op::Field || expr.op == Op::Index || expr.op == Op::Lookup)
      note_change(expr.operands.front(), span);
    else if (is_field(expr))
      deeds_.effects.emplace_back(Effect::ChangesState, span);
  }

  void note(const ir::Expr& expr) {
    if (expr.op == Op::Draw || expr.op == Op::Now)
      deeds_.effects.emplace_back(expr.op == Op::Draw ? Effect::Draws : Effect::ReadsNow, expr.span);
    else if (expr.op == Op::ResourceCount)
      deeds_.effects.emplace_back(Effect::ReadsResource, expr.span);
    else if (expr.op == Op::Service)
      note(static_cast<ir::Service>(expr.value), expr.span);
    else if (expr.op == Op::Call)
      deeds_.calls.emplace_back(static_cast<FunctionId>(expr.value), expr.span);
    else if (ir::changes_place(expr.op))
      note_change(expr.operands.front(), expr.span);
    else if (is_field(expr))
      deeds_.fields.emplace_back(expr.value, expr.span);
  }

  void note(ir::Service service, Span span) {
    if (service == ir::Service::Stream || service == ir::Service::SetStream)
      deeds_.effects.emplace_back(Effect::Draws, span);
    else if (service == ir::Service::DueAfter)
      deeds_.effects.emplace_back(Effect::ReadsNow, span);
    else if (service == ir::Service::SetLevel || service == ir::Service::RecordSample)
      deeds_.effects.emplace_back(Effect::Records, span);
    else if (service == ir::Service::FollowCurve || service == ir::Service::PlanStep)
      deeds_.effects.emplace_back(Effect::ChangesState, span);
  }

  void note(const ir::Stmt& stmt) {
    if (stmt.kind == StmtKind::Assign)
      note_change(stmt.operands.front(), stmt.span);
    else if (stmt.kind == StmtKind::Act && (stmt.act == ir::Act::Start || stmt.act == ir::Act::SetCapacity))
      deeds_.effects.emplace_back(stmt.act == ir::Act::Start ? Effect::Starts : Effect::ChangesState, stmt.span);
    else if (stmt.kind == StmtKind::Record || stmt.kind == StmtKind::Stop)
      deeds_.effects.emplace_back(stmt.kind == StmtKind::Stop ? Effect::Stops : Effect::Records, stmt.span);
    else if (stmt.kind == StmtKind::Emit || stmt.kind == StmtKind::Print)
      deeds_.effects.emplace_back(stmt.kind == StmtKind::Emit ? Effect::Emits : Effect::Prints, stmt.span);
  }

  const ir::Program& program_;
  const ir::Atomic* atomic_;
  Deeds deeds_;
};

Summary summarise(const ir::Function& function, const Deeds& deeds) {
  Summary summary{{deeds.effects.begin(), deeds.effects.end()}};
  if (function.is_extern)
    summary.effects.emplace(Effect::CallsExtern, function.span);
  for (const auto& field : deeds.fields)
    summary.include({.last_field = field});
  return summary;
}

/// Passes each summary on to its callers until none grows, which also settles recursion.
std::vector<Summary> infer_summaries(const ir::Program& program) {
  std::vector<Summary> summaries;
  std::vector<std::vector<std::uint32_t>> callers(program.functions.size());
  std::vector<std::uint32_t> grown;
  for (const ir::Function& function : program.functions) {
    const Deeds deeds = DeedFinder(program, function.model).find(function.body);
    grown.push_back(static_cast<std::uint32_t>(summaries.size()));
    summaries.push_back(summarise(function, deeds));
    for (const auto& [callee, span] : deeds.calls)
      callers[index_of(callee)].push_back(grown.back());
  }
  while (!grown.empty()) {
    const std::uint32_t callee = grown.back();
    grown.pop_back();
    for (const std::uint32_t caller : callers[callee])
      if (caller != callee && summaries[caller].include(summaries[callee]))
        grown.push_back(caller);
  }
  return summaries;
}

ir::Effects to_ir(const Summary& summary) {
  const auto does = [&](Effect effect) { return summary.effects.contains(effect); };
  return {.changes_state =
              does(Effect::ChangesState) || does(Effect::Records) || does(Effect::Stops) || does(Effect::Starts),
          .draws = does(Effect::Draws),
          .emits = does(Effect::Emits),
          .reads_now = does(Effect::ReadsNow),
          .prints = does(Effect::Prints),
          .calls_extern = does(Effect::CallsExtern)};
}

bool allows(const Restriction& restriction, Effect effect) {
  const Site site = restriction.site;
  const AtomicInfo* atomic = restriction.environment.atomic;
  const bool is_transition = site == Site::Initial || site == Site::Internal || site == Site::Handler ||
                             site == Site::WholeBag || site == Site::Confluent || site == Site::Process;
  switch (effect) {
  case Effect::ChangesState:
  case Effect::Records:
  case Effect::Stops:
  case Effect::Starts:
    return is_transition;
  case Effect::ReadsResource:
    return restriction.first_unset_field == UINT32_MAX;
  case Effect::Draws:
    return is_transition || site == Site::Start || site == Site::Network;
  case Effect::Emits:
    return site == Site::Output || (is_transition && atomic->processes);
  case Effect::ReadsNow:
    return site != Site::Invariant && site != Site::NetworkInvariant && site != Site::Watch && site != Site::Idle &&
           site != Site::Condition && site != Site::Tolerance;
  case Effect::Prints:
    return site != Site::Equation && site != Site::Tolerance;
  default:
    return true;
  }
}

std::string_view site_name(Site site) {
  switch (site) {
  case Site::Default:
    return "a default";
  case Site::Requires:
    return "`requires`";
  case Site::Size:
    return "the size of an array";
  case Site::Capacity:
    return "the capacity of a resource";
  case Site::Condition:
    return "a condition that is waited for";
  case Site::Equation:
    return "an equation";
  case Site::Tolerance:
    return "a tolerance";
  case Site::FieldType:
    return "the bound of a range";
  case Site::Start:
    return "the start of a field";
  case Site::Initial:
    return "s0";
  case Site::TimeAdvance:
    return "`ta`";
  case Site::Output:
    return "λ";
  case Site::Internal:
    return "δint";
  case Site::Confluent:
    return "δcon";
  case Site::Invariant:
  case Site::NetworkInvariant:
    return "an invariant";
  case Site::Watch:
    return "a `watch`";
  case Site::Idle:
    return "`idle`";
  case Site::Network:
    return "a coupled model";
  case Site::Coupling:
    return "a coupling";
  default:
    return "δext";
  }
}

struct Wording {
  std::string_view to_do, does, help;
};

Wording wording(const Restriction& restriction, Effect effect) {
  const Site site = restriction.site;
  const bool has_processes = restriction.environment.atomic && restriction.environment.atomic->processes;
  if (site == Site::Equation && effect == Effect::Draws)
    return {"draw", "draws", "for noise, let a process draw into a field now and then, and read that here"};
  if (site == Site::Tolerance && (effect == Effect::ReadsNow || effect == Effect::ReadsResource))
    return {"change as the run goes on", "reads what changes", "make it an expression of the parameters"};
  switch (effect) {
  case Effect::Prints:
    return {"print", "prints", "the solver evaluates it many times, on trial values: print in a process"};
  case Effect::Starts:
    return {"start a process", "starts a process", "start it in s0, a handler or a process"};
  case Effect::ReadsResource:
    return {"read a resource", "reads a resource",
            "resources are made after the fields have their starts: read it in `s0`"};
  case Effect::Draws:
    return {"draw", "draws",
            site == Site::Condition ? "draw into a `let` before the wait"
            : site == Site::TimeAdvance || site == Site::Output || site == Site::Invariant || site == Site::Watch ||
                    site == Site::Idle
                ? "draw in δint or δext (and in the field's start), store the value in a field, and read that here"
            : site == Site::Coupling ? "draw once in a `let` before the coupling, or for each message in the sender"
                                     : "draw where the component or value is made, and pass the result in"};
  case Effect::Emits:
    return {"emit", "emits",
            has_processes ? "emit in s0, a handler or a process"
                          : "only λ emits: store what is to be sent, let `ta` be 0, and emit it from λ"};
  case Effect::ReadsNow:
    return {"read `now`", "reads `now`",
            site == Site::Condition
                ? "time passing would not end the wait: write `wait t - now;`, or an `after` arm"
                : "it must not change between transitions: store `now` in a field in a transition, and read that here"};
  case Effect::Records:
    return {"record a sample", "records a sample", "record it in a transition, such as δint"};
  case Effect::Stops:
    return {"stop the run", "stops the run", "call `stop()` in a transition, such as δint"};
  default:
    return {"change state", "changes state",
            site == Site::Output      ? "make the change in δint, which runs right after λ"
            : site == Site::Condition ? "it may be evaluated any number of times: make the change after the wait"
                                      : "make the change in a transition"};
  }
}

class Judge {
public:
  Judge(const Restriction& restriction, const std::vector<Summary>& summaries)
      : restriction_(restriction), environment_(restriction.environment), program_(environment_.context.program),
        summaries_(summaries) {}

  void judge() const {
    DeedFinder finder(program_, environment_.atomic ? std::optional(environment_.atomic->id) : std::nullopt);
    const auto* function = std::get_if<FunctionId>(&restriction_.code);
    const Deeds deeds =
        function ? finder.find(program_.functions[*function].body) : finder.find(std::get<ExprId>(restriction_.code));
    for (const auto& [effect, span] : deeds.effects)
      if (!allows(restriction_, effect))
        forbid(effect, span, "");
    for (const auto& [field, span] : deeds.fields)
      if (field >= restriction_.first_unset_field)
        too_early(field, span);
    for (const auto& [callee, span] : deeds.calls)
      judge_call(callee, span);
  }

private:
  void judge_call(FunctionId callee, Span span) const {
    const Summary& summary = summaries_[index_of(callee)];
    for (const auto& [effect, origin] : summary.effects) {
      if (allows(restriction_, effect))
        continue;
      const std::string_view does = wording(restriction_, effect).does;
      forbid(effect, span, fmt::format(", but `{}` does", program_.functions[callee].name))
          .with_secondary(origin, fmt::format("it {} here", does));
      return;
    }
    if (summary.last_field && summary.last_field->first >= restriction_.first_unset_field)
      too_early(summary.last_field->first, span).with_secondary(summary.last_field->second, "it is read here");
  }

  Diagnostic& forbid(Effect effect, Span span, const std::string& culprit) const {
    const Wording words = wording(restriction_, effect);
    return environment_
        .error(codes::forbidden_effect, span,
               fmt::format("{} cannot {}{}", site_name(restriction_.site), words.to_do, culprit))
        .with_help(std::string(words.help));
  }

  Diagnostic& too_early(std::uint32_t field, Span span) const {
    const std::string& name = environment_.atomic->parts().members[field].name;
    if (const auto& processes = environment_.atomic->parts().processes; processes && processes->is_mailbox(field))
      return environment_
          .error(codes::read_too_early, span,
                 fmt::format("{} cannot read the mailbox `{}`", site_name(restriction_.site), name))
          .with_note("a mailbox is empty until the run has begun");
    if (restriction_.site == Site::Start)
      return environment_.error(codes::read_too_early, span, fmt::format("the field `{}` has no value yet", name))
          .with_help("fields get their starts in order: declare it earlier, or do this in `s0`");
    return environment_
        .error(codes::read_too_early, span,
               fmt::format("{} may read parameters, but `{}` is a state field", site_name(restriction_.site), name))
        .with_help(restriction_.site == Site::Size || restriction_.site == Site::Tolerance ? ""
                   : restriction_.site == Site::Capacity ? "assign its `capacity` in `s0` or a process"
                                                         : "a condition on the state is an `invariant`");
  }

  const Restriction& restriction_;
  const Environment& environment_;
  const ir::Program& program_;
  const std::vector<Summary>& summaries_;
};

std::vector<Summary> note_effects(ir::Program& program) {
  std::vector<Summary> summaries = infer_summaries(program);
  for (std::uint32_t i = 0; i < summaries.size(); ++i)
    program.functions[FunctionId{i}].effects = to_ir(summaries[i]);
  return summaries;
}

} // namespace

void infer_effects(ir::Program& program) { note_effects(program); }

void check_effects(Context& context) {
  const std::vector<Summary> summaries = note_effects(context.program);
  for (const Restriction& restriction : context.restrictions)
    Judge(restriction, summaries).judge();
}

} // namespace devsc::check
