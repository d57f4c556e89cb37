#pragma once

#include "ir/type.h"

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace devsc::evaluate {

/// A value of the language. It does not know its type; copies are cheap.
///
/// A bool, int, time, variant or signal is an integer. A struct or list has its fields or elements as items; a map or
/// heap has key, value, key, value... in order; a distribution has its devs::DistKind and then its parameters.
/// A default Value is *unknown*: it stands for whatever a parameter or a draw may give.
class Value {
public:
  using Items = std::vector<Value>;

  Value() = default;
  static Value of_integer(std::int64_t value);
  static Value of_bool(bool value) { return of_integer(value ? 1 : 0); }
  static Value of_real(double value);
  static Value of_text(std::string value);
  static Value of_items(Items items);

  bool is_known() const { return data_.index() != 0; }
  /// Whether it is known at every depth.
  bool is_wholly_known() const;
  bool is_integer() const { return std::holds_alternative<std::int64_t>(data_); }
  bool is_real() const { return std::holds_alternative<double>(data_); }
  bool is_text() const { return std::holds_alternative<SharedText>(data_); }
  bool has_items() const { return std::holds_alternative<SharedItems>(data_); }

  std::int64_t integer() const { return std::get<std::int64_t>(data_); }
  double real() const { return std::get<double>(data_); }
  const std::string& text() const { return *std::get<SharedText>(data_); }
  const Items& items() const { return *std::get<SharedItems>(data_); }
  /// The items, no longer shared with any copy.
  Items& own_items();
  bool shares_items() const { return std::get<SharedItems>(data_).use_count() > 1; }

private:
  using SharedText = std::shared_ptr<const std::string>;
  using SharedItems = std::shared_ptr<Items>;
  std::variant<std::monostate, std::int64_t, double, SharedText, SharedItems> data_;
};

/// The language's order, for wholly known values of one shape. NaN, at any depth, is unordered.
std::partial_ordering compare(const Value& a, const Value& b);

/// The type of an item of a struct or collection.
ir::TypeId item_type(const ir::Type& type, std::size_t index);

} // namespace devsc::evaluate
