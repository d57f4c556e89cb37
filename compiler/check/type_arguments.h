#pragma once

#include "check/body.h"

/// The models that a coupled model names, with the types, functions and models that they are given.
namespace devsc::check {

/// Null after an error.
const ModelInfo* resolve_model(Body& body, const syntax::NamedType& named, Span span);

} // namespace devsc::check
