#include "evaluate/distribution.h"

#include "random/distribution.h"
#include "text/distribution_forms.h"

#include <array>
#include <bit>

namespace devsc::evaluate {
namespace {

std::vector<double> weights_of(const Value& list) {
  std::vector<double> weights;
  for (const Value& weight : list.items())
    weights.push_back(weight.is_real() ? weight.real() : static_cast<double>(weight.integer()));
  return weights;
}

devs::Distribution packed(ir::TypeId sample, const Value::Items& distribution) {
  std::array<std::uint64_t, 3> words{};
  for (std::size_t i = 1; i < distribution.size(); ++i) {
    const Value& parameter = distribution[i];
    words.at(i - 1) = parameter.is_real() ? std::bit_cast<std::uint64_t>(parameter.real()) : parameter.integer();
  }
  const devs::TypeKind amount = sample == ir::time_type ? devs::TypeKind::Time : devs::TypeKind::Real;
  return {.kind = static_cast<devs::DistKind>(distribution[0].integer()),
          .result = sample == ir::time_type || sample == ir::real_type ? amount : devs::TypeKind::Int,
          .a = words[0],
          .b = words[1],
          .c = words[2]};
}

} // namespace

ir::TypeId distribution_parameter_type(ir::TypeId sample, const Value::Items& distribution, std::size_t index) {
  const Value& parameter = distribution[index];
  if (devs::distribution_forms.at(distribution[0].integer()).parameters.at(index - 1).type == devs::TypeKind::Dist)
    return sample;
  return (parameter.has_items() ? parameter.items()[0] : parameter).is_real() ? ir::real_type : ir::int_type;
}

const char* distribution_problem(ir::TypeId sample, const Value::Items& distribution) {
  if (distribution[1].has_items())
    return devs::weights_problem(weights_of(distribution[1]));
  return devs::parameter_problem(packed(sample, distribution));
}

Value draw_from(ir::TypeId sample, const Value::Items& distribution, devs::Stream& stream) {
  std::uint64_t word = 0;
  if (distribution[1].has_items()) {
    const std::string bytes = devs::discrete_bytes(weights_of(distribution[1]));
    word = devs::sample(*reinterpret_cast<const devs::Distribution*>(bytes.data()), stream).word;
  } else {
    word = devs::sample(packed(sample, distribution), stream).word;
  }
  if (sample == ir::real_type)
    return Value::of_real(std::bit_cast<double>(word));
  return Value::of_integer(static_cast<std::int64_t>(word));
}

} // namespace devsc::evaluate
