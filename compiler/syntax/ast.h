#pragma once

#include "syntax/atomic.h"
#include "syntax/coupled.h"

/// The syntax tree. Its depth is bounded (parse/limits.h), so a pass may recurse over it.
namespace devsc::syntax {

/// `import queueing as q;`, `import "lib/parts.devs";` or `export import "part.devs";`
struct Import {
  Name target; ///< The library's name, or the path without its quotes.
  bool is_path = false;
  std::optional<Name> alias;
  bool is_exported = false; ///< Then it has no alias.
};

struct Resolution {
  ExprPtr tick;
};

struct Constant {
  Name name;
  TypePtr type; ///< Null if not written.
  ExprPtr value;
};

struct TypeAlias {
  Name name;
  TypePtr type;
};

/// `beat` or `ask(term: int)`.
struct Variant {
  Name name;
  std::vector<Field> fields; ///< Its payload; empty if it has none.
  std::string doc;
};

struct Enum {
  Name name;
  std::vector<Name> type_parameters;
  std::vector<Variant> variants;
};

struct Struct {
  Name name;
  std::vector<Name> type_parameters;
  std::vector<Field> fields;
};

struct Declaration {
  Span span;
  std::string doc;
  /// A syntax error lies inside, so parts may be missing: do not report that it lacks a field, port, parameter and so
  /// on.
  bool damaged = false;
  bool is_private = false; ///< Never for an import or the resolution.
  std::variant<Import, Resolution, Constant, TypeAlias, Enum, Struct, Function, Atomic, Coupled> node;
};

enum class CommentKind : std::uint8_t { Line, Documentation, Block };

struct Comment {
  Span span; ///< With its delimiters, without the line end.
  CommentKind kind{};
};

struct File {
  source::FileId id{};
  std::vector<Declaration> declarations;
  std::vector<Comment> comments;
  /// Text between declarations could not be read, so a whole declaration may be missing.
  bool damaged = false;
};

} // namespace devsc::syntax
