// To add a distribution, write its `problem` and its `draw`, and give it a row at the end of the table.

#include "random/distribution_table.h"

#include "random/derived.h"
#include "random/samplers.h"

#include <bit>
#include <cmath>

namespace devs {
namespace {

double real_of(std::uint64_t word) { return std::bit_cast<double>(word); }
std::int64_t int_of(std::uint64_t word) { return static_cast<std::int64_t>(word); }
bool gives_time(const Distribution& d) { return d.result == TypeKind::Time; }

double amount_of(const Distribution& d, std::uint64_t word) {
  return gives_time(d) ? ticks_as_real(int_of(word)) : real_of(word);
}

bool is_size(double x) { return x >= 0 && std::isfinite(x); }
bool is_positive(double x) { return x > 0 && std::isfinite(x); }
bool is_probability(double x) { return x >= 0 && x <= 1; }

bool are_ordered(const Distribution& d, std::uint64_t low, std::uint64_t high) {
  return gives_time(d) ? int_of(low) <= int_of(high) : real_of(low) <= real_of(high);
}

const char* unless(bool good, const char* problem) { return good ? nullptr : problem; }

Drawn drawn_int(std::int64_t value) { return {static_cast<std::uint64_t>(value)}; }

Drawn drawn_amount(const Distribution& d, double amount) {
  if (!gives_time(d))
    return {std::bit_cast<std::uint64_t>(amount)};
  constexpr double earliest = -0x1.fffffffffffffp62;
  const Outcome ticks = round_to_tick(std::max(amount, earliest));
  return {static_cast<std::uint64_t>(ticks.value),
          ticks.trouble == Trouble::PastLastTick ? ticks.trouble : Trouble::None};
}

/// A double cannot hold every time, so rounding may step just outside the bounds.
Drawn drawn_between(const Distribution& d, double amount, std::uint64_t low, std::uint64_t high) {
  const Drawn drawn = drawn_amount(d, amount);
  return gives_time(d) ? drawn_int(std::clamp(int_of(drawn.word), int_of(low), int_of(high))) : drawn;
}

const char* constant_problem(const Distribution& /*d*/) { return nullptr; }
Drawn draw_constant(const Distribution& d, Stream& /*stream*/) { return {d.a}; }

const char* exponential_problem(const Distribution& d) {
  return gives_time(d) ? unless(int_of(d.a) >= 0, "exponential needs a mean >= 0")
                       : unless(is_size(real_of(d.a)), "exponential needs a finite mean >= 0");
}
Drawn draw_exponential(const Distribution& d, Stream& stream) {
  const double mean = amount_of(d, d.a);
  const Drawn drawn = drawn_amount(d, mean * standard_exponential(stream));
  return {drawn.word, std::isfinite(mean) ? drawn.trouble : Trouble::None};
}

const char* uniform_problem(const Distribution& d) {
  return unless(std::isfinite(amount_of(d, d.a)) && std::isfinite(amount_of(d, d.b)) && are_ordered(d, d.a, d.b),
                "uniform needs finite lo <= hi");
}
Drawn draw_uniform(const Distribution& d, Stream& stream) {
  const double low = amount_of(d, d.a), high = amount_of(d, d.b), u = unit_uniform(stream);
  const double x = std::isfinite(high - low) ? low + ((high - low) * u) : (low * (1 - u)) + (high * u);
  return drawn_between(d, std::min(x, high), d.a, d.b);
}

const char* normal_problem(const Distribution& d) {
  return unless(std::isfinite(amount_of(d, d.a)) && is_size(amount_of(d, d.b)),
                "normal needs a finite mean and a finite sd >= 0");
}
Drawn draw_normal(const Distribution& d, Stream& stream) {
  return drawn_amount(d, amount_of(d, d.a) + (amount_of(d, d.b) * standard_normal(stream)));
}

const char* triangular_problem(const Distribution& d) {
  return unless(std::isfinite(amount_of(d, d.c) - amount_of(d, d.a)) && are_ordered(d, d.a, d.b) &&
                    are_ordered(d, d.b, d.c),
                "triangular needs finite lo <= mode <= hi");
}
Drawn draw_triangular(const Distribution& d, Stream& stream) {
  const double low = amount_of(d, d.a), high = amount_of(d, d.c), u = unit_uniform(stream), width = high - low;
  if (width == 0)
    return drawn_between(d, low, d.a, d.c);
  const double rising = (amount_of(d, d.b) - low) / width;
  const double x =
      u < rising ? low + (width * std::sqrt(u * rising)) : high - (width * std::sqrt((1 - u) * (1 - rising)));
  return drawn_between(d, std::clamp(x, low, high), d.a, d.c);
}

const char* erlang_problem(const Distribution& d) {
  return unless(int_of(d.a) >= 1 && is_size(amount_of(d, d.b)), "erlang needs k >= 1 and a finite mean >= 0");
}
Drawn draw_erlang(const Distribution& d, Stream& stream) {
  const auto stages = static_cast<double>(int_of(d.a));
  return drawn_amount(d, amount_of(d, d.b) / stages * standard_gamma(stream, stages));
}

bool has_shape_and_scale(const Distribution& d) { return is_positive(real_of(d.a)) && is_size(amount_of(d, d.b)); }

const char* gamma_problem(const Distribution& d) {
  return unless(has_shape_and_scale(d), "gamma needs a finite shape > 0 and a finite scale >= 0");
}
Drawn draw_gamma(const Distribution& d, Stream& stream) {
  return drawn_amount(d, amount_of(d, d.b) * standard_gamma(stream, real_of(d.a)));
}

const char* weibull_problem(const Distribution& d) {
  return unless(has_shape_and_scale(d), "weibull needs a finite shape > 0 and a finite scale >= 0");
}
Drawn draw_weibull(const Distribution& d, Stream& stream) {
  const double scale = amount_of(d, d.b), unscaled = std::pow(standard_exponential(stream), 1 / real_of(d.a));
  return drawn_amount(d, scale == 0 ? 0 : scale * unscaled);
}

double squared_variation(const Distribution& d) {
  const double variation = amount_of(d, d.b) / amount_of(d, d.a);
  return variation * variation;
}
const char* lognormal_problem(const Distribution& d) {
  return unless(is_positive(amount_of(d, d.a)) && is_size(amount_of(d, d.b)) && is_size(squared_variation(d)),
                "lognormal needs a finite mean > 0 and a finite sd >= 0");
}
/// Keeps the variance of the logarithm.
void prepare_lognormal(Distribution& d) { d.c = std::bit_cast<std::uint64_t>(std::log1p(squared_variation(d))); }
Drawn draw_lognormal(const Distribution& d, Stream& stream) {
  const double variance = real_of(d.c);
  return drawn_amount(d,
                      amount_of(d, d.a) * std::exp((std::sqrt(variance) * standard_normal(stream)) - (variance / 2)));
}

const char* uniform_int_problem(const Distribution& d) {
  return unless(int_of(d.a) <= int_of(d.b), "uniform_int needs lo <= hi");
}
Drawn draw_uniform_int(const Distribution& d, Stream& stream) {
  return drawn_int(uniform_int(stream, int_of(d.a), int_of(d.b)));
}

const char* bernoulli_problem(const Distribution& d) {
  return unless(is_probability(real_of(d.a)), "bernoulli needs a probability from 0 to 1");
}
Drawn draw_bernoulli(const Distribution& d, Stream& stream) { return {unit_uniform(stream) < real_of(d.a) ? 1U : 0U}; }

const char* poisson_problem(const Distribution& d) {
  return unless(real_of(d.a) >= 0 && real_of(d.a) <= largest_poisson_mean, "poisson needs a mean from 0 to 1e18");
}
Drawn draw_poisson(const Distribution& d, Stream& stream) { return drawn_int(poisson(stream, real_of(d.a))); }

const char* weights_problem(const Distribution& d, const char* if_bad, const char* if_all_zero) {
  const double total = d.running_sums().empty() ? 0 : d.running_sums().back();
  return std::ranges::all_of(d.weights(), is_size) && std::isfinite(total) ? unless(total > 0, if_all_zero) : if_bad;
}
const char* discrete_problem(const Distribution& d) {
  return weights_problem(d, "discrete needs finite weights >= 0", "discrete needs at least one weight > 0");
}
Drawn draw_discrete(const Distribution& d, Stream& stream) {
  const std::span<const double> sums = d.running_sums();
  double point = unit_uniform(stream) * sums.back();
  if (point >= sums.back()) [[unlikely]]
    point = std::nextafter(sums.back(), 0);
  return drawn_int(std::ranges::upper_bound(sums, point) - sums.begin());
}

const char* beta_problem(const Distribution& d) {
  return unless(is_positive(real_of(d.a)) && is_positive(real_of(d.b)), "beta needs finite a > 0 and b > 0");
}
Drawn draw_beta(const Distribution& d, Stream& stream) {
  return drawn_amount(d, standard_beta(stream, real_of(d.a), real_of(d.b)));
}

const char* binomial_problem(const Distribution& d) {
  return unless(int_of(d.a) >= 0 && is_probability(real_of(d.b)),
                "binomial needs n >= 0 and a probability from 0 to 1");
}
Drawn draw_binomial(const Distribution& d, Stream& stream) {
  return drawn_int(binomial(stream, int_of(d.a), real_of(d.b)));
}

const char* geometric_problem(const Distribution& d) {
  return unless(real_of(d.a) > 0 && real_of(d.a) <= 1, "geometric needs a probability above 0, up to 1");
}
void prepare_geometric(Distribution& d) { d.b = std::bit_cast<std::uint64_t>(success_rate(real_of(d.a))); }
Drawn draw_geometric(const Distribution& d, Stream& stream) {
  const Outcome failures = real_to_int(failures_before_success(stream, real_of(d.b)));
  return {static_cast<std::uint64_t>(failures.value), failures.trouble};
}

const char* pareto_problem(const Distribution& d) {
  return unless(is_positive(real_of(d.a)) && is_positive(amount_of(d, d.b)),
                "pareto needs a finite shape > 0 and a finite scale > 0");
}
Drawn draw_pareto(const Distribution& d, Stream& stream) {
  Drawn drawn = drawn_amount(d, amount_of(d, d.b) * std::exp(standard_exponential(stream) / real_of(d.a)));
  if (!are_ordered(d, d.b, drawn.word))
    drawn.word = d.b;
  return drawn;
}

const char* empirical_problem(const Distribution& d) {
  return unless(!d.samples().empty(), "empirical needs at least one sample");
}
Drawn draw_empirical(const Distribution& d, Stream& stream) {
  return {d.samples()[uniform_int(stream, 0, std::ssize(d.samples()) - 1)]};
}

const char* weighted_problem(const Distribution& d) {
  if (d.samples().size() != d.weights().size())
    return "empirical needs as many weights as values";
  return weights_problem(d, "empirical needs finite weights >= 0", "empirical needs at least one weight > 0");
}
Drawn draw_weighted(const Distribution& d, Stream& stream) { return {d.samples()[draw_discrete(d, stream).word]}; }

constexpr auto table = [] {
  using enum DistSort;
  constexpr std::array<DistributionForm::Parameter, 3> derivation{{{"d", Source}, {"c", Operand}}};
  return std::to_array<DistributionForm>({
      {"", {{{"value", Scalar}}}, Scalar, constant_problem, draw_constant},
      {"exponential", {{{"mean", Amount}}}, Amount, exponential_problem, draw_exponential},
      {"uniform", {{{"lo", Amount}, {"hi", Amount}}}, Amount, uniform_problem, draw_uniform},
      {"normal", {{{"mean", Amount}, {"sd", Amount}}}, Amount, normal_problem, draw_normal},
      {"triangular", {{{"lo", Amount}, {"mode", Amount}, {"hi", Amount}}}, Amount, triangular_problem, draw_triangular},
      {"erlang", {{{"k", Int}, {"mean", Amount}}}, Amount, erlang_problem, draw_erlang},
      {"gamma", {{{"shape", Real}, {"scale", Amount}}}, Amount, gamma_problem, draw_gamma},
      {"weibull", {{{"shape", Real}, {"scale", Amount}}}, Amount, weibull_problem, draw_weibull},
      {"lognormal", {{{"mean", Amount}, {"sd", Amount}}}, Amount, lognormal_problem, draw_lognormal, prepare_lognormal},
      {"uniform_int", {{{"lo", Int}, {"hi", Int}}}, Int, uniform_int_problem, draw_uniform_int},
      {"bernoulli", {{{"p", Real}}}, Bool, bernoulli_problem, draw_bernoulli},
      {"poisson", {{{"mean", Real}}}, Int, poisson_problem, draw_poisson},
      {"discrete", {{{"weights", Weights}}}, Int, discrete_problem, draw_discrete},
      {"beta", {{{"a", Real}, {"b", Real}}}, Real, beta_problem, draw_beta},
      {"binomial", {{{"n", Int}, {"p", Real}}}, Int, binomial_problem, draw_binomial},
      {"geometric", {{{"p", Real}}}, Int, geometric_problem, draw_geometric, prepare_geometric},
      {"pareto", {{{"shape", Real}, {"scale", Amount}}}, Amount, pareto_problem, draw_pareto},
      {"empirical", {{{"samples", Samples}}}, Scalar, empirical_problem, draw_empirical},
      {"empirical", {{{"values", Samples}, {"weights", Weights}}}, Scalar, weighted_problem, draw_weighted},
      {"+", derivation, Scalar, operand_problem, draw_sum},
      {"-", derivation, Scalar, operand_problem, draw_difference},
      {"*", derivation, Scalar, operand_problem, draw_product},
      {"min", derivation, Scalar, operand_problem, draw_minimum},
      {"max", derivation, Scalar, operand_problem, draw_maximum},
  });
}();

constexpr bool is_drawn_by(DistKind kind, Drawn (*sampler)(const Distribution&, Stream&)) {
  return &table[static_cast<std::size_t>(kind)].sample == sampler;
}

static_assert(is_drawn_by(DistKind::Constant, draw_constant) && is_drawn_by(DistKind::Exponential, draw_exponential) &&
              is_drawn_by(DistKind::UniformInt, draw_uniform_int) && is_drawn_by(DistKind::Bernoulli, draw_bernoulli) &&
              is_drawn_by(DistKind::Empirical, draw_empirical));

} // namespace

std::span<const DistributionForm> distribution_forms() { return table; }

std::optional<DistKind> find_distribution(std::string_view name, std::size_t arguments) {
  std::optional<DistKind> found;
  for (std::size_t row = 0; row < table.size(); ++row)
    if (table[row].name == name && (!found || form_of(*found).parameters().size() < arguments))
      found = static_cast<DistKind>(row);
  return found;
}

Drawn sample(const Distribution& distribution, Stream& stream) {
  return table[static_cast<std::size_t>(distribution.kind)].sample(distribution, stream);
}

} // namespace devs
