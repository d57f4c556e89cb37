#include "random/distribution.h"

#include "random/distribution_table.h"

#include <numeric>
#include <type_traits>
#include <vector>

namespace devs {
namespace {

static_assert(std::has_unique_object_representations_v<Distribution>);

template <class Item>
std::string_view as_chars(std::span<const Item> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

std::string_view head_bytes(const Distribution& distribution) { return as_chars(std::span(&distribution, 1)); }

MadeDistribution fold_constant(const Distribution& derived) {
  Stream unused{};
  const Drawn drawn = sample(derived, unused);
  if (drawn.trouble != Trouble::None && drawn.trouble != Trouble::PastLastTick)
    return {.problem = "the distribution is a constant, and this operation on it overflows or is undefined"};
  MadeDistribution made = make_from_words({.result = derived.result, .a = drawn.word});
  made.passed_last_tick = drawn.trouble == Trouble::PastLastTick;
  return made;
}

} // namespace

const char* complete(Distribution& distribution) {
  const DistributionForm& form = form_of(distribution.kind);
  const char* problem = form.problem(distribution);
  if (!problem && form.prepare)
    form.prepare(distribution);
  return problem;
}

std::string_view block_bytes_of(const Distribution& distribution) {
  return distribution.kind == DistKind::Constant && distribution.a == 0 ? "" : head_bytes(distribution);
}

MadeDistribution make_from_words(Distribution distribution) {
  const char* problem = complete(distribution);
  return {std::string(block_bytes_of(distribution)), problem};
}

MadeDistribution make_from_lists(DistKind kind, TypeKind result, std::span<const std::uint64_t> samples,
                                 std::span<const double> weights) {
  std::vector<double> sums(weights.size());
  std::partial_sum(weights.begin(), weights.end(), sums.begin());
  MadeDistribution made{
      std::string(head_bytes({.kind = kind, .result = result, .a = samples.size(), .b = weights.size()}))};
  made.bytes.append(as_chars(samples)).append(as_chars(weights)).append(as_chars<double>(sums));
  made.problem = form_of(kind).problem(distribution_in(made.bytes));
  return made;
}

MadeDistribution make_derived(Distribution head, TypeKind source_gives, std::string_view source) {
  const Distribution zero{.result = source_gives};
  if (source.empty())
    source = head_bytes(zero);
  static_assert(deepest_derivation == 100, "the message below says so");
  if (distribution_in(source).depth == deepest_derivation)
    return {.problem = "a distribution is limited to 100 operations on each draw"};
  head.depth = distribution_in(source).depth + 1;
  MadeDistribution made{std::string(head_bytes(head)).append(source)};
  const Distribution& derived = distribution_in(made.bytes);
  if (derived.source().kind == DistKind::Constant)
    return fold_constant(derived);
  made.problem = form_of(head.kind).problem(derived);
  return made;
}

} // namespace devs
