#include "check/ports.h"

#include "check/expressions.h"
#include "check/lookup.h"
#include "check/type_rules.h"
#include "check/types.h"
#include "check/wording.h"

namespace devsc::check {

void declare_ports(Body& body, ir::Model& model, const syntax::PortSection& section, UniqueNames& names,
                   std::map<syntax::Direction, std::vector<const syntax::Expr*>>& sizes) {
  std::vector<ir::Port>& ports = section.direction == syntax::Direction::Input ? model.inputs : model.outputs;
  for (const syntax::Port& port : section.ports) {
    names.add(port.name);
    const TypeId type = port.type ? resolve_type(body, *port.type) : ir::signal_type;
    ports.push_back({port.name.text, type, port.name.span, port.doc, port.size != nullptr});
    if (has_parameter_bounds(body.types, type))
      ports.back().widened = without_parameter_bounds(body, type, port.type->span);
    sizes[section.direction].push_back(port.size.get());
    record_port(body.context, ports.back(), port.name.span);
  }
}

ExprId check_size(Body& body, const syntax::Expr& size) {
  const ExprId value = check_as(body, size, ir::int_type, "the size of an array");
  if (body[value].op != Op::Integer || body[value].value >= 0)
    return value;
  body.error(codes::out_of_range, size.span,
             fmt::format("the size of an array cannot be negative, but this is {}", body[value].value));
  return body.invalid(size.span);
}

std::optional<std::uint32_t> require_port(const Body& body, const ModelInfo& model, const syntax::Name& name,
                                          syntax::Direction direction, std::string_view rule) {
  const ir::Model& declared = body.program.models[model.id];
  const bool is_input = direction == syntax::Direction::Input;
  const std::vector<ir::Port>& ports = is_input ? declared.inputs : declared.outputs;
  const std::vector<ir::Port>& others = is_input ? declared.outputs : declared.inputs;
  const std::string_view wanted = is_input ? "input" : "output";
  if (const std::optional<std::uint32_t> index = position_of(ports, name.text)) {
    record_port(body.context, ports[*index], name.span);
    return index;
  }
  const std::string choice =
      ports.empty() ? fmt::format("`{}` has no {}s", declared.name, wanted)
                    : fmt::format("the {}s of `{}`: {}", wanted, declared.name, quoted_list(names_of(ports)));
  if (const std::optional<std::uint32_t> other = position_of(others, name.text))
    body.error(
            codes::bad_port, name.span,
            fmt::format("`{}` is an {} of `{}`, but {}", name.text, is_input ? "output" : "input", declared.name, rule))
        .with_secondary(others[*other].span, "declared here")
        .with_note(choice);
  else
    body.environment
        .unknown(codes::bad_port, name, fmt::format("`{}` has no {} port `{}`", declared.name, wanted, name.text),
                 names_of(ports), model.environment.damaged)
        .with_note(choice);
  return std::nullopt;
}

bool check_port_indexing(const Body& body, const ir::Port& port, const syntax::Name& use, bool has_index) {
  if (port.is_array == has_index)
    return true;
  Diagnostic& diagnostic =
      body.error(codes::bad_port, use.span,
                 fmt::format("`{}` is {}", use.text, port.is_array ? "an array of ports" : "one port, not an array"))
          .with_secondary(port.span, "declared here");
  if (port.is_array)
    diagnostic.with_help(fmt::format("name one of them, as in `{}[i]`", use.text));
  return false;
}

bool check_port_value(const Body& body, const ir::Port& port, const syntax::Name& use, bool has_value) {
  if ((port.type != ir::signal_type) == has_value)
    return true;
  if (has_value)
    body.error(codes::bad_port, use.span, fmt::format("`{}` is a bare signal, so it carries no value", use.text))
        .with_secondary(port.span, "declared here")
        .with_help(fmt::format("leave out the parentheses, or give the port a type, as in `{}: int;`", use.text));
  else if (port.type != ir::error_type)
    body.error(codes::bad_port, use.span,
               fmt::format("`{}` needs a value of type `{}`", use.text, body.types.name(port.type)))
        .with_secondary(port.span, "declared here")
        .with_help(fmt::format("give it one, as in `{}(…)`", use.text));
  return false;
}

void record_port(const Context& context, const ir::Port& port, Span use) {
  context.record(use, port.span, NameKind::Port, port.type, port.doc);
}

bool require_first(const Environment& environment, std::optional<Span>& first, Span keyword) {
  if (!first) {
    first = keyword;
    return true;
  }
  environment
      .error(codes::repeated_section, keyword,
             fmt::format("this model already has `{}`", environment.context.sources.text(keyword)))
      .with_secondary(*first, "here")
      .with_help("make the two into one");
  return false;
}

} // namespace devsc::check
