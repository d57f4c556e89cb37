#include "check/requests.h"

#include "check/convert.h"
#include "check/expressions.h"
#include "check/resources.h"
#include "check/statements.h"
#include "check/structs.h"
#include "check/type_rules.h"
#include "check/types.h"
#include "check/wording.h"

#include <algorithm>
#include <numeric>

namespace devsc::check {
namespace {

std::optional<std::uint32_t> require_resource(const Body& body, const syntax::Need& need) {
  const std::optional<std::uint32_t> found = find_resource(body, need.resource.text);
  if (!found)
    body.environment
        .unknown(codes::unknown_name, need.resource, fmt::format("unknown resource `{}`", need.resource.text),
                 names_of(body.environment.atomic->parts().processes->resources), body.environment.damaged)
        .with_note(
            body.find_local(need.resource.text)
                ? "here that is the name of a local value"
                : fmt::format("`resource {} = 1;` among the model's sections would declare it", need.resource.text));
  return found && check_resource_use(body, *found, need.resource.span, need.index || need.any) ? found : std::nullopt;
}

ExprId check_plain_element(Body& body, const syntax::Need& need, std::optional<std::uint32_t> declaration) {
  std::optional<ExprId> index;
  if (need.index)
    index = check_value(body, *need.index, declaration ? index_type(resource_at(body, *declaration)) : ir::error_type);
  return declaration ? element_of(body, *declaration, index, need.span) : body.invalid(need.span);
}

ExprId check_amount(Body& body, const syntax::Need& need) {
  return need.amount ? check_as(body, *need.amount, ir::int_type, "an amount")
                     : body.integer(1, ir::int_type, need.span);
}

/// The list is evaluated, then the amount, and then each alternative is added.
StmtId check_alternatives(Body& body, const syntax::Need& need, std::optional<std::uint32_t> declaration) {
  const std::uint32_t amount = body.temporary(ir::int_type, need.span);
  const StmtId loop = check_for(body, *need.any, need.span, [&] {
    const Span name = need.any->first.span;
    const Body::Local* index = body.find_local(need.any->first.text);
    if (!index && declaration)
      body.error(codes::bad_request, name, "`any` needs a name for what it chooses");
    const ExprId element = declaration && index
                               ? element_of(body, *declaration, body.read_local(index->index, name), need.span)
                               : body.invalid(name);
    return ir::Block{body.act(ir::Act::Need, need.span, {element, body.read_local(amount, need.span)}, 1)};
  });
  ir::Block block;
  for (ExprId& operand : body.program.stmts[loop].operands)
    if (need.amount)
      operand = body.read_local(body.hold(operand, block), body[operand].span);
  block.insert(block.end(), {body.statement(StmtKind::Declare, need.span, {check_amount(body, need)}, amount), loop});
  const StmtId whole = body.act(ir::Act::AnyNeed, need.span);
  body.program.stmts[whole].body = std::move(block);
  return whole;
}

/// Resources that one request names share its key. Gives each the least declaration that it is thus joined to.
std::vector<std::uint32_t> group_resources(const ProcessInfo& info) {
  std::vector<std::uint32_t> groups(info.extents.size());
  std::iota(groups.begin(), groups.end(), 0);
  for (const Request& request : info.requests) {
    for (const std::uint32_t resource : request.resources) {
      const auto [kept, merged] = std::minmax({groups[resource], groups[request.resources.front()]});
      std::ranges::replace(groups, merged, kept);
    }
  }
  return groups;
}

void warn_of_mixed_keys(const AtomicInfo& atomic) {
  const ir::Program& program = atomic.environment->context.program;
  std::map<std::uint32_t, Span> with_key;
  for (const Request& request : atomic.processes->requests)
    for (const std::uint32_t resource : request.resources)
      if (request.key)
        with_key.emplace(resource, program.exprs[*request.key].span);
  for (const Request& request : atomic.processes->requests)
    for (const std::uint32_t resource : request.resources)
      if (!request.key && with_key.contains(resource))
        atomic.environment
            ->warning(codes::mixed_keys, program.stmts[request.statement].span,
                      fmt::format("this request for `{}` has no `by`, but another has",
                                  atomic.parts().processes->resources[resource].name))
            .with_secondary(with_key.at(resource), "the other's key")
            .with_help("give it a key too: without one it has the start of the keys' type, such as 0, and stands ahead "
                       "of `by 1`");
}

} // namespace

void check_seize(Body& body, const syntax::SeizeStmt& seize, Span span, ir::Block& into) {
  const Span head = source::cover({span.file, span.begin, span.begin}, seize.key             ? seize.key->span
                                                                       : seize.needs.empty() ? span
                                                                                             : seize.needs.back().span);
  Request request{body.function, body.act(ir::Act::Seize, head, {}, seize.body ? 1 : 0)};
  ir::Stmt& stmt = body.program.stmts[request.statement];
  const syntax::Need* choice = nullptr;
  std::optional<std::uint32_t> chosen_from;
  for (const syntax::Need& need : seize.needs) {
    const std::optional<std::uint32_t> declaration = require_resource(body, need);
    if (declaration) {
      request.resources.push_back(*declaration);
      body.environment.atomic->parts().processes->resources[*declaration].is_seized = true;
    }
    if (!need.any) {
      const ExprId element = check_plain_element(body, need, declaration);
      stmt.otherwise.push_back(body.act(ir::Act::Need, need.span, {element, check_amount(body, need)}));
      continue;
    }
    if (choice)
      body.error(codes::bad_request, need.span, "a request has at most one `any`")
          .with_secondary(choice->span, "the first is here");
    choice = &need;
    chosen_from = declaration;
    stmt.otherwise.push_back(check_alternatives(body, need, declaration));
  }
  if (seize.key)
    request.key = check_value(body, *seize.key);
  stmt.operands = {request.key.value_or(body.integer(0, ir::int_type, head))};
  into.push_back(request.statement);
  if (!request.resources.empty())
    body.environment.atomic->processes->requests.push_back(std::move(request));

  std::optional<Body::Scope> scope;
  if (seize.body)
    scope.emplace(body);
  ir::Block& granted = seize.body ? stmt.body : into;
  if (choice) {
    const syntax::Name& name = choice->any->first;
    const ExprId index = chosen_from ? chosen_index(body, *chosen_from, name.span, granted) : body.invalid(name.span);
    granted.push_back(
        body.statement(StmtKind::Declare, name.span, {index}, body.declare(name, body.type_of(index), LocalRole::Let)));
  }
  if (seize.body)
    std::ranges::copy(check_block(body, *seize.body), std::back_inserter(granted));
}

void check_release(Body& body, const syntax::ReleaseStmt& release, ir::Block& into) {
  for (const syntax::Need& need : release.needs) {
    std::vector operands{check_plain_element(body, need, require_resource(body, need))};
    if (need.amount)
      operands.push_back(check_amount(body, need));
    into.push_back(body.act(ir::Act::Release, need.span, std::move(operands)));
  }
}

void unify_keys(AtomicInfo& atomic) {
  ProcessInfo& info = *atomic.processes;
  const std::vector<std::uint32_t> groups = group_resources(info);
  std::map<std::uint32_t, std::pair<TypeId, Span>> types; // by group, with the first key
  for (const Request& request : info.requests) {
    const Body body(*atomic.environment, request.function, Site::Process);
    if (!request.key || body.failed(*request.key))
      continue;
    const Span span = body[*request.key].span;
    const TypeId own = without_ranges(body, body.type_of(*request.key), span);
    auto& [type, first] = types.try_emplace(groups[request.resources.front()], own, span).first->second;
    require_key(*atomic.environment, own, span);
    if (const std::optional<TypeId> common = common_type(body, type, own, span))
      type = *common;
    else
      body.error(codes::type_mismatch, span,
                 fmt::format("this key is of type `{}`, but one that it must be compared with is of type `{}`",
                             body.types.name(own), body.types.name(type)))
          .with_secondary(first, "the other key")
          .with_note("all keys for a resource, and for those that are requested with it, have one type");
  }
  if (atomic.faulty)
    return;
  for (const auto& [group, found] : types)
    if (std::ranges::find(info.key_types, found.first) == info.key_types.end())
      info.key_types.push_back(found.first);
  if (info.key_types.empty())
    info.key_types.push_back(ir::int_type);
  for (const std::uint32_t group : groups)
    info.key_positions.push_back(
        types.contains(group) ? std::ranges::find(info.key_types, types.at(group).first) - info.key_types.begin() : 0);
  for (const Request& request : info.requests) {
    Body body(*atomic.environment, request.function, Site::Process);
    ir::Stmt& stmt = body.program.stmts[request.statement];
    const TypeId type = info.key_types[info.key_positions[request.resources.front()]];
    stmt.operands = {request.key ? convert(body, *request.key, type, "a key")
                                 : start_value(body, type, stmt.span, "a key")};
  }
  warn_of_mixed_keys(atomic);
}

} // namespace devsc::check
