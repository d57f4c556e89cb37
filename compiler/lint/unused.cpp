#include "ir/walk.h"
#include "lint/codes.h"
#include "lint/lints.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace devsc::lint {
namespace {

void walk_model(const Subject& subject, const ir::Visitor& visitor) {
  for (const ir::FunctionId function : ir::reachable_functions(subject.program, ir::sections(subject.model)))
    ir::walk(subject.program, subject.program.functions[function].body, visitor);
}

/// Adds the variants that the expression may give, and says whether it can give no others.
bool collect_variants(const ir::Program& program, ir::ExprId id, std::int64_t field, std::set<std::int64_t>& variants) {
  const ir::Expr& expr = program.exprs[id];
  switch (expr.op) {
  case ir::Op::Integer:
    variants.insert(expr.value);
    return true;
  case ir::Op::Conditional:
    return collect_variants(program, expr.operands[1], field, variants) &&
           collect_variants(program, expr.operands[2], field, variants);
  case ir::Op::Bind:
    return collect_variants(program, expr.operands[1], field, variants);
  default:
    return expr.op == ir::Op::Member && expr.value == field;
  }
}

/// Of a named enum, which may serve other fields too, only the variants that this field is tested for are expected.
std::vector<std::string> unentered_variants(const Subject& subject, std::int64_t field, const ir::Type& type) {
  const ir::Program& program = subject.program;
  const auto is_field = [&](ir::ExprId id) {
    return program.exprs[id].op == ir::Op::Member && program.exprs[id].value == field;
  };
  std::set<std::int64_t> entered;
  std::set<std::int64_t> tested;
  bool is_exact = true;
  const auto on_expr = [&](ir::ExprId, const ir::Expr& expr) {
    if (expr.op == ir::Op::Equal && is_field(expr.operands[0]) && program.exprs[expr.operands[1]].op == ir::Op::Integer)
      tested.insert(program.exprs[expr.operands[1]].value);
  };
  const auto on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
    if (stmt.kind == ir::StmtKind::Assign && is_field(stmt.operands[0]))
      is_exact &= collect_variants(program, stmt.operands[1], field, entered);
  };
  walk_model(subject, {on_expr, on_stmt});
  std::vector<std::string> missing;
  for (std::int64_t variant = 0; is_exact && variant < std::ssize(type.variants); ++variant)
    if (!entered.contains(variant) && (type.name.empty() || tested.contains(variant)))
      missing.push_back(type.variants[variant]);
  return missing;
}

} // namespace

void find_unused_ports(const Subject& subject) {
  const ir::Model& model = subject.model;
  const bool has_processes = model.atomic()->processes.has_value();
  for (std::size_t i = 0; i < model.inputs.size(); ++i) {
    const ir::Port& port = model.inputs[i];
    if (model.atomic()->external || model.atomic()->handlers[i])
      continue;
    subject.diagnostics
        .warning(codes::unhandled_input, port.span,
                 fmt::format("input `{}` has no handler, so its messages are ignored", port.name))
        .with_help(fmt::format("handle it, {}or say that this is meant: `δext {}{}{} {}`",
                               has_processes ? "`receive` from it, " : "", port.name, port.is_array ? "[i]" : "",
                               port.type == ir::signal_type ? "" : "(v)", has_processes ? "{}" : "{ keep; }"));
  }

  std::set<std::size_t> emitted;
  walk_model(subject, {.on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
               if (stmt.kind == ir::StmtKind::Emit)
                 emitted.insert(stmt.value);
             }});
  for (std::size_t i = 0; i < model.outputs.size(); ++i)
    if (!emitted.contains(i))
      subject.diagnostics
          .warning(codes::unused_output, model.outputs[i].span,
                   fmt::format("nothing is ever emitted on output `{}`", model.outputs[i].name))
          .with_help(fmt::format("`emit` on it in {}, or remove it", has_processes ? "a process or a handler" : "`λ`"));
}

void find_unused_processes(const Subject& subject) {
  const ir::Processes& processes = *subject.model.atomic()->processes;
  for (const ir::Function& function : subject.program.functions) {
    if (!function.is_process || function.model != subject.id)
      continue;
    const std::string name = function.name.substr(function.name.rfind('.') + 1);
    if (std::ranges::count(processes.kinds, name, &ir::ProcessKind::name) == 0 &&
        std::ranges::count(processes.calls, name, &ir::ProcessCall::callee) == 0)
      subject.diagnostics
          .warning(codes::unused_process, function.span,
                   fmt::format("process `{}` never runs: nothing starts it, and no started process calls it", name))
          .with_help(fmt::format("write `start {}({});` in `s0`, a handler or a process, or remove it", name,
                                 function.parameter_count > 0 ? "…" : ""));
  }
}

void find_unused_resources(const Subject& subject) {
  for (const ir::Resource& resource : subject.model.atomic()->processes->resources)
    if (!resource.is_seized)
      subject.diagnostics
          .warning(codes::unused_resource, resource.span, fmt::format("resource `{}` is never seized", resource.name))
          .with_help("`seize` it in a process, or remove it");
}

void find_unentered_variants(const Subject& subject) {
  const std::vector<ir::Member>& members = subject.model.atomic()->members;
  for (std::int64_t i = 0; i < std::ssize(members); ++i) {
    const ir::Type& type = subject.program.types[members[i].type];
    if (members[i].role != ir::Member::Role::Field || members[i].is_hidden || type.kind != ir::TypeKind::Enum)
      continue;
    for (const std::string& variant : unentered_variants(subject, i, type))
      subject.diagnostics
          .warning(codes::unentered_variant, members[i].span,
                   fmt::format("`{}` never becomes `{}`", members[i].name, variant))
          .with_help(
              fmt::format("add the transition that sets `{} = {};`, or remove the variant", members[i].name, variant));
  }
}

} // namespace devsc::lint
