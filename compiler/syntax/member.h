#pragma once

#include "syntax/statement.h"

/// What both kinds of model, structs and functions are made of. A `doc` is the text of the `///` lines just above,
/// without the slashes and one space, joined by line ends.
namespace devsc::syntax {

/// `name: type = default`: a parameter, or a field of a struct or of the state.
struct Field {
  Span span;
  std::string doc;
  Name name;
  TypePtr type;
  ExprPtr value; ///< The default or start; null if not written.
};
using Parameter = Field;

struct Port {
  Span span;
  std::string doc;
  Name name;
  ExprPtr size; ///< Null unless it is an array.
  TypePtr type; ///< Null for a bare signal.
};

enum class Direction : std::uint8_t { Input, Output };

/// `X { … }` or `Y { … }`.
struct PortSection {
  Direction direction{};
  std::vector<Port> ports;
};

struct Requires {
  ExprPtr condition;
};

struct Invariant {
  ExprPtr condition;
};

struct Watch {
  Name name;
  std::optional<IndexBinder> index;
  ExprPtr value;
  ExprPtr weight; ///< Null if there is none.
};

struct Function {
  Name name;
  std::vector<Name> type_parameters;
  std::vector<Parameter> parameters;
  TypePtr result;            ///< Null if it returns nothing.
  std::optional<Block> body; ///< Absent for `extern fn`.
};

/// `T`, `fn f` or `model Server`.
struct TypeParameter {
  enum class Kind : std::uint8_t { Type, Function, Model };
  Kind kind{};
  Name name;
};

/// `classic atomic Name<T>(parameters)`, or the same of a coupled model.
struct ModelHead {
  bool is_classic = false;
  Name name;
  std::vector<TypeParameter> type_parameters;
  std::vector<Parameter> parameters;
};

} // namespace devsc::syntax
