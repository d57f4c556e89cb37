#pragma once

#include "ir/type.h"

#include <bit>
#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace devsc::evaluate {

/// A value of the language. It does not know its type; copies are cheap.
///
/// A bool, int, time, variant or signal is an integer. A struct or list has its fields or elements as items; a map or
/// heap has key, value, key, value... in order; for a distribution, see distribution.h.
/// A default Value is *unknown*: it stands for whatever a parameter or a draw may give.
class Value {
public:
  using Items = std::vector<Value>;

  Value() = default;
  static Value of_integer(std::int64_t value) { return {Kind::Integer, value, nullptr}; }
  static Value of_bool(bool value) { return of_integer(value ? 1 : 0); }
  static Value of_real(double value) { return {Kind::Real, std::bit_cast<std::int64_t>(value), nullptr}; }
  static Value of_text(std::string value);
  static Value of_items(Items items);

  bool is_known() const { return kind_ != Kind::Unknown; }
  /// Whether it is known at every depth.
  bool is_wholly_known() const;
  bool is_integer() const { return kind_ == Kind::Integer; }
  bool is_real() const { return kind_ == Kind::Real; }
  bool is_text() const { return kind_ == Kind::Text; }
  bool has_items() const { return kind_ == Kind::Items; }

  // These throw std::logic_error for a value of another kind.
  std::int64_t integer() const { return as(Kind::Integer).word_; }
  double real() const { return std::bit_cast<double>(as(Kind::Real).word_); }
  const std::string& text() const { return *static_cast<const std::string*>(as(Kind::Text).shared_.get()); }
  const Items& items() const { return *static_cast<const Items*>(as(Kind::Items).shared_.get()); }
  /// The items, no longer shared with any copy.
  Items& own_items();
  bool shares_items() const { return shared_.use_count() > 1; }

private:
  // Not a std::variant, whose copies and destructor took a third of an evaluation's time.
  enum class Kind : std::uint8_t { Unknown, Integer, Real, Text, Items };

  Value(Kind kind, std::int64_t word, std::shared_ptr<void> shared)
      : kind_(kind), word_(word), shared_(std::move(shared)) {}
  [[noreturn]] static void refuse_kind();
  const Value& as(Kind kind) const {
    if (kind_ != kind)
      refuse_kind();
    return *this;
  }

  Kind kind_ = Kind::Unknown;
  std::int64_t word_ = 0;
  std::shared_ptr<void> shared_;
};

/// The language's order, for wholly known values of one shape. NaN, at any depth, is unordered.
std::partial_ordering compare(const Value& a, const Value& b);

/// A hash of a wholly known value.
std::uint64_t fingerprint(const Value& value, std::uint64_t seed = 0);

/// The type of an item of a struct or collection.
ir::TypeId item_type(const ir::Type& type, std::size_t index);

} // namespace devsc::evaluate
