#pragma once

#include "check/body.h"

/// `seize` and `release`.
namespace devsc::check {

void check_seize(Body& body, const syntax::SeizeStmt& seize, Span span, ir::Block& into);
void check_release(Body& body, const syntax::ReleaseStmt& release, ir::Block& into);

/// Finds the type of the keys of each resource, and gives every request of the model a key of that type.
void unify_keys(AtomicInfo& atomic);

} // namespace devsc::check
