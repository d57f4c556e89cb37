#pragma once

#include "check/body.h"

namespace devsc::check {

ExprId check_name(Body& body, const syntax::Name& name, Hint hint);

/// Whether it is a local, a bag, a member, a constant or a built-in value: anything but a variant.
bool names_a_value(const Body& body, const std::string& name);

/// The name, if the expression is just the alias of an import that no nearer name hides.
const syntax::Name* as_import_alias(const Body& body, const syntax::Expr& expr);

/// The input port whose bag the name reads here, if any.
std::optional<std::uint32_t> find_bag(const Body& body, const std::string& name);

/// The messages on an input port; `index` is null if none is written.
ExprId read_bag(Body& body, std::uint32_t port, const syntax::Name& name, const syntax::Expr* index, Span span);

void record_member(const Context& context, const AtomicInfo& atomic, std::uint32_t index, Span use);

} // namespace devsc::check
