#include "random/outcomes.h"

#include "random/distribution_table.h"

#include <algorithm>
#include <array>

namespace devs {
namespace {

Outcomes between(std::uint64_t low, std::uint64_t high) {
  return {.low = static_cast<std::int64_t>(low), .high = static_cast<std::int64_t>(high)};
}

Outcomes among(std::vector<std::uint64_t> words) {
  std::ranges::sort(words);
  words.erase(std::ranges::unique(words).begin(), words.end());
  return {.listed = std::move(words)};
}

Outcomes successes(std::uint64_t trials, std::uint64_t chance) {
  const auto probability = std::bit_cast<double>(chance);
  return between(probability == 1 ? trials : 0, probability == 0 ? 0 : trials);
}

Outcomes listed_outcomes(const Distribution& d) {
  std::vector<std::uint64_t> words;
  for (std::size_t index = 0; index < std::max(d.samples().size(), d.weights().size()); ++index)
    if (d.weights().empty() || d.weights()[index] > 0)
      words.push_back(d.samples().empty() ? index : d.samples()[index]);
  return among(std::move(words));
}

/// What a derived distribution makes of one draw of its source.
std::optional<std::uint64_t> derive(const Distribution& derived, std::uint64_t word) {
  const std::array fixed{derived, Distribution{.result = derived.source().result, .a = word}};
  Stream unused{};
  const Drawn drawn = sample(fixed[0], unused);
  return drawn.trouble == Trouble::None ? std::optional(drawn.word) : std::nullopt;
}

std::optional<Outcomes> derived_outcomes(const Distribution& d) {
  const std::optional<Outcomes> source = outcomes_of(d.source());
  if (!source)
    return std::nullopt;
  if (source->listed.empty() && d.result == d.source().result && form_of(d.kind).name != "*") { // it leaves no gaps
    const std::optional<std::uint64_t> low = derive(d, source->low), high = derive(d, source->high);
    return low && high ? std::optional(between(*low, *high)) : std::nullopt;
  }
  // A time is rounded only after it has been drawn, so each of its ticks is a possible operand.
  if (source->last() >= Outcomes::most_listed)
    return std::nullopt;
  std::vector<std::uint64_t> words;
  for (std::uint64_t index = 0; index <= source->last(); ++index) {
    const std::optional<std::uint64_t> word = derive(d, (*source)[index]);
    if (!word)
      return std::nullopt;
    words.push_back(*word);
  }
  return among(std::move(words));
}

} // namespace

bool Outcomes::contains(std::uint64_t word) const {
  return listed.empty() ? word - low <= last() : std::ranges::binary_search(listed, word);
}

std::optional<Outcomes> outcomes_of(const Distribution& d) {
  const DistributionForm& form = form_of(d.kind);
  if (d.kind == DistKind::Constant)
    return among({d.a});
  if (form.is_derived())
    return derived_outcomes(d);
  if (form.has_lists())
    return listed_outcomes(d);
  if (d.kind == DistKind::Bernoulli)
    return successes(1, d.a);
  if (form.name == "binomial")
    return successes(d.a, d.b);
  if (d.kind == DistKind::UniformInt || (form.name == "uniform" && d.result == TypeKind::Time))
    return between(d.a, d.b);
  if (form.name == "triangular" && d.result == TypeKind::Time)
    return between(d.a, d.c);
  return std::nullopt;
}

} // namespace devs
