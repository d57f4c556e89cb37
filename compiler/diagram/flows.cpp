#include "diagram/flows.h"

#include "diagram/wording.h"

#include <algorithm>
#include <set>
#include <utility>

namespace devsc::diagram {
namespace {

using StepKind = Flow::Step::Kind;

/// What a statement must name to be a step.
struct Names {
  std::set<std::string> callees; ///< the processes and functions that have flows
  std::set<std::string> resources;
};

template <class Node>
const Node* as(const auto& tree) {
  return std::get_if<Node>(&tree.node);
}

std::vector<const syntax::Block*> blocks_of(const syntax::Stmt& stmt) {
  std::vector<const syntax::Block*> blocks;
  std::visit(
      [&]<class Node>(const Node& node) {
        if constexpr (std::is_same_v<Node, syntax::IfStmt>) {
          for (const syntax::IfBranch& branch : node.branches)
            blocks.push_back(&branch.body);
          if (node.otherwise)
            blocks.push_back(&*node.otherwise);
        } else if constexpr (std::is_same_v<Node, syntax::MatchStmt>) {
          for (const syntax::MatchStmtArm& arm : node.arms)
            blocks.push_back(&arm.body);
        } else if constexpr (requires { node.body.statements; }) {
          blocks.push_back(&node.body);
        }
      },
      stmt.node);
  return blocks;
}

/// The expression that is the whole of the statement or of its right side; null if there is none.
const syntax::Expr* value_of(const syntax::Stmt& stmt) {
  if (const auto* let = as<syntax::LetStmt>(stmt))
    return let->value.get();
  if (const auto* assignment = as<syntax::AssignStmt>(stmt))
    return assignment->value.get();
  const auto* action = as<syntax::ExprStmt>(stmt);
  return action ? action->value.get() : nullptr;
}

/// Empty unless the statement's value is a call of a bare name.
std::string callee_of(const syntax::Stmt& stmt) {
  const syntax::Expr* value = value_of(stmt);
  const auto* call = value ? as<syntax::CallExpr>(*value) : nullptr;
  const auto* name = call ? as<syntax::NameExpr>(*call->callee) : nullptr;
  return name ? name->name.text : "";
}

void add_callees(const syntax::Stmt& stmt, std::vector<std::string>& into) {
  if (std::string callee = callee_of(stmt); !callee.empty() && std::ranges::count(into, callee) == 0)
    into.push_back(std::move(callee));
  for (const syntax::Block* block : blocks_of(stmt))
    for (const syntax::Stmt& inner : block->statements)
      add_callees(inner, into);
}

bool sets_capacity(const syntax::Stmt& stmt, const Names& drawn) {
  const auto* assignment = as<syntax::AssignStmt>(stmt);
  const auto* member = assignment ? as<syntax::MemberExpr>(*assignment->target) : nullptr;
  if (!member || member->member.text != "capacity")
    return false;
  const auto* element = as<syntax::IndexExpr>(*member->object);
  const auto* name = as<syntax::NameExpr>(element ? *element->object : *member->object);
  return name && drawn.resources.contains(name->name.text);
}

/// Empty unless the statement is a step.
std::optional<StepKind> kind_of(const syntax::Stmt& stmt, const Names& drawn) {
  const syntax::Expr* value = value_of(stmt);
  if (as<syntax::WaitStmt>(stmt) || as<syntax::WaitUntilStmt>(stmt) || as<syntax::TogetherStmt>(stmt) ||
      (value && as<syntax::ReceiveExpr>(*value)))
    return StepKind::Wait;
  if (as<syntax::SeizeStmt>(stmt))
    return StepKind::Seize;
  if (as<syntax::ReleaseStmt>(stmt))
    return StepKind::Release;
  if (as<syntax::EmitStmt>(stmt))
    return StepKind::Emit;
  if (as<syntax::StartStmt>(stmt))
    return StepKind::Start;
  if (as<syntax::TryStmt>(stmt))
    return StepKind::Try;
  if (sets_capacity(stmt, drawn))
    return StepKind::Resize;
  return drawn.callees.contains(callee_of(stmt)) ? std::optional(StepKind::Call) : std::nullopt;
}

/// How far some code matters: to nothing, to the loop around it, to its whole flow, or to others.
enum class Reach : std::uint8_t { None, Loop, Flow, Others };

Reach reach_of(const syntax::Block& block, const Names& drawn);

Reach reach_of(const syntax::Stmt& stmt, const Names& drawn) {
  if (kind_of(stmt, drawn))
    return Reach::Others;
  if (as<syntax::ReturnStmt>(stmt))
    return Reach::Flow;
  if (as<syntax::BreakStmt>(stmt) || as<syntax::ContinueStmt>(stmt))
    return Reach::Loop;
  Reach reach = Reach::None;
  for (const syntax::Block* block : blocks_of(stmt))
    reach = std::max(reach, reach_of(*block, drawn));
  return reach == Reach::Loop && (as<syntax::ForStmt>(stmt) || as<syntax::WhileStmt>(stmt)) ? Reach::None : reach;
}

Reach reach_of(const syntax::Block& block, const Names& drawn) {
  Reach reach = Reach::None;
  for (const syntax::Stmt& stmt : block.statements)
    reach = std::max(reach, reach_of(stmt, drawn));
  return reach;
}

/// Follows the statements, and keeps the arrows that lead to whatever step comes next.
class Tracer {
public:
  Tracer(const source::SourceSet& sources, const Names& drawn) : sources_(sources), drawn_(drawn) {}

  Flow trace(source::Span whole, const syntax::Block& body, std::string process) {
    flow_.process = std::move(process);
    add(StepKind::Head, text_before(whole, body));
    follow(body);
    join(returns_);
    if (!open_.empty() && !flow_.process.empty())
      add(StepKind::End, "");
    return std::move(flow_);
  }

private:
  using Arrows = std::vector<Flow::Arrow>;

  struct Loop {
    std::size_t head = 0;
    Arrows breaks;
  };

  [[nodiscard]] std::string text(source::Span span) const {
    std::string line = one_line(sources_.text(span));
    line.erase(line.find_last_not_of("; ") + 1);
    return line;
  }

  [[nodiscard]] std::string text_before(source::Span whole, const syntax::Block& block) const {
    return text({whole.file, whole.begin, block.span.begin});
  }

  void join(const Arrows& more) { open_.insert(open_.end(), more.begin(), more.end()); }

  void lead_to(std::size_t step) {
    for (Flow::Arrow& arrow : std::exchange(open_, {})) {
      arrow.to = step;
      flow_.arrows.push_back(std::move(arrow));
    }
  }

  std::size_t add(StepKind kind, std::string label) {
    const std::size_t step = flow_.steps.size();
    flow_.steps.push_back({.kind = kind, .text = std::move(label), .attempt = attempt_});
    lead_to(step);
    open_ = {{step}};
    return step;
  }

  /// Follows one of several ways, and adds its ends to those of the others.
  void branch(Flow::Arrow way, const syntax::Block& block) {
    const Arrows others = std::exchange(open_, {std::move(way)});
    follow(block);
    join(others);
  }

  std::size_t add_choice(std::string label) {
    const std::size_t choice = add(StepKind::Choice, std::move(label));
    open_.clear();
    return choice;
  }

  void follow(const syntax::Block& block) {
    for (const syntax::Stmt& stmt : block.statements)
      if (reach_of(stmt, drawn_) != Reach::None)
        std::visit([&](const auto& node) { follow(node, stmt); }, stmt.node);
  }

  void follow(const syntax::IfStmt& node, const syntax::Stmt& /*stmt*/) {
    const std::size_t choice = add_choice("");
    for (const syntax::IfBranch& each : node.branches)
      branch({choice, (each.binding ? "let " + each.binding->text + " = " : "") + text(each.condition->span)},
             each.body);
    if (node.otherwise)
      branch({choice, "else"}, *node.otherwise);
    else
      open_.push_back({choice, "else"});
  }

  void follow(const syntax::MatchStmt& node, const syntax::Stmt& /*stmt*/) {
    const std::size_t choice = add_choice(text(node.subject->span));
    for (const syntax::MatchStmtArm& arm : node.arms)
      branch({choice, text(source::cover(arm.patterns.front().span, arm.patterns.back().span))}, arm.body);
  }

  void follow_loop(const syntax::Block& body, const syntax::Stmt& stmt) {
    const std::string head = text_before(stmt.span, body);
    const bool is_endless = head == "while true";
    loops_.push_back({add(StepKind::Choice, is_endless ? "" : head)});
    follow(body);
    lead_to(loops_.back().head);
    open_ = std::move(loops_.back().breaks);
    if (!is_endless)
      open_.push_back({loops_.back().head, "done"});
    loops_.pop_back();
  }

  void follow(const syntax::ForStmt& node, const syntax::Stmt& stmt) { follow_loop(node.body, stmt); }
  void follow(const syntax::WhileStmt& node, const syntax::Stmt& stmt) { follow_loop(node.body, stmt); }
  void follow(const syntax::ContinueStmt& /*node*/, const syntax::Stmt& /*stmt*/) { lead_to(loops_.back().head); }

  void follow(const syntax::BreakStmt& /*node*/, const syntax::Stmt& /*stmt*/) {
    std::ranges::move(std::exchange(open_, {}), std::back_inserter(loops_.back().breaks));
  }

  void follow(const syntax::ReturnStmt& /*node*/, const syntax::Stmt& /*stmt*/) {
    std::ranges::move(std::exchange(open_, {}), std::back_inserter(returns_));
  }

  void follow(const syntax::StartStmt& node, const syntax::Stmt& stmt) {
    const std::size_t step = add(StepKind::Start, text(stmt.span));
    flow_.steps[step].started = {node.process.text};
  }

  void follow(const syntax::TogetherStmt& /*node*/, const syntax::Stmt& stmt) {
    const std::size_t step = add(StepKind::Wait, text(stmt.span));
    add_callees(stmt, flow_.steps[step].started);
  }

  void follow(const syntax::SeizeStmt& node, const syntax::Stmt& stmt) {
    add(StepKind::Seize, node.body ? text_before(stmt.span, *node.body) : text(stmt.span));
    if (!node.body)
      return;
    follow(*node.body);
    std::vector<std::string> names;
    names.reserve(node.needs.size());
    for (const syntax::Need& need : node.needs)
      names.push_back(need.resource.text);
    if (!open_.empty())
      add(StepKind::Release, "release " + joined(names, ", "));
  }

  void follow(const syntax::TryStmt& node, const syntax::Stmt& /*stmt*/) {
    const std::size_t step = add(StepKind::Try, "try");
    const std::optional<std::size_t> outer = std::exchange(attempt_, step);
    follow(node.body);
    attempt_ = outer;
    for (const syntax::TryArm& arm : node.arms)
      branch({step, text_before(arm.keyword, arm.body), true}, arm.body);
  }

  template <class Node>
  void follow(const Node& /*node*/, const syntax::Stmt& stmt) {
    const syntax::Expr* value = value_of(stmt);
    if (const std::optional<StepKind> kind = kind_of(stmt, drawn_))
      add(*kind, text(value && kind != StepKind::Resize ? value->span : stmt.span));
  }

  const source::SourceSet& sources_;
  const Names& drawn_;
  Flow flow_;
  Arrows open_, returns_;
  std::vector<Loop> loops_;
  std::optional<std::size_t> attempt_;
};

/// A function has a flow if it has a step, which may be the call of another.
Names drawn_names(const syntax::Atomic& model) {
  Names drawn;
  for (const syntax::Section& section : model.sections) {
    if (const auto* process = as<syntax::Process>(section))
      drawn.callees.insert(process->function.name.text);
    else if (const auto* resource = as<syntax::Resource>(section))
      drawn.resources.insert(resource->name.text);
  }
  for (std::size_t known = 0; std::exchange(known, drawn.callees.size() + 1) != drawn.callees.size() + 1;)
    for (const syntax::Section& section : model.sections)
      if (const auto* function = as<syntax::Function>(section);
          function && function->body && reach_of(*function->body, drawn) == Reach::Others)
        drawn.callees.insert(function->name.text);
  return drawn;
}

/// Null unless it is `s0`, a handler or a function.
const syntax::Block* body_of(const syntax::Section& section) {
  if (const auto* initial = as<syntax::InitialSection>(section))
    return &initial->body;
  if (const auto* handler = as<syntax::ExternalSection>(section))
    return &handler->body;
  const auto* function = as<syntax::Function>(section);
  return function && function->body ? &*function->body : nullptr;
}

} // namespace

std::vector<Flow> find_flows(const source::SourceSet& sources, const syntax::Atomic& model) {
  const Names drawn = drawn_names(model);
  std::vector<Flow> flows;
  for (const syntax::Section& section : model.sections) {
    if (const auto* process = as<syntax::Process>(section))
      flows.push_back(Tracer(sources, drawn).trace(section.span, *process->function.body, process->function.name.text));
    else if (const syntax::Block* body = body_of(section); body && reach_of(*body, drawn) == Reach::Others)
      flows.push_back(Tracer(sources, drawn).trace(section.span, *body, ""));
  }
  return flows;
}

} // namespace devsc::diagram
