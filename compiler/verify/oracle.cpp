#include "verify/oracle.h"

#include "kernel/context.h"
#include "kernel/network.h"
#include "kernel/violation.h"
#include "random/distribution_table.h"
#include "random/outcomes.h"
#include "verify/refusal.h"

#include <algorithm>
#include <bit>
#include <fmt/core.h>

namespace devsc::verify {
namespace {

constexpr std::size_t most_draws = 10'000;

[[noreturn]] void refuse_distribution(const devs::Distribution& distribution) {
  const devs::Distribution* source = &distribution;
  while (devs::form_of(source->kind).is_derived())
    source = &source->source();
  const std::string_view name = devs::form_of(source->kind).name;
  if (devs::outcomes_of(*source))
    throw Refusal{fmt::format("draws from `{}` with more than {} outcomes", name, devs::Outcomes::most_listed),
                  "narrow it; only an interval of times, shifted but not scaled, may have more"};
  if (source->result == devs::TypeKind::Time)
    throw Refusal{fmt::format("draws a time from `{}`", name),
                  "a time needs a least and a greatest value: draw it from `uniform`, `triangular` or `empirical`, or "
                  "make the distribution a parameter and give it one of those with --set"};
  throw Refusal{fmt::format("draws {} from `{}`", source->result == devs::TypeKind::Real ? "a real" : "an int", name),
                "every outcome is tried: draw from `bernoulli`, `uniform_int`, `binomial`, `discrete` or `empirical`"};
}

const devs::Component& running(const devs::Context& context, const char* what, const char* help) {
  if (!context.current)
    throw Refusal{what, help};
  return *context.current;
}

} // namespace

void Oracle::begin(bool is_start) {
  is_start_ = is_start;
  draws_.clear();
  dues_.clear();
}

std::int64_t Oracle::answer(const devs::Context& context, std::int64_t question, std::int64_t a, std::int64_t b) {
  try {
    return answer(context, asks_[question].kind, a, b);
  } catch (Refusal& refusal) {
    refusal.span = asks_[question].span;
    refusal.path = context.current ? context.network->path(*context.current) : "";
    throw;
  }
}

std::int64_t Oracle::answer(const devs::Context& context, Ask::Kind kind, Time a, Time b) {
  switch (kind) {
  case Ask::Kind::Draw:
  case Ask::Kind::IdleDraw:
    return draw(context, std::bit_cast<const devs::Block*>(a), kind == Ask::Kind::Draw);
  case Ask::Kind::Now: // a parameter is no part of the state, so it must be a number
    return is_start_ && !context.current ? 0 : times_.value_of({.plus = 0});
  case Ask::Kind::Add:
  case Ask::Kind::Subtract:
    return add(a, b, kind == Ask::Kind::Subtract);
  case Ask::Kind::Min:
    return is_at_most(a, b) ? a : b;
  case Ask::Kind::Max:
    return is_at_most(b, a) ? a : b;
  case Ask::Kind::LessEqual:
    return is_at_most(a, b) ? 1 : 0;
  case Ask::Kind::Equal:
    return is_at_most(a, b) && is_at_most(b, a) ? 1 : 0;
  case Ask::Kind::Number:
    return Times::is_handle(a) ? times_.number(times_.form_of(a)) : a;
  case Ask::Kind::Zeroed:
    return is_at_most(a, 0) && is_at_most(0, a) ? 0 : a;
  case Ask::Kind::Key:
    return times_.key(
        running(context, "keeps times from the clock in a map outside any component", "make the map in an atomic model")
            .id,
        a);
  case Ask::Kind::Lifespan:
    return lifespan(context.current->id, a);
  case Ask::Kind::Refuse:
    break;
  }
  throw Refusal{"looks into a collection of times that may be read from the clock or drawn from an interval",
                "compare them one by one; a map or heap with such keys must start empty and stay in its component"};
}

std::int64_t Oracle::draw(const devs::Context& context, const devs::Block* block, bool matters) {
  if (!block)
    return 0;
  const auto& distribution = *reinterpret_cast<const devs::Distribution*>(block->entries());
  if (distribution.kind == devs::DistKind::Constant)
    return static_cast<std::int64_t>(distribution.a);
  const std::optional<devs::Outcomes> outcomes = devs::outcomes_of(distribution);
  if (!outcomes && !matters)
    return 0;
  if (!outcomes)
    refuse_distribution(distribution);
  Draw drawn{.kind = distribution.result, .word = (*outcomes)[0]};
  if (outcomes->last() == 0)
    return static_cast<std::int64_t>(drawn.word);
  drawn.component = running(context, "draws while its network is built", "draw in `s0` of an atomic model").id;
  if (entry_for(paths_, drawn.component).empty())
    paths_[drawn.component] = context.network->path(*context.current);
  if (draws_.size() == most_draws)
    throw Refusal{fmt::format("draws more than {} times in one step", most_draws),
                  "if a loop goes on until a draw ends it, give it a greatest number of rounds, or a wait"};
  if (matters && outcomes->listed.empty() && distribution.result == devs::TypeKind::Time) {
    const Form form = times_.any_between(outcomes->low, outcomes->high, Times::Knowledge::Drawn);
    drawn.variable = form.plus;
    draws_.push_back(drawn);
    return times_.value_of(form);
  }
  if (matters && outcomes->last() >= devs::Outcomes::most_listed)
    refuse_distribution(distribution);
  if (matters)
    drawn.word = (*outcomes)[choices_.choose(outcomes->last() + 1)];
  draws_.push_back(drawn);
  return static_cast<std::int64_t>(drawn.word);
}

Time Oracle::add(Time a, Time b, bool subtracts) {
  if (a != infinity && b != infinity && (Times::is_handle(a) || Times::is_handle(b))) {
    const Form first = times_.form_of(a), second = times_.form_of(b);
    return times_.value_of(times_.add(first, subtracts ? -second : second));
  }
  const devs::Outcome result = subtracts ? devs::time_subtract(a, b) : devs::time_add(a, b);
  if (result.trouble != devs::Trouble::None)
    throw devs::Violation(nullptr, "the result is not a time");
  return result.value;
}

bool Oracle::is_at_most(Time a, Time b) {
  if (a == b || a == infinity || b == infinity || (!Times::is_handle(a) && !Times::is_handle(b)))
    return a <= b;
  const Form first = times_.form_of(a), second = times_.form_of(b);
  return times_.is_at_most(times_.add(first, -second), 0);
}

/// The simulator needs only the sign of a lifespan that is symbolic.
Time Oracle::lifespan(std::uint32_t component, Time value) {
  std::erase_if(dues_, [&](const auto& due) { return due.first == component; });
  if (!Times::is_handle(value))
    return value;
  if (is_at_most(value, 0))
    return is_at_most(0, value) ? 0 : -1;
  dues_.emplace_back(component, times_.end_of(times_.form_of(value)));
  return 1;
}

std::optional<Form> Oracle::due(std::uint32_t component) const {
  const auto found = std::ranges::find(dues_, component, &std::pair<std::uint32_t, Form>::first);
  return found == dues_.end() ? std::nullopt : std::optional(found->second);
}

} // namespace devsc::verify
