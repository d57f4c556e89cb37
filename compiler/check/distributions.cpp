#include "check/distributions.h"

#include "check/expressions.h"
#include "check/lookup.h"
#include "check/peers.h"
#include "check/type_rules.h"
#include "check/types.h"
#include "check/vocabulary.h"
#include "check/wording.h"
#include "devs/distribution_kind.h"

#include <array>

namespace devsc::check {
namespace {

using devs::DistKind;

/// `Drawn` is a real or a time, as the distribution gives.
enum class Takes : std::uint8_t { Drawn, Int, Real, Weights };

struct DistributionParameter {
  std::string_view name; ///< empty after the last
  Takes takes = Takes::Drawn;
};

struct Distribution {
  std::string_view name;
  DistKind kind;
  std::array<DistributionParameter, 3> parameters;
  std::optional<TypeId> gives;
};

constexpr std::array<Distribution, 12> distributions{{
    {"exponential", DistKind::Exponential, {{{"mean"}}}},
    {"uniform", DistKind::Uniform, {{{"lo"}, {"hi"}}}},
    {"normal", DistKind::Normal, {{{"mean"}, {"sd"}}}},
    {"triangular", DistKind::Triangular, {{{"lo"}, {"mode"}, {"hi"}}}},
    {"erlang", DistKind::Erlang, {{{"k", Takes::Int}, {"mean"}}}},
    {"gamma", DistKind::Gamma, {{{"shape", Takes::Real}, {"scale"}}}},
    {"weibull", DistKind::Weibull, {{{"shape", Takes::Real}, {"scale"}}}},
    {"lognormal", DistKind::Lognormal, {{{"mean"}, {"sd"}}}},
    {"uniform_int", DistKind::UniformInt, {{{"lo", Takes::Int}, {"hi", Takes::Int}}}, ir::int_type},
    {"bernoulli", DistKind::Bernoulli, {{{"p", Takes::Real}}}, ir::bool_type},
    {"poisson", DistKind::Poisson, {{{"mean", Takes::Real}}}, ir::int_type},
    {"discrete", DistKind::Discrete, {{{"weights", Takes::Weights}}}, ir::int_type},
}};

/// Checks the arguments that decide between a real and a time.
TypeId drawn_type(Body& body, const Distribution& distribution, std::vector<Passed>& passed, Hint hint) {
  std::vector<Passed*> deciding;
  std::vector<const syntax::Expr*> written;
  for (Passed& each : passed) {
    if (distribution.parameters[each.slot].takes == Takes::Drawn) {
      deciding.push_back(&each);
      written.push_back(each.written->value.get());
    }
  }
  bool is_time = plain_hint(body.types, hint) == ir::time_type;
  const Peers peers = check_peers(body, written, is_time ? ir::time_type : ir::real_type);
  for (std::size_t i = 0; i < deciding.size(); ++i) {
    deciding[i]->value = peers.values[i];
    is_time |= body.type_of(peers.values[i]) == ir::time_type;
  }
  if (peers.type == ir::error_type)
    return ir::error_type;
  return is_time ? ir::time_type : ir::real_type;
}

TypeId weights_type(Body& body, Passed& weights) {
  const Span span = weights.written->value->span;
  const TypeId reals = compose(body, TypeKind::List, ir::real_type, span);
  const TypeId ints = compose(body, TypeKind::List, ir::int_type, span);
  weights.value = check_value(body, *weights.written->value, reals);
  return body.types.same_shape(body.type_of(*weights.value), ints) ? ints : reals;
}

} // namespace

std::optional<ExprId> make_distribution(Body& body, const CallSite& call, Hint hint) {
  const std::optional<std::uint32_t> found = position_of(distributions, call.callee);
  if (!found)
    return std::nullopt;
  const Distribution& distribution = distributions[*found];
  std::vector<Wanted> wanted;
  for (const DistributionParameter& parameter : distribution.parameters)
    if (!parameter.name.empty())
      wanted.push_back({std::string(parameter.name)});
  auto passed = match_arguments(body, call, wanted);
  if (!passed)
    return body.invalid(call.span);
  const TypeId gives = distribution.gives ? *distribution.gives : drawn_type(body, distribution, *passed, hint);
  std::vector<Slot> slots;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const Takes takes = distribution.parameters[i].takes;
    const TypeId type = takes == Takes::Weights ? weights_type(body, passed->front())
                        : takes == Takes::Int   ? ir::int_type
                        : takes == Takes::Real  ? ir::real_type
                                                : gives;
    slots.push_back({{wanted[i].name}, type});
  }
  return apply(body, Op::MakeDist, compose(body, TypeKind::Dist, gives, call.span), call.span,
               complete_arguments(body, call, slots, *passed), static_cast<std::int64_t>(distribution.kind));
}

std::optional<ExprId> derive_distribution(Body&, Op, ExprId, ExprId, Span) { return std::nullopt; }

std::vector<std::string> distribution_names() { return names_of(distributions); }

std::vector<Word> distribution_words() {
  std::vector<Word> words;
  for (const Distribution& distribution : distributions) {
    std::vector<std::string> parameters = names_of(distribution.parameters);
    std::erase(parameters, "");
    words.push_back({std::string(distribution.name), fmt::format("fn({}) -> dist", with_commas(parameters))});
  }
  return words;
}

} // namespace devsc::check
