#pragma once

#include "syntax/expression.h"

namespace devsc::syntax {

struct Type;
/// Never null unless the member's comment says so.
using TypePtr = std::unique_ptr<Type>;

/// Stands for text whose syntax error has been reported.
struct ErrorType {};

/// `int`, `list<Job>` or `q.Fifo<T>`.
struct NamedType {
  std::optional<Name> qualifier;
  Name name;
  std::vector<TypePtr> arguments;
};

/// `{idle, busy}`. It parses wherever a type does.
struct InlineEnumType {
  std::vector<Name> variants;
};

/// `T?`. `T??` parses as two of these.
struct OptionalType {
  TypePtr inner;
};

struct Type {
  Span span;
  std::variant<ErrorType, NamedType, Range, InlineEnumType, OptionalType> node;
};

} // namespace devsc::syntax
