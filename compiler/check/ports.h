#pragma once

#include "check/body.h"

namespace devsc::check {

/// Adds a section's ports to the model. `sizes` gets the size of each, or null, by direction and position.
void declare_ports(Body& body, ir::Model& model, const syntax::PortSection& section, UniqueNames& names,
                   std::map<syntax::Direction, std::vector<const syntax::Expr*>>& sizes);

/// The number of ports or statistics in an array.
ExprId check_size(Body& body, const syntax::Expr& size);

/// The port's position among those of the direction. `rule` says why that direction is needed.
std::optional<std::uint32_t> require_port(const Body& body, const ModelInfo& model, const syntax::Name& name,
                                          syntax::Direction direction, std::string_view rule);

/// Whether an index is written just if the port is an array; if not, that is reported.
bool check_port_indexing(const Body& body, const ir::Port& port, const syntax::Name& use, bool has_index);
/// Whether a value is written just if the port carries one; if not, that is reported.
bool check_port_value(const Body& body, const ir::Port& port, const syntax::Name& use, bool has_value);

void record_port(const Context& context, const ir::Port& port, Span use);

/// Reports a section that a model may have only once, if `first` is set; otherwise sets it.
bool require_first(const Environment& environment, std::optional<Span>& first, Span keyword);

} // namespace devsc::check
