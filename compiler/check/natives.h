#pragma once

#include "check/arguments.h"
#include "check/vocabulary.h"

/// Calls of the functions and methods of devs/natives.h.
namespace devsc::check {

/// Empty if no native function has the name. `first` is its first argument, if that has been checked.
std::optional<ExprId> call_native(Body& body, const CallSite& call, std::optional<ExprId> first = std::nullopt);
/// Empty if the object's type has no native method of the name.
std::optional<ExprId> call_native_method(Body& body, ExprId object, const CallSite& call);

/// The functions, or the methods of a type.
std::vector<Word> native_words(std::optional<TypeId> object);

} // namespace devsc::check
