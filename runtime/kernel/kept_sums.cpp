#include "kernel/kept_sums.h"

#include "devs/limits.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace devs {

void KeptSums::Total::count(std::int64_t term, bool is_time, int times) {
  if (is_time && term == infinity)
    infinities += times;
  else if (term < 0)
    losses -= static_cast<__int128_t>(term) * times;
  else
    gains += static_cast<__int128_t>(term) * times;
}

std::optional<std::int64_t> KeptSums::recall(Context& context, const SumInfo& info, const std::uint64_t* environment) {
  was_reached_ = true;
  Sum& sum = visit(info);
  if (sum.is_known && sum.observer == observer_ &&
      std::equal(sum.environment.begin(), sum.environment.end(), environment) && refresh(context, sum))
    return sum.total.value();
  open(sum, environment);
  return std::nullopt;
}

KeptSums::Sum& KeptSums::visit(const SumInfo& info) {
  Visits& visits = visits_[(std::uint64_t{running_.reader} << 32U) | info.site];
  if (std::exchange(visits.evaluation, running_.number) != running_.number)
    visits.count = 0;
  if (visits.count == visits.sums.size()) {
    Sum& sum = sums_.emplace_back(Sum{.info = &info, .parts = {.user = running_.reader}});
    sum.head = readers_.add(sum.parts, none);
    visits.sums.push_back(&sum);
  }
  return *visits.sums[visits.count++];
}

/// A term is evaluated only where the loop would have come to it: in order, and with no overflow before it.
bool KeptSums::refresh(Context& context, Sum& sum) {
  std::vector<std::uint32_t>& in_doubt = sum.parts.in_doubt;
  std::ranges::sort(in_doubt);
  if (!in_doubt.empty() && in_doubt.front() == sum.head)
    return false;
  for (const std::uint32_t reader : in_doubt) {
    const std::uint32_t round = readers_.place_of(reader);
    if (round >= sum.rounds || !sum.total.is_safe())
      break;
    sum.total.count(sum.terms[round].value, sum.info->is_time, -1);
    evaluate_term(context, sum, round);
  }
  readers_.trust(sum.parts);
  return sum.total.is_safe();
}

void KeptSums::open(Sum& sum, const std::uint64_t* environment) {
  readers_.trust(sum.parts);
  readers_.forget_reads(sum.head);
  for (const Term& term : std::span(sum.terms).first(sum.rounds))
    readers_.forget_reads(term.reader);
  sum.is_known = false;
  sum.observer = observer_;
  sum.rounds = 0;
  sum.total = {};
  sum.environment.assign(environment, environment + sum.info->environment_words);
  sum.term_environments.clear();
  sum.held.clear();
  open_.push_back({.sum = &sum, .user = std::exchange(running_, evaluation_of(sum.head))});
}

void KeptSums::hold(Pool& pool, const TypeInfo& type, const void* value) {
  std::memcpy(open_.back().sum->held.emplace_back(pool, type).data(), value, type.size);
  retain(type, value);
}

std::int64_t KeptSums::add_term(Context& context, const std::uint64_t* environment) {
  Sum& sum = *open_.back().sum;
  if (sum.rounds == sum.terms.size()) {
    if (readers_.size() >= limits::kept_terms) {
      // It counts as a part of the head, so the whole loop runs again if it is in doubt.
      const std::int64_t value = sum.info->term(&context, sum.environment.data(), environment);
      sum.total.count(value, sum.info->is_time, 1);
      return value;
    }
    sum.terms.push_back({.reader = readers_.add(sum.parts, sum.rounds)});
  }
  sum.term_environments.insert(sum.term_environments.end(), environment, environment + sum.info->term_words);
  const std::uint32_t round = sum.rounds++;
  evaluate_term(context, sum, round);
  return sum.terms[round].value;
}

void KeptSums::evaluate_term(Context& context, Sum& sum, std::uint32_t round) {
  Term& term = sum.terms[round];
  readers_.forget_reads(term.reader);
  const Evaluation outer = std::exchange(running_, evaluation_of(term.reader));
  term.value = sum.info->term(&context, sum.environment.data(),
                              sum.term_environments.data() + (std::size_t{round} * sum.info->term_words));
  running_ = outer;
  sum.total.count(term.value, sum.info->is_time, 1);
}

void KeptSums::close() {
  open_.back().sum->is_known = true;
  running_ = open_.back().user;
  open_.pop_back();
}

void KeptSums::forget_all() {
  open_.clear();
  for (Sum& sum : sums_)
    sum.is_known = false;
}

} // namespace devs
