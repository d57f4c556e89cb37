#pragma once

#include "check/body.h"

/// The bounds and sizes that an atomic model works out from its parameters. `body` builds its `configure` function.
namespace devsc::check {

/// Whether the expression reads a member of the atomic model or calls one of its functions.
bool reads_model(const Body& body, ExprId expr);

/// A new member that holds the int.
std::uint32_t derive_member(Body& body, ExprId value, std::string name);

/// The member that holds a range's bound. Bounds that are written alike share one, so their ranges are one type.
std::uint32_t bound_member(Body& body, ExprId bound, bool excluded);

} // namespace devsc::check
