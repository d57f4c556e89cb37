#pragma once

#include "check/arguments.h"

namespace devsc::check {

/// A function or struct with type parameters.
struct Generic {
  const Environment& environment;
  const syntax::Name& name;
  std::span<const syntax::Name> type_parameters;
  const std::vector<syntax::Field>& parameters;
  const syntax::Type* result = nullptr; ///< of a function that has one
};

/// Checks the arguments, and finds the type arguments from them and from `hint`. Empty after an error.
std::optional<std::vector<TypeId>> infer_type_arguments(Body& body, const CallSite& call, const Generic& generic,
                                                        std::vector<Passed>& passed, Hint hint);

/// The struct, or enum with payloads, that such a call makes; the error type after an error.
TypeId infer_struct(Body& body, const Symbol& symbol, const CallSite& call, const Generic& generic,
                    std::vector<Passed>& passed, Hint hint);

} // namespace devsc::check
