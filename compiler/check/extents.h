#pragma once

#include "check/body.h"

/// The indices of an array of watches or resources: a range of ints, or the variants of an enum.
namespace devsc::check {

struct Extent {
  std::uint32_t low_member = 0, size_member = 0;
  std::optional<TypeId> index_enum;

  template <class Array>
  void give_to(Array& array) const {
    array.is_array = true;
    array.low_member = low_member;
    array.size_member = size_member;
    array.index_enum = index_enum;
  }
};

/// `configure` builds the function that works out an atomic model's sizes. `elements` says what the array has.
Extent derive_extent(Body& configure, const syntax::IndexBinder& index, const std::string& array,
                     std::string_view elements);

/// Begins a function that takes an index as an int.
void declare_index_parameter(Body& body, const syntax::IndexBinder& index, std::optional<TypeId> index_enum);

/// `low` reads the first index.
ExprId size_of_range(Body& body, const syntax::Range& range, ExprId low, ExprId high);
TypeId check_index_enum(Body& body, const syntax::Expr& over, std::string_view elements);

} // namespace devsc::check
