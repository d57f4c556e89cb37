#pragma once

#include "check/body.h"

namespace devsc::check {

const syntax::ModelHead& head_of(const Symbol& model);

/// The model with these type arguments, with its parameters and ports; its bodies are checked later.
/// Null after an error.
const ModelInfo* model_instance(const Environment& user, const Symbol& symbol,
                                const std::vector<TypeArgument>& arguments, Span use);

void record_model(const Symbol& symbol, Span use);

/// Reports the coupled models whose making could never end.
void check_containment(const Context& context);

/// Reports each delay in a classic model, or in one below it.
void check_classic_delays(const Context& context);

} // namespace devsc::check
