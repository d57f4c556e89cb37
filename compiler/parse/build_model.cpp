#include "parse/builder.h"
#include "parse/codes.h"

namespace devsc::parse {

syntax::PortSection Builder::port_section(Grammar::PortSectionContext& context) {
  syntax::PortSection result{context.Inputs() != nullptr ? syntax::Direction::Input : syntax::Direction::Output};
  for (Grammar::PortContext* port : context.ports()->port())
    result.ports.push_back({span(*port), doc(*port), name(port->name()), index(port->index()),
                            is_whole(port) ? type_if_written(port->type()) : type(nullptr, *port)});
  return result;
}

std::vector<syntax::Section> Builder::sections(Grammar::SectionsContext* context) {
  std::vector<syntax::Section> result;
  if (context != nullptr)
    for (Grammar::SectionContext* child : context->section())
      if (auto node = section(*child))
        result.push_back({span(*child), token(child->start).span, doc(*child), std::move(*node)});
  return result;
}

std::optional<Builder::SectionNode> Builder::section(Grammar::SectionContext& context) {
  if (auto* child = context.portSection())
    return port_section(*child);
  if (auto* child = context.stateSection())
    return syntax::StateSection{fields(child->fields())};
  if (auto* child = context.initialSection())
    return syntax::InitialSection{block(child->block())};
  if (auto* child = context.timeAdvance())
    return time_advance(*child);
  if (auto* child = context.outputSection())
    return syntax::OutputSection{block(child->block())};
  if (auto* child = context.internalSection())
    return syntax::InternalSection{block(child->block())};
  if (auto* child = context.externalSection())
    return external_section(*child);
  if (auto* child = context.confluentSection())
    return confluent_section(*child);
  if (auto* child = context.requirement())
    return syntax::Requires{expression(child->expression(), *child)};
  if (auto* child = context.invariant())
    return syntax::Invariant{expression(child->expression(), *child)};
  if (auto* child = context.watch())
    return watch(*child);
  if (auto* child = context.tally(); child != nullptr && is_whole(child->name()))
    return syntax::Tally{name(child->name()), index(child->index())};
  if (auto* child = context.idle())
    return syntax::Idle{expression(child->expression(), *child)};
  if (auto* child = context.function())
    return function(*child);
  if (auto* child = context.processSection())
    return process_section(*child);
  return std::nullopt;
}

Builder::SectionNode Builder::time_advance(Grammar::TimeAdvanceContext& context) {
  if (context.block() != nullptr)
    return syntax::TimeAdvanceSection{block(context.block())};
  return syntax::TimeAdvanceSection{expression(context.expression(), context)};
}

Builder::SectionNode Builder::external_section(Grammar::ExternalSectionContext& context) {
  syntax::ExternalSection result{.body = block(context.block())};
  if (auto* head = context.handlerHead()) {
    result.port = name(head->name(0));
    result.index = optional_name(head->indexName);
    result.value = optional_name(head->valueName);
  }
  return result;
}

std::optional<Builder::SectionNode> Builder::confluent_section(Grammar::ConfluentSectionContext& context) {
  using enum syntax::ConfluentOrder;
  if (context.block() != nullptr)
    return syntax::ConfluentSection{block(context.block())};
  if (!is_whole(&context))
    return std::nullopt;
  const auto steps = context.transition();
  const bool external_first = steps.front()->External() != nullptr;
  if (steps.size() == 1 && external_first)
    return syntax::ConfluentSection{ExternalOnly};
  if (steps.size() == 2 && external_first != (steps.back()->External() != nullptr))
    return syntax::ConfluentSection{external_first ? ExternalThenInternal : InternalThenExternal};
  reporter_
      .error(codes::bad_confluent_order, source::cover(span(*steps.front()), span(*steps.back())),
             "this is not one of the orders that `δcon` can have")
      .with_help("write `δint, δext`, `δext, δint` or `δext`, or give `δcon` a block");
  return std::nullopt;
}

std::optional<syntax::Watch> Builder::watch(Grammar::WatchContext& context) {
  if (context.expression(0) == nullptr)
    return std::nullopt;
  syntax::Watch result{.name = name(context.name()), .value = expression(context.expression(0), context)};
  if (context.Weight() != nullptr)
    result.weight = expression(context.expression(1), context);
  if (context.binder() != nullptr)
    result.index = binder(*context.binder());
  return result;
}

syntax::CoupledBlock Builder::items(Grammar::ItemsContext* context) {
  if (context == nullptr)
    return {.span = tokens_.back().span, .damaged = true};
  syntax::CoupledBlock result{span(*context)};
  for (Grammar::ItemContext* child : context->item())
    if (auto node = item(*child))
      result.items.push_back({span(*child), token(child->start).span, doc(*child), std::move(*node)});
  result.damaged = !is_whole(context) || reporter_.is_damaged(result.span);
  return result;
}

std::optional<Builder::ItemNode> Builder::item(Grammar::ItemContext& context) {
  if (auto* child = context.coupling())
    return coupling(*child);
  if (auto* child = context.component())
    return component(*child);
  if (auto* child = context.family())
    return family(*child);
  if (auto* child = context.firstMember(); child != nullptr && is_whole(child->creation()))
    return creation(*child->creation());
  if (auto* child = context.portSection())
    return port_section(*child);
  if (auto* child = context.requirement())
    return syntax::Requires{expression(child->expression(), *child)};
  if (auto* child = context.invariant())
    return syntax::Invariant{expression(child->expression(), *child)};
  if (auto* child = context.watch())
    return watch(*child);
  if (auto* child = context.selection(); is_whole(child))
    return syntax::Select{each(child->reference(), &Builder::reference)};
  if (auto* child = context.letStatement())
    return let_statement(*child);
  if (auto* child = context.forItem(); is_whole(child))
    return syntax::CoupledFor{loop_head(*child->loopHead()), items(child->items())};
  if (auto* child = context.ifItem(); child != nullptr && !child->items().empty())
    return if_chain<syntax::CoupledIf>(child->condition(), child->items(), &Builder::items);
  if (auto* child = context.processSection())
    refuse_outside_atomic(*child);
  return std::nullopt;
}

std::optional<Builder::ItemNode> Builder::component(Grammar::ComponentContext& context) {
  if (!is_whole(context.namedType()))
    return std::nullopt;
  syntax::Component result{.name = name(context.name()),
                           .model = named_type(*context.namedType()),
                           .model_span = span(*context.namedType())};
  if (context.binders() != nullptr)
    result.indices = each(context.binders()->binder(), &Builder::binder);
  if (is_whole(context.arguments()))
    result.arguments = each(context.arguments()->argument(), &Builder::argument);
  return result;
}

std::optional<Builder::ItemNode> Builder::family(Grammar::FamilyContext& context) {
  if (!is_whole(context.namedType()))
    return std::nullopt;
  return syntax::Family{name(context.name()), type(context.type(), context), named_type(*context.namedType()),
                        span(*context.namedType())};
}

syntax::Creation Builder::creation(Grammar::CreationContext& context) {
  return {span(context), reference(*context.reference()), each(context.arguments()->argument(), &Builder::argument)};
}

std::optional<Builder::ItemNode> Builder::coupling(Grammar::CouplingContext& context) {
  // Without an arrow or a dot, the line may not be a coupling at all.
  if (!is_whole(context.endpoint()) || (context.Arrow() == nullptr && context.endpoint()->Dot() == nullptr))
    return std::nullopt;
  syntax::Coupling result{.from = endpoint(*context.endpoint()), .message = optional_name(context.name())};
  if (context.ReceiversFor() != nullptr) {
    if (!is_whole(context.loopHead()))
      return result; // the receivers may read its names
    result.loop = loop_head(*context.loopHead());
  }
  for (Grammar::TargetContext* child : context.target())
    if (is_whole(child) && !recovery_.failed_at(child->stop->getTokenIndex() + 1))
      result.targets.push_back(target(*child));
  result.delay = optional_expression(context.delay);
  result.filter = optional_expression(context.filter);
  return result;
}

syntax::CouplingTarget Builder::target(Grammar::TargetContext& context) {
  if (context.creation() != nullptr)
    return creation(*context.creation());
  if (context.Delete() != nullptr)
    return syntax::Deletion{span(context), reference(*context.reference())};
  return syntax::Delivery{endpoint(*context.endpoint()), optional_expression(context.expression())};
}

syntax::Endpoint Builder::endpoint(Grammar::EndpointContext& context) {
  auto parts = each(context.reference(), &Builder::reference);
  syntax::ComponentRef& port = parts.back();
  if (port.indices.size() > 1)
    reporter_.error(codes::port_indices, port.span, "a port takes one index")
        .with_help("a component's port is written `cell[x, y].port`");
  syntax::Endpoint result{.span = span(context), .port = port.name};
  if (!port.indices.empty())
    result.index = std::move(port.indices.front());
  if (parts.size() > 1)
    result.component = std::move(parts.front());
  return result;
}

syntax::ComponentRef Builder::reference(Grammar::ReferenceContext& context) {
  syntax::ComponentRef result{span(context), name(context.name())};
  if (context.indices() != nullptr)
    result.indices = each(context.indices()->expression(), &Builder::operand);
  return result;
}

syntax::IndexBinder Builder::binder(Grammar::BinderContext& context) { return {name(context.name()), domain(context)}; }

} // namespace devsc::parse
