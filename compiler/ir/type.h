#pragma once

#include "devs/type_info.h"
#include "ir/table.h"
#include "source/span.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace devsc::ir {

/// `Signal` has one value: it is what a bare port carries and what a function without a result gives.
/// `Error` appears only in a program that did not pass the checker.
enum class TypeKind : std::uint8_t {
  Error,
  Signal,
  Bool,
  Int,
  Real,
  Time,
  String,
  Enum,
  Struct,
  List,
  Heap,
  Map,
  Dist
};

/// A bool, a number, a time, a string or a plain enum.
bool is_scalar(TypeKind kind);
bool is_collection(TypeKind kind);
devs::TypeKind runtime_kind(TypeKind kind);

/// One inclusive end of a range.
struct Bound {
  enum class Kind : std::uint8_t { None, Constant, Member };
  Kind kind = Kind::None;
  /// The bound, or for `Member` the index of the atomic model's member that holds it, or of a coupled model's SetBound.
  /// Types with such a bound are used only for that model's ports, and in an atomic model's own functions.
  std::int64_t value = 0;

  friend auto operator<=>(const Bound&, const Bound&) = default;
};

using devs::every_variant;
using devs::StructForm;

struct Field {
  std::string name;
  TypeId type{};
  /// Gives its default or start, and takes nothing. Set for each struct that the top model's parameters or ports can
  /// hold, so that input may leave fields out.
  std::optional<FunctionId> start;
  std::uint32_t variant = every_variant; ///< the value of the tag with which it is in use; see StructForm
  bool is_narrow = false; ///< its range fits in 32 bits, which are all that it takes; only in the rows of a scheduler
};

struct Type {
  TypeKind kind = TypeKind::Error;
  StructForm form = StructForm::Plain; ///< Struct
  Bound low, high;                     ///< Int
  TypeId key{};                        ///< Heap, Map
  TypeId element{};                    ///< List, Heap, Map, Dist
  std::string name;                    ///< Struct (empty if optional), Enum (empty if inline), Int with a Member bound
  source::Span origin;                 ///< Struct, named Enum: the declaration, which gives the type its identity
  std::vector<TypeId> arguments;       ///< Struct: its type arguments; for `T?`, T
  std::vector<std::string> variants;   ///< Enum
  std::vector<Field> fields;           ///< Struct; it may hold itself, but only inside a collection
};

inline constexpr TypeId error_type{0}, signal_type{1}, bool_type{2}, int_type{3}, real_type{4}, time_type{5},
    string_type{6};
/// `list<string>`.
inline constexpr TypeId strings_type{7};

/// The fields of an enum with payloads, or of an optional.
inline constexpr std::uint32_t tag_field = 0, held_field = 1;

/// Every type of a program, each once, so that equal types have equal ids.
class Types {
public:
  Types();

  /// A struct's fields are no part of its identity: intern it without them, then call `define_fields`.
  TypeId intern(Type type);
  void define_fields(TypeId structure, std::vector<Field> fields);

  /// `T?`.
  TypeId optional(TypeId held);

  const Type& operator[](TypeId id) const { return types_[id]; }
  TypeKind kind(TypeId id) const { return types_[id].kind; }
  bool is(TypeId id, StructForm form) const { return kind(id) == TypeKind::Struct && types_[id].form == form; }
  bool is_optional(TypeId id) const { return is(id, StructForm::Optional); }
  /// The names of the variants of an enum, with payloads or without. Empty for any other type.
  const std::vector<std::string>& variants(TypeId id) const;
  std::uint32_t size() const { return types_.size(); }

  /// As a modeller writes it: `list<0..3>`, `Pair<int, time>`, `{idle, busy}`.
  std::string name(TypeId id) const;

  /// Whether the two differ at most in their ranges. Such types have one representation.
  bool same_shape(TypeId a, TypeId b) const;

  /// For types of one shape: whether every value of `from` is a value of `to`.
  bool fits(TypeId from, TypeId to) const;

private:
  Table<TypeId, Type> types_;
  std::map<std::string, TypeId> by_identity_;
};

} // namespace devsc::ir
