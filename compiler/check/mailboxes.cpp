#include "check/mailboxes.h"

#include "check/lookup.h"
#include "check/ports.h"
#include "check/resources.h"
#include "check/types.h"
#include "ir/footprint.h"

#include <algorithm>

namespace devsc::check {
namespace {

/// The port whose mailbox the place is in; null if it is in none.
const ir::Port* port_of(const Body& body, ExprId place) {
  const ir::Expr& root = ir::root_of(body.program, place);
  const AtomicInfo* atomic = body.environment.atomic;
  if (root.op != Op::Member || !atomic->processes)
    return nullptr;
  const auto& mailboxes = atomic->parts().processes->mailboxes;
  const auto found = std::ranges::find(mailboxes, std::optional(static_cast<std::uint32_t>(root.value)));
  return found == mailboxes.end() ? nullptr : &atomic->model.inputs[found - mailboxes.begin()];
}

} // namespace

std::optional<std::uint32_t> find_mailbox(const Body& body, const std::string& name) {
  const AtomicInfo* atomic = body.environment.atomic;
  if (!atomic || !atomic->processes || body.find_local(name) || find_resource(body, name))
    return std::nullopt;
  const ir::Atomic& parts = atomic->parts();
  const std::optional<std::uint32_t> port = position_of(atomic->model.inputs, name);
  // While bounds and sizes are checked, it is not known yet which ports have handlers.
  const bool is_free = port && *port < parts.processes->mailboxes.size() && !parts.handlers[*port];
  return is_free && position_of(parts.members, name) == parts.processes->mailboxes[*port] ? port : std::nullopt;
}

ExprId read_mailbox(const Body& body, std::uint32_t port, Span use) {
  AtomicInfo& atomic = *body.environment.atomic;
  const ir::Port& declared = atomic.model.inputs[port];
  std::vector<ir::Member>& members = atomic.parts().members;
  std::optional<std::uint32_t>& member = atomic.parts().processes->mailboxes[port];
  if (!member) {
    const TypeId one =
        compose(body, TypeKind::List, declared.type == ir::signal_type ? ir::bool_type : declared.type, use);
    member = members.size();
    members.push_back(
        {declared.name, declared.is_array ? compose(body, TypeKind::List, one, use) : one, declared.span});
    atomic.member_docs[*member] = declared.doc;
  }
  record_port(body.context, declared, use);
  return body.make(Op::Member, members[*member].type, use, {}, *member);
}

bool is_mailbox(const Body& body, ExprId place) {
  const ir::Port* port = port_of(body, place);
  const ir::Expr& expr = body[place];
  return port &&
         (port->is_array ? expr.op == Op::Index && body[expr.operands[0]].op == Op::Member : expr.op == Op::Member);
}

bool is_within_mailbox(const Body& body, ExprId place) { return port_of(body, place) != nullptr; }

} // namespace devsc::check
