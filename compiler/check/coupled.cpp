#include "check/coupled.h"

#include "check/component_state.h"
#include "check/components.h"
#include "check/couplings.h"
#include "check/expressions.h"
#include "check/families.h"
#include "check/ports.h"
#include "check/statements.h"
#include "check/statistics.h"

#include <algorithm>

namespace devsc::check {
namespace {

using PortSizes = std::map<syntax::Direction, std::vector<const syntax::Expr*>>;

class NetworkChecker {
public:
  NetworkChecker(Body& body, const ModelInfo& info) : body_(body), info_(info), model_(body.program.models[info.id]) {}

  /// Ports get their bounds and sizes after the leading `requires` and `let`s, which may guard or compute them.
  ir::Block check_top(const syntax::CoupledBlock& block, const ir::Block& bounds, const PortSizes& sizes) {
    const Body::Scope scope(body_);
    const auto structure = std::ranges::find_if(block.items, [](const syntax::CoupledItem& item) {
      return !std::holds_alternative<syntax::PortSection>(item.node) &&
             !std::holds_alternative<syntax::Requires>(item.node) &&
             !std::holds_alternative<syntax::LetStmt>(item.node);
    });
    ir::Block checked;
    std::for_each(block.items.begin(), structure, [&](const auto& item) { check_item(item, checked); });
    checked.insert(checked.end(), bounds.begin(), bounds.end());
    size_ports(sizes, checked);
    std::for_each(structure, block.items.end(), [&](const auto& item) { check_item(item, checked); });
    return checked;
  }

private:
  void size_ports(const PortSizes& sizes, ir::Block& into) {
    std::uint32_t port = 0;
    for (const auto& [direction, written] : sizes) {
      for (const syntax::Expr* size : written) {
        if (size)
          into.push_back(body_.statement(StmtKind::SizePort, size->span,
                                         {body_.restricted(check_size(body_, *size), Site::Size)}, port));
        ++port;
      }
    }
  }

  ir::Block check_nested(const syntax::CoupledBlock& block) {
    const Body::Scope scope(body_);
    ++depth_;
    ir::Block checked;
    for (const syntax::CoupledItem& item : block.items)
      check_item(item, checked);
    --depth_;
    return checked;
  }

  void check_item(const syntax::CoupledItem& item, ir::Block& into) {
    std::visit([&](const auto& node) { check(node, item, into); }, item.node);
  }

  void check(const syntax::PortSection&, const syntax::CoupledItem& item, ir::Block&) const {
    if (depth_ > 0)
      body_.error(codes::misplaced, item.keyword, "ports cannot be declared inside `if` or `for`")
          .with_help("declare them directly in the model; an array of ports may have a size of 0");
  }

  void check(const syntax::Requires& node, const syntax::CoupledItem& item, ir::Block& into) {
    refuse_in_member_loop(item);
    const ExprId condition = body_.restricted(check_condition(body_, *node.condition), Site::Requires);
    into.push_back(body_.statement(StmtKind::Require, item.span, {condition}));
  }

  void check(const syntax::Invariant& node, const syntax::CoupledItem& item, ir::Block& into) {
    into.push_back(body_.statement(StmtKind::Invariant, item.span));
    if (body_.member_loops.size() > 1)
      body_.error(codes::misplaced, item.keyword, "an invariant can stand inside only one `for` over a family")
          .with_help("count the other members in a comprehension, as in `sum([… for j in name]) == 0`");
    if (!body_.member_loops.empty()) {
      body_.program.stmts[into.back()].value = index_of(body_.member_loops.back().family);
      body_.program.stmts[into.back()].second = body_.member_loops.back().key;
    }
    observe_later(body_, [&node, stmt = into.back()](Body& body) {
      body.program.stmts[stmt].operands = {body.restricted(check_condition(body, *node.condition), body.site)};
    });
  }

  void check(const syntax::Watch& node, const syntax::CoupledItem& item, ir::Block& into) {
    if (body_.loop_depth > 0)
      body_.error(codes::misplaced, item.keyword, "a `watch` cannot be declared inside `for`")
          .with_help(fmt::format("declare an array outside the loop: `watch {}[i in 0..<n] = …;`", node.name.text));
    watch_names_.add(node.name);
    check_coupled_watch(body_, node, item, into);
  }

  void check(const syntax::Component& node, const syntax::CoupledItem& item, ir::Block& into) {
    if (body_.loop_depth > 0)
      body_.error(codes::misplaced, item.keyword, "a component cannot be declared inside `for`")
          .with_help(fmt::format("declare an array before the loop: `component {}[i in 0..<n] = {}(…);`",
                                 node.name.text, node.model.name.text));
    into.push_back(check_component(body_, info_, node, item));
  }

  void check(const syntax::Family& node, const syntax::CoupledItem& item, ir::Block& into) {
    if (body_.loop_depth > 0)
      body_.error(codes::misplaced, item.keyword, "a family cannot be declared inside `for`")
          .with_help("declare one before the loop, and tell its members apart by their keys");
    into.push_back(check_family(body_, info_, node, item));
  }

  void check(const syntax::Creation& node, const syntax::CoupledItem& item, ir::Block& into) {
    refuse_in_member_loop(item);
    std::optional<FamilyMember> member = check_creation(body_, info_, node);
    if (!member) {
      into.push_back(body_.invalid_statement(item.span));
      return;
    }
    std::vector<ExprId> operands{member->key};
    std::ranges::copy(member->arguments.values, std::back_inserter(operands));
    into.push_back(body_.statement(StmtKind::New, item.span, std::move(operands), index_of(member->family)));
    body_.program.stmts[into.back()].body = std::move(member->arguments.prelude);
  }

  void check(const syntax::Coupling& node, const syntax::CoupledItem& item, ir::Block& into) {
    check_coupling(body_, info_, node, item.span, into);
  }

  void check(const syntax::Select& node, const syntax::CoupledItem& item, ir::Block& into) {
    refuse_in_member_loop(item);
    if (!model_.classic)
      body_.error(codes::misplaced, item.keyword, "`select` is allowed only in a classic model")
          .with_note("in a parallel model all the components that are due go together")
          .with_help(fmt::format("to let one go at a time, declare `classic coupled {}`", model_.name));
    for (const syntax::ComponentRef& chosen : node.components) {
      const std::optional<ir::ComponentId> id = require_component(body_, info_, chosen.name);
      auto indices = check_component_indices(body_, id, chosen.name, chosen.indices, Indexing::WholeArrayAllowed);
      into.push_back(indices ? body_.statement(StmtKind::Select, chosen.span, std::move(*indices), index_of(*id))
                             : body_.invalid_statement(chosen.span));
    }
  }

  void check(const syntax::LetStmt& node, const syntax::CoupledItem& item, ir::Block& into) {
    if (node.is_mutable)
      body_.error(codes::misplaced, item.keyword, "nothing changes in a coupled model, so it has no `var`")
          .with_fix("write `let`, and move any loop that computes the value into a function", item.keyword, "let");
    into.push_back(check_let(body_, node, item.span));
  }

  void check(const syntax::CoupledFor& node, const syntax::CoupledItem& item, ir::Block& into) {
    const auto* over = std::get_if<syntax::ExprPtr>(&node.head.over);
    ++body_.loop_depth;
    if (const std::optional<ExprId> family = over ? reach_family(body_, **over) : std::nullopt)
      std::ranges::copy(check_member_loop(node, *family), std::back_inserter(into));
    else
      into.push_back(check_for(body_, node.head, item.span, [&] { return check_nested(node.body); }));
    --body_.loop_depth;
  }

  /// The block runs once, for all the members that there will be, so no loop is left of it.
  ir::Block check_member_loop(const syntax::CoupledFor& node, ExprId family) {
    if (body_.failed(family))
      return {body_.invalid_statement(node.body.span)};
    const auto id = static_cast<ir::ComponentId>(body_[family].value);
    const Body::Scope scope(body_);
    require_one_name(body_, node.head);
    if (node.head.second)
      body_.declare(*node.head.second, ir::error_type, LocalRole::LoopVariable);
    body_.member_loops.push_back(
        {id, body_.declare(node.head.first, *body_.program.components[id].key, LocalRole::MemberKey)});
    ir::Block checked = check_nested(node.body);
    body_.member_loops.pop_back();
    return checked;
  }

  void refuse_in_member_loop(const syntax::CoupledItem& item) const {
    if (!body_.member_loops.empty())
      body_
          .error(codes::misplaced, item.keyword,
                 fmt::format("`{}` cannot stand inside a `for` over a family", body_.text(item.keyword)))
          .with_note("that block holds the couplings and invariants of each member");
  }

  void check(const syntax::CoupledIf& node, const syntax::CoupledItem& item, ir::Block& into) {
    std::vector<Branch> branches;
    branches.reserve(node.branches.size());
    for (const syntax::CoupledBranch& branch : node.branches)
      branches.push_back(
          check_branch(body_, branch.binding, *branch.condition, [&] { return check_nested(branch.body); }));
    add_branches(body_, std::move(branches), node.otherwise ? check_nested(*node.otherwise) : ir::Block(), item.span,
                 into);
  }

  Body& body_;
  const ModelInfo& info_;
  const ir::Model& model_;
  UniqueNames watch_names_{body_.environment};
  int depth_ = 0;
};

} // namespace

void define_coupled(const ModelInfo& info, const syntax::Coupled& coupled) {
  const Environment& environment = info.environment;
  ir::Model& model = environment.context.program.models[info.id];
  ir::Function bounds;
  Body outline(environment, bounds, Site::FieldType);
  declare_parameters(outline, info.parameters, info.parameters.size());
  UniqueNames names(environment);
  std::map<syntax::Direction, std::optional<Span>> first;
  PortSizes sizes;
  for (const syntax::CoupledItem& item : coupled.body.items) {
    if (const auto* ports = std::get_if<syntax::PortSection>(&item.node)) {
      require_first(environment, first[ports->direction], item.keyword);
      declare_ports(outline, model, *ports, names, sizes);
    }
  }
  model.kind = ir::Coupled{
      define_function(environment, model.full_name, model.span, ir::signal_type, Site::Network,
                      [&info, &coupled, bounds, sizes](Body& body) {
                        declare_parameters(body, info.parameters, info.parameters.size());
                        body.function.locals = bounds.locals; // the same parameters, and whatever else the bounds need
                        body.function.body = NetworkChecker(body, info).check_top(coupled.body, bounds.body, sizes);
                      })};
}

} // namespace devsc::check
