#include "check/equations.h"

#include "check/arguments.h"
#include "check/expressions.h"
#include "check/extents.h"
#include "check/literals.h"
#include "check/lookup.h"
#include "check/names.h"
#include "check/ports.h"
#include "ir/continuity.h"
#include "ir/walk.h"

#include <cmath>

namespace devsc::check {
namespace {

constexpr double default_relative = 1e-6, default_absolute = 1e-9;

/// Empty, with an error, unless the equation names a field of a type that suits it.
std::optional<std::uint32_t> find_field(const Body& body, const syntax::Equation& equation) {
  const AtomicInfo& atomic = *body.environment.atomic;
  const std::vector<ir::Member>& members = atomic.parts().members;
  const syntax::Name& name = equation.field;
  const std::optional<std::uint32_t> index = position_of(members, name.text);
  if (!index) {
    std::vector<std::string> fields;
    for (const ir::Member& member : members)
      if (member.role == ir::Member::Role::Field)
        fields.push_back(member.name);
    body.environment
        .unknown(codes::unknown_name, name, fmt::format("unknown field `{}`", name.text), fields,
                 body.environment.damaged)
        .with_note(
            fmt::format("`S {{ {}: {}; }}` would declare it", name.text, equation.index ? "list<real>" : "real"));
    return std::nullopt;
  }
  record_member(body.context, atomic, *index, name.span);
  const ir::Member& member = members[*index];
  const ir::Type& type = body.types[member.type];
  const bool is_list = type.kind == TypeKind::List && type.element == ir::real_type;
  if (member.type == ir::error_type)
    return std::nullopt;
  if (member.role != ir::Member::Role::Field)
    body.error(codes::bad_equation, name.span, fmt::format("`{}` is a parameter, so it cannot change", name.text))
        .with_help("give the equation to a field that starts with its value");
  else if (member.type != ir::real_type && !is_list)
    body.error(codes::bad_equation, name.span,
               fmt::format("only a `real` or a `list<real>` can have an equation, but `{}` is of type `{}`", name.text,
                           body.types.name(member.type)))
        .with_secondary(member.span, "declared here");
  else if (is_list && !equation.index)
    body.error(codes::bad_equation, name.span, fmt::format("`{}` is a list, so its equation needs a range", name.text))
        .with_help(fmt::format("name the items, as in `der {}[i in 0..<n] = …;`", name.text));
  else if (!is_list && equation.index)
    body.error(codes::bad_equation, name.span, fmt::format("`{}` is one real, so it takes no index", name.text))
        .with_secondary(member.span, "declared here");
  else
    return index;
  return std::nullopt;
}

bool is_first_for_field(const Body& body, const ir::Equation& equation) {
  const ir::Atomic& parts = body.environment.atomic->parts();
  const auto earlier = std::ranges::find(parts.equations->all, equation.member, &ir::Equation::member);
  if (equation.is_array || earlier == parts.equations->all.end())
    return true;
  body.error(codes::bad_equation, equation.span,
             fmt::format("`{}` has two equations", parts.members[equation.member].name))
      .with_secondary(earlier->span, "the first is here")
      .with_help("add their right sides up, or choose between them with `?:`");
  return false;
}

void declare_equation(Body& configure, const syntax::Equation& written, const syntax::Section& section) {
  const AtomicInfo& atomic = *configure.environment.atomic;
  const std::optional<std::uint32_t> member = find_field(configure, written);
  ir::Equation equation{.member = member.value_or(0), .span = written.field.span};
  std::optional<TypeId> index_enum;
  if (written.index) {
    const Extent extent = derive_extent(configure, *written.index, "der " + written.field.text, "equations");
    equation.is_array = true;
    equation.low_member = extent.low_member;
    equation.size_member = extent.size_member;
    index_enum = extent.index_enum;
  }
  equation.rate =
      define_function(configure.environment, fmt::format("{}.der {}", atomic.model.full_name, written.field.text),
                      section.span, ir::real_type, Site::Equation, [&written, &section, index_enum](Body& body) {
                        if (written.index)
                          declare_index_parameter(body, *written.index, index_enum);
                        const ExprId rate = check_as(body, *written.rate, ir::real_type,
                                                     fmt::format("the change per second of `{}`", written.field.text));
                        body.function.body.push_back(body.statement(StmtKind::Return, section.span, {rate}));
                      });
  if (member && is_first_for_field(configure, equation)) {
    atomic.parts().members[*member].is_continuous = true;
    atomic.parts().equations->all.push_back(equation);
  }
}

void check_tolerance(Body& body, const syntax::Expr& written, const std::string& name) {
  const Span span = written.span;
  const ExprId value = body.restricted(check_as(body, written, ir::real_type, fmt::format("the {} tolerance", name)),
                                       Site::Tolerance, 0);
  const std::string rule = "a tolerance must be finite and not negative";
  ir::Block& code = body.function.body;
  if (body[value].op == Op::Real) {
    if (!(body[value].real >= 0 && std::isfinite(body[value].real)))
      body.error(codes::out_of_range, span, rule);
    code = {body.statement(StmtKind::Return, span, {value})};
    return;
  }
  const std::uint32_t local = body.hold(value, code);
  const auto is = [&](Op op, double bound) {
    return body.make(op, ir::bool_type, span, {body.read_local(local, span), real_literal(body, bound, span)});
  };
  code.push_back(
      body.statement(StmtKind::If, span,
                     {body.make(Op::And, ir::bool_type, span, {is(Op::GreaterEqual, 0), is(Op::Less, HUGE_VAL)})}));
  body.program.stmts[code.back()].body = {body.statement(StmtKind::Return, span, {body.read_local(local, span)})};
  const ExprId why = body.make(Op::String, ir::string_type, span);
  body[why].text = rule;
  code.push_back(body.statement(StmtKind::Illegal, span, {why}));
}

/// `written` is null if it is left out.
FunctionId define_tolerance(const Body& configure, const std::string& name, const syntax::Expr* written,
                            double otherwise) {
  const ir::Model& model = configure.environment.atomic->model;
  const Span span = written ? written->span : model.span;
  return define_function(configure.environment, fmt::format("{}.{} tolerance", model.full_name, name), span,
                         ir::real_type, Site::Function, [=](Body& body) {
                           if (written)
                             return check_tolerance(body, *written, name);
                           body.function.body = {
                               body.statement(StmtKind::Return, span, {real_literal(body, otherwise, span)})};
                         });
}

/// The relative one and the absolute one; null where it is left out.
std::array<const syntax::Expr*, 2> find_tolerances(Body& configure, const std::vector<syntax::Section>& sections) {
  std::array<const syntax::Expr*, 2> found{};
  std::optional<Span> first;
  for (const syntax::Section& section : sections) {
    const auto* tolerance = std::get_if<syntax::Tolerance>(&section.node);
    if (!tolerance || !require_first(configure.environment, first, section.keyword))
      continue;
    if (!configure.environment.atomic->parts().equations && !configure.environment.damaged)
      configure.error(codes::misplaced, section.keyword, "`tolerance` is for a model with equations")
          .with_help("give a field one, as in `der level = -level / 60;`, or remove this");
    const auto passed = match_arguments(configure, {"tolerance", section.span, tolerance->bounds},
                                        {{"relative", false}, {"absolute", false}});
    for (const Passed& each : passed.value_or(std::vector<Passed>()))
      found.at(each.slot) = each.written->value.get();
  }
  return found;
}

void refuse_equalities(const AtomicInfo& atomic, ExprId condition) {
  const ir::Program& program = atomic.environment->context.program;
  const ir::Continuity continuity(program, atomic.parts(), condition);
  ir::walk(program, condition, {.on_expr = [&](ExprId, const ir::Expr& expr) {
             if ((expr.op != Op::Equal && expr.op != Op::NotEqual) ||
                 program.types.is_optional(program.exprs[expr.operands[0]].type))
               return;
             const auto varying = std::ranges::find_if(expr.operands, [&](ExprId id) { return continuity.varies(id); });
             if (varying != expr.operands.end())
               atomic.environment
                   ->error(codes::bad_equation, expr.span,
                           fmt::format("`{}` is continuous, so a process cannot wait on `{}` of it",
                                       atomic.environment->context.sources.text(program.exprs[*varying].span),
                                       expr.op == Op::Equal ? "==" : "!="))
                   .with_note("it would almost always pass the value between two ticks")
                   .with_help("compare it with `<`, `<=`, `>` or `>=`");
           }});
}

void refuse_resizing(const AtomicInfo& atomic, const ir::Expr& change) {
  const ir::Expr& list = atomic.environment->context.program.exprs[change.operands[0]];
  if (list.op == Op::Member && atomic.parts().members[list.value].is_continuous)
    atomic.environment
        ->error(
            codes::bad_equation, change.span,
            fmt::format("`{}` has an equation, so its length may not change", atomic.parts().members[list.value].name))
        .with_help("give it its whole length in `S` or `s0`, and let the items that are not in use have a rate of 0");
}

} // namespace

void declare_equations(Body& configure, const std::vector<syntax::Section>& sections) {
  std::optional<ir::Equations>& equations = configure.environment.atomic->parts().equations;
  for (const syntax::Section& section : sections) {
    if (const auto* written = std::get_if<syntax::Equation>(&section.node)) {
      if (!equations)
        equations.emplace();
      declare_equation(configure, *written, section);
    }
  }
  const auto [relative, absolute] = find_tolerances(configure, sections);
  if (!equations)
    return;
  equations->relative_tolerance = define_tolerance(configure, "relative", relative, default_relative);
  equations->absolute_tolerance = define_tolerance(configure, "absolute", absolute, default_absolute);
}

void check_continuous_uses(const AtomicInfo& atomic) {
  if (!atomic.parts().equations)
    return;
  const ir::Program& program = atomic.environment->context.program;
  const auto on_expr = [&](ExprId, const ir::Expr& expr) {
    if (ir::changes_place(expr.op))
      refuse_resizing(atomic, expr);
  };
  const auto on_stmt = [&](StmtId, const ir::Stmt& stmt) {
    if (stmt.kind != StmtKind::Act)
      return;
    if (stmt.act == ir::Act::WaitUntil || stmt.act == ir::Act::When)
      refuse_equalities(atomic, stmt.operands[0]);
    else if (stmt.act == ir::Act::Receive)
      refuse_resizing(atomic, {.span = stmt.span, .operands = stmt.operands});
  };
  std::vector<std::optional<FunctionId>> written = atomic.parts().handlers;
  written.insert(written.end(), atomic.processes->ids.begin(), atomic.processes->ids.end());
  for (const std::optional<FunctionId> function : written)
    if (function)
      ir::walk(program, program.functions[*function].body, {on_expr, on_stmt});
}

} // namespace devsc::check
