#include "explore/routes.h"
#include "ir/walk.h"
#include "lint/codes.h"
#include "lint/lints.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace devsc::lint {
namespace {

using explore::Link;
using explore::Route;

/// Whether every message gets through, to a fixed receiver, and has a say in what is delivered. A coupling that
/// delivers a value of its own, or lets only some messages pass, is a switch, and switches may share an input.
bool passes_every_value(const ir::Program& program, const Link& link) {
  const ir::Coupling& coupling = *link.coupling;
  bool reads_message = !coupling.value;
  if (coupling.value)
    ir::walk(program, *coupling.value, {[&](ir::ExprId, const ir::Expr& expr) {
               reads_message |= expr.op == ir::Op::Local && expr.value == coupling.message;
             }});
  return reads_message && link.to && !coupling.filter;
}

/// Two outputs of one component that are translated into the type are that component's ways to set one quantity.
bool are_rivals(const NetworkSubject& subject, const Route& a, const Route& b) {
  const auto is_translated = [&](const Route& route) {
    return port_at(subject.program, subject.network, route.from).outer_type() !=
           port_at(subject.program, subject.network, route.to).outer_type();
  };
  return a.from.instance != b.from.instance || a.from.instance == 0 || a.from == b.from || !is_translated(a) ||
         !is_translated(b);
}

void report_rivals(const NetworkSubject& subject, const Route& a, const Route& b) {
  const auto [end_of_a, end_of_b] =
      std::mismatch(a.links.rbegin(), a.links.rend() - 1, b.links.rbegin(), b.links.rend() - 1);
  const Link* first = *end_of_a;
  const Link* second = *end_of_b;
  if (second->coupling->to.span < first->coupling->to.span)
    std::swap(first, second);
  if (!subject.reported.emplace(second->coupling->to.span, "").second)
    return;
  const ir::Program& program = subject.program;
  source::Diagnostic& warning = subject.diagnostics.warning(
      codes::second_sender, second->coupling->to.span,
      fmt::format("`{}` has two senders, but each `{}` replaces the one before, so one of them is lost",
                  name_of(program, subject.network, *second->to),
                  program.types.name(port_at(program, subject.network, a.to).type)));
  if (first->coupling != second->coupling)
    warning.with_secondary(first->coupling->to.span, "the other coupling");
  warning
      .with_note(fmt::format("they are `{}` and `{}`", name_of(program, subject.network, a.from),
                             name_of(program, subject.network, b.from)))
      .with_help("combine them first, in a block that has an input for each, such as `Sum`");
}

} // namespace

void find_second_senders(const NetworkSubject& subject, const std::set<ir::TypeId>& one_sender_types) {
  if (one_sender_types.empty())
    return;
  const explore::Routes found = find_routes(subject.program, subject.network, explore::Senders::All);
  std::map<explore::Terminal, const Route*> first_routes;
  for (const Route& route : found.routes) {
    if (!one_sender_types.contains(port_at(subject.program, subject.network, route.to).outer_type()) ||
        !std::ranges::all_of(route.links, [&](const Link* link) { return passes_every_value(subject.program, *link); }))
      continue;
    if (const auto [first, is_new] = first_routes.emplace(route.to, &route);
        !is_new && are_rivals(subject, *first->second, route))
      report_rivals(subject, *first->second, route);
  }
}

} // namespace devsc::lint
