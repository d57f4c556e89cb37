#pragma once

// The solver runs one step ahead of its component. It keeps the step as a *curve*, a polynomial for each unknown, and
// asks for a transition when that ends or a state event comes. A *state event* is the flip of a branch, in a condition
// or in an equation; the second kind is a *switch*. docs/architecture.md has more.

#include "kernel/context.h"

namespace devs {

/// The last part of a transition that has settled and has nothing to send.
void plan_step(Context& context, Component& component);

} // namespace devs
