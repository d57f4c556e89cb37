#pragma once

#include "devs/distribution_kind.h"
#include "devs/type_info.h"

#include <array>
#include <cstddef>
#include <string_view>

namespace devs {

/// How a distribution is written. `TypeKind::Dist` stands for the type that it gives, a real or a time.
struct DistributionForm {
  struct Parameter {
    std::string_view name; ///< empty after the last
    TypeKind type;
  };

  std::string_view name;
  TypeKind gives;
  std::array<Parameter, 3> parameters;
};

/// In the order of DistKind.
inline constexpr auto distribution_forms = [] {
  using enum TypeKind;
  return std::to_array<DistributionForm>({
      {"", Dist, {{{"value", Dist}}}},
      {"exponential", Dist, {{{"mean", Dist}}}},
      {"uniform", Dist, {{{"lo", Dist}, {"hi", Dist}}}},
      {"normal", Dist, {{{"mean", Dist}, {"sd", Dist}}}},
      {"triangular", Dist, {{{"lo", Dist}, {"mode", Dist}, {"hi", Dist}}}},
      {"erlang", Dist, {{{"k", Int}, {"mean", Dist}}}},
      {"gamma", Dist, {{{"shape", Real}, {"scale", Dist}}}},
      {"weibull", Dist, {{{"shape", Real}, {"scale", Dist}}}},
      {"lognormal", Dist, {{{"mean", Dist}, {"sd", Dist}}}},
      {"uniform_int", Int, {{{"lo", Int}, {"hi", Int}}}},
      {"bernoulli", Bool, {{{"p", Real}}}},
      {"poisson", Int, {{{"mean", Real}}}},
      {"discrete", Int, {{{"weights", List}}}},
  });
}();

static_assert(distribution_forms.size() == static_cast<std::size_t>(DistKind::Discrete) + 1);

} // namespace devs
