#pragma once

#include "check/body.h"

namespace devsc::check {

/// A `fn` of a file or of an atomic model, or a `process`.
struct DeclaredFunction {
  const Environment& environment;
  const syntax::Function& syntax;
  const std::string& doc;
  Site site = Site::Function; ///< or Process
};

/// The function with these type arguments; its body is checked later. Null after an error.
const FunctionInfo* function_instance(const Environment& user, const DeclaredFunction& declared,
                                      const std::vector<TypeId>& type_arguments, Span use);

/// Checks a function that need not be called to be checked: one without type parameters.
void check_function(const DeclaredFunction& declared);

void record_function(const DeclaredFunction& declared, Span use);

} // namespace devsc::check
