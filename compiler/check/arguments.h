#pragma once

#include "check/body.h"

/// Passes arguments to functions, structs, models and distributions: by position, then by name.
namespace devsc::check {

struct CallSite {
  std::string callee;
  Span span;
  const std::vector<syntax::Argument>& arguments;
  bool takes_fields = false; ///< of a struct, which may all be left out
  bool damaged = false;      ///< the callee's declaration, which may have lost parameters
};

struct Wanted {
  std::string name;
  bool required = true;
};

struct Passed {
  std::size_t slot = 0;
  const syntax::Argument* written = nullptr;
  std::optional<ExprId> value; ///< once it has been checked
};

struct Arguments {
  /// Locals to set first, in order, so that arguments are evaluated as they are written.
  std::vector<std::pair<std::uint32_t, ExprId>> bindings;
  std::vector<ExprId> values; ///< one for each slot
};

std::vector<Wanted> wanted_by(const std::vector<syntax::Field>& parameters, const CallSite& call);

/// Finds the slot of each argument, keeping their order. Empty after an error.
std::optional<std::vector<Passed>> match_arguments(Body& body, const CallSite& call, const std::vector<Wanted>& wanted);

/// Checks and converts the arguments, and fills in those that are left out.
Arguments complete_arguments(Body& body, const CallSite& call, const std::vector<Slot>& slots,
                             const std::vector<Passed>& passed);

/// The operation on the arguments, inside their bindings.
ExprId apply(const Body& body, Op op, TypeId type, Span span, Arguments arguments, std::int64_t value = 0);

/// The default of a struct's field, or else its type's start.
ExprId omitted_field(Body& body, const Slot& field, Span span);

/// Reports what is wrong inside the arguments of a call that has failed.
ExprId abandon_call(Body& body, const std::vector<syntax::Argument>& arguments, Span span);

/// For what is built in: whether there are `count` arguments, none of them named. If not, the call is abandoned.
bool require_positional(Body& body, const CallSite& call, std::size_t count, std::string_view usage);

/// Resolves the types of a function's or model's parameters, and defines their defaults.
std::vector<Slot> resolve_parameters(Body& body, const std::string& owner,
                                     const std::vector<syntax::Parameter>& parameters, Site default_site);

} // namespace devsc::check
