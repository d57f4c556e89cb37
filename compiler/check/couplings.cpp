#include "check/couplings.h"

#include "check/components.h"
#include "check/convert.h"
#include "check/expressions.h"
#include "check/families.h"
#include "check/lookup.h"
#include "check/ports.h"
#include "check/statements.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace devsc::check {
namespace {

enum class End : std::uint8_t { Sender, Receiver };

struct CheckedEnd {
  ir::Endpoint endpoint;
  const ir::Port* port = nullptr; ///< null after an error
};

/// Whether it is the `name[k]` of that `for k in name`.
bool is_each_member(const Body& body, const syntax::ComponentRef& written, const Body::MemberLoop& loop) {
  const Body::Component* family = body.find_component(written.name.text);
  const syntax::Name* key = written.indices.size() == 1 ? bare_name(*written.indices.front()) : nullptr;
  const Body::Local* local = key ? body.find_local(key->text) : nullptr;
  return family && family->id == loop.family && local && local->index == loop.key;
}

/// The index of a sender in a family. `loop` is the one whose member it is, if any.
std::optional<std::vector<ExprId>> check_sender_key(const Body& body, const syntax::ComponentRef& written,
                                                    std::optional<Body::MemberLoop> loop) {
  if (!loop) {
    body.error(codes::bad_coupling, written.span,
               fmt::format("a member sends only as `{0}[k]` inside `for k in {0}`", written.name.text))
        .with_help("to couple only some of the members, end the coupling with a filter such as `when k == …`");
    return std::nullopt;
  }
  const Span span = written.indices.front()->span;
  body.record(span, *body.find_local(loop->key));
  return std::vector{body.read_local(loop->key, span)};
}

/// The model that has the port: the owner, or that of a component.
const ModelInfo* check_holder(Body& body, const ModelInfo& owner, const syntax::Endpoint& written, End end,
                              std::optional<Body::MemberLoop> loop, ir::Endpoint& endpoint) {
  const ir::Model& model = body.program.models[owner.id];
  const std::string& name = written.port.text;
  if (!written.component) {
    if (!body.find_component(name) || position_of(model.inputs, name) || position_of(model.outputs, name))
      return &owner;
    if (!body.environment.damaged)
      body.error(codes::bad_coupling, written.span,
                 fmt::format("`{}` is a component, but a coupling joins ports", name))
          .with_help(fmt::format("name one of its ports, as in `{}.port`", name));
    return nullptr;
  }
  endpoint.component = require_component(body, owner, written.component->name);
  const auto indices =
      end == End::Sender && is_family(body, endpoint.component)
          ? check_sender_key(body, *written.component, loop)
          : check_component_indices(body, endpoint.component, written.component->name, written.component->indices);
  if (!indices)
    return nullptr;
  for (const ExprId index : *indices)
    endpoint.indices.push_back(body.restricted(index, Site::Coupling));
  return &body.context.models.at(body.program.components[*endpoint.component].model);
}

CheckedEnd check_end(Body& body, const ModelInfo& owner, const syntax::Endpoint& written, End end,
                     std::optional<Body::MemberLoop> loop = {}) {
  CheckedEnd checked{{.span = written.span}};
  const ModelInfo* holder = check_holder(body, owner, written, end, loop, checked.endpoint);
  if (written.index)
    checked.endpoint.port_index = body.restricted(check_index(body, *written.index), Site::Coupling);
  if (!holder)
    return checked;
  const bool is_input = (end == End::Sender) != written.component.has_value();
  const std::optional<std::uint32_t> index =
      require_port(body, *holder, written.port, is_input ? syntax::Direction::Input : syntax::Direction::Output,
                   end == End::Sender ? "a coupling starts at a component's output or the model's own input"
                                      : "a coupling ends at a component's input or the model's own output");
  if (!index)
    return checked;
  const ir::Model& model = body.program.models[holder->id];
  const ir::Port& port = (is_input ? model.inputs : model.outputs)[*index];
  checked.endpoint.port = *index;
  if (check_port_indexing(body, port, written.port, written.index != nullptr))
    checked.port = &port;
  return checked;
}

void report_port_mismatch(const Body& body, const CheckedEnd& from, const CheckedEnd& to) {
  const std::string_view sender = body.text(from.endpoint.span);
  const std::string_view receiver = body.text(to.endpoint.span);
  const bool is_signal = from.port->type == ir::signal_type;
  const std::string sent = is_signal ? "is a bare signal" : fmt::format("sends `{}`", body.types.name(from.port->type));
  body.error(codes::bad_coupling, to.endpoint.span,
             fmt::format("`{}` takes `{}`, but `{}` {}", receiver, body.types.name(to.port->type), sender, sent))
      .with_help(is_signal ? fmt::format("say what is delivered: `{} -> {}(…);`", sender, receiver)
                           : fmt::format("translate the message: `{}(m) -> {}(…);`", sender, receiver));
}

/// What is delivered, unless that is the message as it is or nothing.
std::optional<ExprId> check_delivery(Body& body, const syntax::Delivery& target, const CheckedEnd& from,
                                     const CheckedEnd& to, std::uint32_t message) {
  const std::string destination = fmt::format("port `{}`", target.endpoint.port.text);
  if (target.translation) {
    const bool fits = to.port && check_port_value(body, *to.port, target.endpoint.port, true);
    return body.restricted(
        check_as(body, *target.translation, fits ? to.port->outer_type() : ir::error_type, destination),
        Site::Coupling);
  }
  if (!from.port || !to.port || to.port->type == ir::signal_type)
    return std::nullopt;
  const TypeId sent = from.port->outer_type();
  const TypeId taken = to.port->outer_type();
  if (sent != ir::error_type && taken != ir::error_type && !converts_when_run(body.types, sent, taken)) {
    report_port_mismatch(body, from, to);
    return std::nullopt;
  }
  const ExprId read = body.read_local(message, target.endpoint.span);
  const ExprId converted = convert(body, read, taken, destination);
  return converted == read ? std::nullopt : std::optional(converted);
}

/// Checks receivers of one coupling that run together. The sender, the filter and the delay are checked again for each,
/// because an expression has only one parent.
class RouteChecker {
public:
  RouteChecker(Body& body, const ModelInfo& owner, const syntax::Coupling& written, Span span)
      : body_(body), owner_(owner), written_(written), span_(span) {
    for (const Body::MemberLoop& loop : body.member_loops) {
      if (written.from.component && is_each_member(body, *written.from.component, loop))
        sender_ = loop;
      else
        broadcasts_.push_back(loop);
      late_locals_.push_back(loop.key);
    }
  }

  bool has_loop() const { return written_.loop || !broadcasts_.empty(); }

  StmtId check(std::span<const syntax::CouplingTarget> targets) {
    std::vector<CheckedEnd> senders(targets.size());
    std::ranges::generate(senders, [&] { return check_end(body_, owner_, written_.from, End::Sender, sender_); });
    const ir::Port* port = senders.front().port;
    const bool has_type = port && (!written_.message || check_port_value(body_, *port, written_.from.port, true));
    const Body::Scope scope(body_);
    message_ = body_.declare(written_.message.value_or(syntax::Name{"", written_.from.span}),
                             has_type ? port->outer_type() : ir::error_type, LocalRole::Message);
    const Site outer = std::exchange(body_.site, Site::Coupling);
    const ir::Block routes = in_loops([&] {
      ir::Block checked;
      for (std::size_t i = 0; i < targets.size(); ++i)
        checked.push_back(check_route(senders[i], targets[i]));
      return checked;
    });
    body_.site = outer;
    return has_loop() ? holding(body_.statement(StmtKind::CoupleEach, span_), routes) : routes.front();
  }

private:
  StmtId holding(StmtId stmt, ir::Block inside) const {
    body_.program.stmts[stmt].body = std::move(inside);
    return stmt;
  }

  ir::Block in_loops(const std::function<ir::Block()>& check_inside) {
    ir::Block block = written_.loop ? ir::Block{check_loop(*written_.loop, check_inside)} : check_inside();
    for (const Body::MemberLoop& loop : std::views::reverse(broadcasts_)) {
      const Span at = body_.function.locals[loop.key].span;
      const ExprId keys = keys_of(body_, body_.make(Op::Component, ir::signal_type, at, {}, index_of(loop.family)));
      block = {holding(body_.statement(StmtKind::ForEach, span_, {keys}, loop.key), std::move(block))};
    }
    return block;
  }

  StmtId check_loop(const syntax::LoopHead& head, const std::function<ir::Block()>& check_inside) {
    const StmtId id = check_for(body_, head, head.span, check_inside);
    const ir::Stmt& loop = body_.program.stmts[id];
    for (const ExprId operand : loop.operands)
      body_.restricted(operand, Site::Coupling);
    std::vector<std::uint32_t> locals{loop.value};
    if (loop.second)
      locals.push_back(*loop.second);
    for (const StmtId inner : loop.body) {
      const ir::Stmt& stmt = body_.program.stmts[inner];
      if (stmt.kind == StmtKind::Declare) // the variant, in a loop over an enum
        locals.push_back(stmt.value);
      else if (stmt.kind == StmtKind::Couple)
        std::ranges::copy(locals, std::back_inserter(body_.program.couplings[ir::CouplingId{stmt.value}].late_locals));
    }
    return id;
  }

  StmtId check_route(const CheckedEnd& from, const syntax::CouplingTarget& target) {
    ir::Coupling coupling{.span = span_, .from = from.endpoint, .message = message_, .late_locals = late_locals_};
    if (written_.filter)
      coupling.filter = body_.restricted(check_condition(body_, *written_.filter), Site::Coupling);
    if (written_.delay)
      coupling.delay = body_.restricted(check_as(body_, *written_.delay, ir::time_type, "a delay"), Site::Coupling);
    if (!std::visit([&](const auto& node) { return check_target(node, from, coupling); }, target) || !from.port)
      return body_.invalid_statement(span_);
    return body_.statement(StmtKind::Couple, span_, {}, index_of(body_.program.couplings.add(std::move(coupling))));
  }

  bool check_target(const syntax::Delivery& target, const CheckedEnd& from, ir::Coupling& coupling) {
    const CheckedEnd to = check_end(body_, owner_, target.endpoint, End::Receiver);
    coupling.to = to.endpoint;
    coupling.value = check_delivery(body_, target, from, to, coupling.message);
    if (!from.port || !to.port)
      return false;
    if (!coupling.from.component && !coupling.to.component)
      body_
          .error(codes::bad_coupling, source::cover(written_.from.span, target.endpoint.span),
                 "the model's own input cannot be coupled straight to its own output")
          .with_help("only a component can send: pass the message through one");
    else
      require_broadcast(target.endpoint.component ? &*target.endpoint.component : nullptr, target.endpoint.span);
    return true;
  }

  bool check_target(const syntax::Creation& target, const CheckedEnd& from, ir::Coupling& coupling) {
    coupling.action = ir::Coupling::Action::New;
    return aim_at(check_creation(body_, owner_, target), target.member, coupling) && from.port &&
           require_broadcast(&target.member, target.span);
  }

  bool check_target(const syntax::Deletion& target, const CheckedEnd& from, ir::Coupling& coupling) {
    coupling.action = ir::Coupling::Action::Delete;
    return aim_at(check_deletion(body_, owner_, target), target.member, coupling) && from.port &&
           require_broadcast(&target.member, target.span);
  }

  bool aim_at(std::optional<FamilyMember> member, const syntax::ComponentRef& written, ir::Coupling& coupling) const {
    if (!member)
      return false;
    coupling.to = {written.span, member->family, {body_.restricted(member->key, Site::Coupling)}};
    coupling.prelude = std::move(member->arguments.prelude);
    coupling.arguments = std::move(member->arguments.values);
    for (const StmtId held : coupling.prelude)
      body_.restricted(body_.program.stmts[held].operands.front(), Site::Coupling);
    for (const ExprId argument : coupling.arguments)
      body_.restricted(argument, Site::Coupling);
    return true;
  }

  /// Whether the receiver is the member of each loop around it whose member is not the sender; if not, that is
  /// reported.
  bool require_broadcast(const syntax::ComponentRef* receiver, Span span) const {
    const auto unmet = std::ranges::find_if(broadcasts_, [&](const Body::MemberLoop& loop) {
      return !receiver || !is_each_member(body_, *receiver, loop);
    });
    if (unmet == broadcasts_.end())
      return true;
    const ir::Local& key = body_.function.locals[unmet->key];
    body_
        .error(codes::bad_coupling, span,
               fmt::format("inside `for {0} in {1}`, `{1}[{0}]` must be the sender, or be in every receiver",
                           body_.text(key.span), body_.program.components[unmet->family].name))
        .with_secondary(key.span, "the key of each member")
        .with_help("write a coupling to this receiver outside the `for`");
    return false;
  }

  Body& body_;
  const ModelInfo& owner_;
  const syntax::Coupling& written_;
  Span span_;
  std::optional<Body::MemberLoop> sender_;
  std::vector<Body::MemberLoop> broadcasts_;
  std::vector<std::uint32_t> late_locals_;
  std::uint32_t message_ = 0;
};

} // namespace

void check_coupling(Body& body, const ModelInfo& owner, const syntax::Coupling& coupling, Span span, ir::Block& into) {
  RouteChecker checker(body, owner, coupling, span);
  const std::span targets(coupling.targets);
  const std::size_t together = checker.has_loop() ? targets.size() : 1;
  for (std::size_t first = 0; first < targets.size(); first += together)
    into.push_back(checker.check(targets.subspan(first, together)));
}

} // namespace devsc::check
