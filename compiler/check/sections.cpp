#include "check/sections.h"

#include "check/expressions.h"
#include "check/ports.h"
#include "check/processes.h"
#include "check/statements.h"
#include "ir/walk.h"
#include <algorithm>

namespace devsc::check {
namespace {

void reject_negative_arms(const Body& body, ExprId lifespan) {
  const ir::Expr& expr = body[lifespan];
  if (expr.op == Op::Integer && expr.value < 0)
    body.error(codes::negative_ta, expr.span, "a lifespan cannot be negative")
        .with_fix("for a state that waits for input, write `inf`", expr.span, "inf");
  if (expr.op == Op::Conditional || expr.op == Op::Bind)
    for (std::size_t i = 1; i < expr.operands.size(); ++i)
      reject_negative_arms(body, expr.operands[i]);
}

void check_time_advance(Body& body, const syntax::TimeAdvanceSection& node, const syntax::Section& section) {
  if (const auto* value = std::get_if<syntax::ExprPtr>(&node.body))
    body.function.body = {
        body.statement(StmtKind::Return, section.span, {check_as(body, **value, ir::time_type, "`ta`")})};
  else
    check_function_body(body, std::get<syntax::Block>(node.body), section.keyword);
  ir::walk(body.program, body.function.body, {.on_stmt = [&](StmtId, const ir::Stmt& stmt) {
             if (stmt.kind == StmtKind::Return)
               reject_negative_arms(body, stmt.operands.front());
           }});
}

/// `port` is null if the handler names none that exists.
void check_handler(Body& body, const syntax::ExternalSection& node, const ir::Port* port) {
  const syntax::Name unnamed{"", node.port->span};
  const bool fits = port && check_port_indexing(body, *port, *node.port, node.index.has_value()) &&
                    (!node.value || check_port_value(body, *port, *node.port, true));
  if (node.index)
    body.declare(*node.index, ir::int_type, LocalRole::Parameter);
  if (node.value || (fits && port->type != ir::signal_type))
    body.declare(node.value.value_or(unnamed), fits ? port->type : ir::error_type, LocalRole::Message);
  body.function.parameter_count = static_cast<std::uint32_t>(body.function.locals.size());
  check_function_body(body, node.body, node.port->span);
}

bool is_derived_from_processes(const syntax::Section& section) {
  const auto* external = std::get_if<syntax::ExternalSection>(&section.node);
  return (external && !external->port) || std::holds_alternative<syntax::TimeAdvanceSection>(section.node) ||
         std::holds_alternative<syntax::OutputSection>(section.node) ||
         std::holds_alternative<syntax::InternalSection>(section.node) ||
         std::holds_alternative<syntax::ConfluentSection>(section.node);
}

void report_derived(const Environment& environment, const syntax::Section& section, const syntax::Section& cause) {
  const bool is_external = std::holds_alternative<syntax::ExternalSection>(section.node);
  environment
      .error(codes::misplaced, section.keyword,
             fmt::format("a model with {} has no `{}`{}",
                         std::holds_alternative<syntax::Equation>(cause.node) ? "equations" : "processes or resources",
                         environment.context.sources.text(section.keyword), is_external ? " for the whole bag" : ""))
      .with_secondary(cause.keyword, "it has one here")
      .with_help(is_external ? "write a handler for each port, or `receive` from the port in a process"
                             : "the compiler derives it: let a process `wait` and `emit`");
}

class SectionDefiner {
public:
  explicit SectionDefiner(AtomicInfo& atomic)
      : atomic_(atomic), parts_(atomic.parts()), environment_(*atomic.environment) {
    parts_.handlers.resize(atomic.model.inputs.size());
  }

  void define(const syntax::TimeAdvanceSection& node, const syntax::Section& section) {
    parts_.time_advance = function(section, "ta", Site::TimeAdvance, ir::time_type,
                                   [&node, &section](Body& body) { check_time_advance(body, node, section); });
    require_only(section, "ta");
  }

  void define(const syntax::OutputSection& node, const syntax::Section& section) {
    parts_.output = block(section, "λ", Site::Output, node.body);
  }

  void define(const syntax::InternalSection& node, const syntax::Section& section) {
    parts_.internal = block(section, "δint", Site::Internal, node.body);
  }

  void define(const syntax::ExternalSection& node, const syntax::Section& section) {
    if (node.port) {
      define_handler(node, section);
      any_handler_ = any_handler_.value_or(section.keyword);
    } else {
      parts_.external = block(section, "δext", Site::WholeBag, node.body);
    }
  }

  void define(const syntax::ConfluentSection& node, const syntax::Section& section) {
    if (const auto* written = std::get_if<syntax::Block>(&node.body)) {
      parts_.confluence = ir::Confluence::Block;
      parts_.confluent = block(section, "δcon", Site::Confluent, *written);
      return;
    }
    require_only(section, "δcon");
    const syntax::ConfluentOrder order = std::get<syntax::ConfluentOrder>(node.body);
    if (order == syntax::ConfluentOrder::ExternalThenInternal)
      parts_.confluence = ir::Confluence::ExternalFirst;
    else if (order == syntax::ConfluentOrder::ExternalOnly)
      parts_.confluence = ir::Confluence::ExternalCancels;
  }

  void define(const syntax::Invariant& node, const syntax::Section& section) {
    parts_.invariants.push_back(condition(section, "invariant", Site::Invariant, *node.condition));
  }

  void define(const syntax::Idle& node, const syntax::Section& section) {
    parts_.idle = condition(section, "idle", Site::Idle, *node.condition);
    require_only(section, "idle");
  }

  /// The other sections declare something, and have been dealt with.
  void define(const auto&, const syntax::Section&) {}

  void reject_mixed_external() {
    const std::optional<Span> whole_bag = first_["δext"];
    if (whole_bag && any_handler_ && !environment_.damaged)
      environment_
          .error(codes::repeated_section, std::max(*whole_bag, *any_handler_),
                 "a model has handlers for its ports or one δext for the whole bag, not both")
          .with_secondary(std::min(*whole_bag, *any_handler_), "the other kind is here")
          .with_help("the δext for the whole bag can read each port, as in `for v in port { … }`");
  }

private:
  void require_only(const syntax::Section& section, const std::string& name) {
    require_first(environment_, first_[name], section.keyword);
  }

  FunctionId function(const syntax::Section& section, const std::string& name, Site site, TypeId result,
                      std::function<void(Body&)> build) const {
    return define_function(environment_, atomic_.model.full_name + "." + name, section.span, result, site,
                           std::move(build));
  }

  FunctionId condition(const syntax::Section& section, const std::string& name, Site site,
                       const syntax::Expr& written) const {
    return function(section, name, site, ir::bool_type, [&written, &section](Body& body) {
      body.function.body = {body.statement(StmtKind::Return, section.span, {check_condition(body, written)})};
    });
  }

  FunctionId block(const syntax::Section& section, const std::string& name, Site site, const syntax::Block& written) {
    require_only(section, name);
    return function(section, name, site, ir::signal_type,
                    [&written](Body& body) { check_function_body(body, written, written.span); });
  }

  void define_handler(const syntax::ExternalSection& node, const syntax::Section& section) {
    Context& context = environment_.context;
    const Body outside(environment_, context.program.functions[parts_.configure], Site::Handler);
    const std::optional<std::uint32_t> index = require_port(outside, context.models.at(atomic_.id), *node.port,
                                                            syntax::Direction::Input, "δext takes an input");
    const ir::Port* port = index ? &atomic_.model.inputs[*index] : nullptr;
    const std::string name = "δext " + node.port->text;
    const FunctionId handler = function(section, name, Site::Handler, ir::signal_type,
                                        [&node, port](Body& body) { check_handler(body, node, port); });
    if (index && require_first(environment_, first_[name], source::cover(section.keyword, node.port->span)))
      parts_.handlers[*index] = handler;
  }

  AtomicInfo& atomic_;
  ir::Atomic& parts_;
  const Environment& environment_;
  std::map<std::string, std::optional<Span>> first_;
  std::optional<Span> any_handler_;
};

} // namespace

void define_sections(AtomicInfo& atomic, const std::vector<syntax::Section>& sections) {
  SectionDefiner definer(atomic);
  for (const syntax::Section& section : sections) {
    if (atomic.processes && is_derived_from_processes(section))
      report_derived(*atomic.environment, section, *std::ranges::find_if(sections, brings_processes));
    else
      std::visit([&](const auto& node) { definer.define(node, section); }, section.node);
  }
  if (atomic.processes)
    atomic.parts().processes->mailboxes.resize(atomic.model.inputs.size());
  definer.reject_mixed_external();
}

} // namespace devsc::check
