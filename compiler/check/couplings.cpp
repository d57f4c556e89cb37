#include "check/couplings.h"

#include "check/components.h"
#include "check/convert.h"
#include "check/expressions.h"
#include "check/lookup.h"
#include "check/ports.h"

namespace devsc::check {
namespace {

enum class End : std::uint8_t { Sender, Receiver };

struct CheckedEnd {
  ir::Endpoint endpoint;
  const ir::Port* port = nullptr; ///< null after an error
};

/// The model that has the port: the owner, or that of a component.
const ModelInfo* check_holder(Body& body, const ModelInfo& owner, const syntax::Endpoint& written,
                              ir::Endpoint& endpoint) {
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
      check_component_indices(body, endpoint.component, written.component->name, written.component->indices);
  if (!indices)
    return nullptr;
  for (const ExprId index : *indices)
    endpoint.indices.push_back(body.restricted(index, Site::Coupling));
  return &body.context.models.at(body.program.components[*endpoint.component].model);
}

CheckedEnd check_end(Body& body, const ModelInfo& owner, const syntax::Endpoint& written, End end) {
  CheckedEnd checked{{.span = written.span}};
  const ModelInfo* holder = check_holder(body, owner, written, checked.endpoint);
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
std::optional<ExprId> check_delivery(Body& body, const syntax::CouplingTarget& target, const CheckedEnd& from,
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

/// The sender and the filter are checked again for each receiver, because an expression has only one parent.
StmtId check_route(Body& body, const ModelInfo& owner, const syntax::Coupling& written,
                   const syntax::CouplingTarget& target, Span span) {
  const CheckedEnd from = check_end(body, owner, written.from, End::Sender);
  const bool has_type = from.port && (!written.message || check_port_value(body, *from.port, written.from.port, true));
  const Body::Scope scope(body);
  ir::Coupling coupling{.span = span, .from = from.endpoint};
  coupling.message = body.declare(written.message.value_or(syntax::Name{"", written.from.span}),
                                  has_type ? from.port->outer_type() : ir::error_type, LocalRole::Message);
  if (written.filter)
    coupling.filter = body.restricted(check_condition(body, *written.filter), Site::Coupling);
  const CheckedEnd to = check_end(body, owner, target.endpoint, End::Receiver);
  coupling.to = to.endpoint;
  coupling.value = check_delivery(body, target, from, to, coupling.message);
  if (!from.port || !to.port)
    return body.invalid_statement(span);
  if (!coupling.from.component && !coupling.to.component)
    body.error(codes::bad_coupling, source::cover(written.from.span, target.endpoint.span),
               "the model's own input cannot be coupled straight to its own output")
        .with_help("only a component can send: pass the message through one");
  return body.statement(StmtKind::Couple, span, {}, index_of(body.program.couplings.add(std::move(coupling))));
}

} // namespace

void check_coupling(Body& body, const ModelInfo& owner, const syntax::Coupling& coupling, Span span, ir::Block& into) {
  for (const syntax::CouplingTarget& target : coupling.targets)
    into.push_back(check_route(body, owner, coupling, target, span));
}

} // namespace devsc::check
