#pragma once

// The one definition of each distribution, for the compiler and the runtime alike.

#include "random/distribution.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string_view>

namespace devs {

/// What a parameter takes, or a distribution gives.
enum class DistSort : std::uint8_t {
  Bool,
  Int,
  Real,
  Amount,  ///< a real or a time, the same throughout one distribution
  Scalar,  ///< a bool, int, real or time, likewise
  Samples, ///< a list of Scalar
  Weights, ///< a list of ints or reals
  Source,  ///< the distribution that another is derived from
  Operand, ///< the plain value that each draw of the source is combined with
};

struct DistributionForm {
  struct Parameter {
    std::string_view name; ///< empty after the last
    DistSort sort;
  };

  std::string_view name; ///< empty for a constant; rows of one name differ in their number of parameters
  std::array<Parameter, 3> slots;
  DistSort gives;
  const char* (&problem)(const Distribution&); ///< why the parameters are bad, or null
  Drawn (&sample)(const Distribution&, Stream&);
  void (*prepare)(Distribution&) = nullptr; ///< works out once what every draw would

  std::span<const Parameter> parameters() const {
    return {slots.begin(), std::ranges::find(slots, "", &Parameter::name)};
  }
  bool has_lists() const { return slots[0].sort == DistSort::Samples || slots[0].sort == DistSort::Weights; }
  bool is_derived() const { return slots[0].sort == DistSort::Source; }
  /// Whether it is written as a call with plain arguments.
  bool is_named() const { return !name.empty() && !is_derived(); }
  bool is_operator() const { return is_derived() && name.size() == 1; }
};

/// Indexed by DistKind.
std::span<const DistributionForm> distribution_forms();

inline const DistributionForm& form_of(DistKind kind) { return distribution_forms()[static_cast<std::size_t>(kind)]; }

/// The first row of that name with room for so many arguments, or else the last of that name.
std::optional<DistKind> find_distribution(std::string_view name, std::size_t arguments = 0);

/// The type of a word of this sort, or of each sample, in a distribution that gives `result`.
inline TypeKind type_of(DistSort sort, TypeKind result) {
  if (sort == DistSort::Bool || sort == DistSort::Int)
    return sort == DistSort::Bool ? TypeKind::Bool : TypeKind::Int;
  return sort == DistSort::Real || sort == DistSort::Weights ? TypeKind::Real : result;
}

} // namespace devs
