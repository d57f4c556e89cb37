#pragma once

#include "check/body.h"

/// The bounds and sizes that a model works out from its parameters. `body` builds an atomic model's `configure`
/// function, or the code for the bounds of a coupled model's ports, which takes the parameters.
namespace devsc::check {

/// Whether the expression reads a parameter or member of the model, or calls one of its functions.
bool reads_model(const Body& body, ExprId expr);

/// A new member that holds the int.
std::uint32_t derive_member(Body& body, ExprId value, std::string name);

/// A derived member, or the literal that it was given.
ExprId read_derived(const Body& body, std::uint32_t member, Span span);

/// The member that holds a range's bound. Bounds that are written alike share one, so their ranges are one type. In a
/// coupled model it is the number of a new SetBound.
std::uint32_t bound_member(Body& body, ExprId bound, bool excluded);

} // namespace devsc::check
