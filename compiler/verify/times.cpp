#include "verify/times.h"

#include "kernel/violation.h"
#include "verify/budget.h"
#include "verify/refusal.h"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace devsc::verify {
namespace {

// A handle counts from the first by its component, whether it is a key, and its entry. New keys go between entries.
constexpr Time entry_step = Time{1} << 24, key_step = Time{1} << 43, component_step = Time{1} << 44;
constexpr Time result_handles = (Time{1} << 62) - component_step;

constexpr Time most_ticks_tried = 1000;
constexpr std::uint32_t most_refinements = 12, most_new_variables = 200;

Time sum_of(Time a, Time b) {
  const devs::Outcome sum = devs::time_add(a, b);
  if (sum.trouble != devs::Trouble::None)
    throw devs::Violation(nullptr, "time overflow");
  return sum.value;
}

[[noreturn]] void refuse_number() {
  throw Refusal{"calculates with a time that is read from the clock or drawn from an interval",
                "such a time can be stored, sent, compared, added to `now` or to a fixed time, and waited for"};
}

} // namespace

Time Times::handle_of(std::uint32_t component, std::uint32_t entry, bool is_key) {
  if (component >= result_handles / component_step)
    throw Undecided("too many components hold times");
  return first_handle + (component * component_step) + (is_key ? key_step : 0) + ((entry + 1) * entry_step);
}

std::optional<std::uint32_t> Times::entry_of(Time handle, std::uint32_t component) {
  const Time place = handle - first_handle;
  return place / component_step == component ? std::optional<std::uint32_t>((place % key_step / entry_step) - 1)
                                             : std::nullopt;
}

void Times::begin(const Zone* moment, std::span<const Held> held) {
  moment_ = moment;
  held_ = held;
  is_used_ = false;
  knowledge_.clear();
  results_.clear();
  known_.clear();
  new_keys_.clear();
  assumptions_.new_variables = 0;
  assumptions_.guards.clear();
  assumptions_.loaded.clear();
  assumptions_.stored.clear();
}

const Zone& Times::zone() {
  if (!moment_)
    throw Refusal{"compares times from the clock in an invariant of a coupled model",
                  "compare them in an atomic model, and keep the result in a field"};
  if (!std::exchange(is_used_, true))
    zone_ = *moment_;
  return zone_;
}

Form Times::form_of(Time value) {
  if (!is_handle(value))
    return {.offset = value};
  if (const Time result = value - first_handle - result_handles; result >= 0 && result < std::ssize(results_))
    return results_[result];
  const auto known = std::ranges::find(known_, value, &std::pair<Time, Form>::first);
  return known == known_.end() ? load(value) : known->second;
}

Form Times::load(Time handle) {
  const std::uint32_t component = (handle - first_handle) / component_step;
  const std::uint32_t index = entry_of(handle, component).value_or(no_id);
  if (component >= held_.size() || index >= held_[component].entries.size())
    throw Undecided("a time is below the least that can be verified, which is half of the least that there is");
  const Entry& entry = held_[component].entries[index];
  Form form;
  switch (entry.kind) {
  case Entry::Kind::Constant:
    return {.offset = entry.low};
  case Entry::Kind::Instant:
    return {.plus = held_[component].first_clock + static_cast<std::uint32_t>(entry.low)};
  case Entry::Kind::Past: {
    const bool is_origin = precision_.origin_horizon && component == 0 && index == 0;
    const Time horizon = is_origin ? *precision_.origin_horizon : precision_.horizon;
    form.plus = any_between(-infinity, -horizon - 1, is_origin ? Knowledge::PastOrigin : Knowledge::Past).plus;
    break;
  }
  case Entry::Kind::Interval:
    form = any_between(entry.low, entry.high, Knowledge::Drawn);
    assumptions_.loaded.push_back({.component = component, .entry = index, .variable = form.plus});
    break;
  case Entry::Kind::Lost:
    form = any_between(entry.low, infinity, Knowledge::Lost);
  }
  known_.emplace_back(handle, form);
  return form;
}

Time Times::value_of(Form form) {
  if (form.is_constant())
    return form.offset;
  if (results_.empty() || results_.back() != form)
    results_.push_back(form);
  return first_handle + result_handles + std::ssize(results_) - 1;
}

Form Times::origin() { return is_start() ? Form{.plus = 0} : form_of(handle_of(0, 0, false)); }

Form Times::any_between(Time low, Time high, Knowledge knowledge) {
  if (++assumptions_.new_variables > most_new_variables)
    throw Refusal{fmt::format("has more than {} open times in one step", most_new_variables),
                  "a loop may go round for ever in one instant: give each wait in it a least time above 0s"};
  const std::uint32_t variable = zone().size();
  zone_.add_clock(-high, -low);
  knowledge_.push_back(knowledge);
  if (knowledge == Knowledge::Drawn)
    assumptions_.guards.insert(assumptions_.guards.end(), {{variable, 0, -low}, {0, variable, high}});
  return {.plus = variable, .minus = 0};
}

Times::Knowledge Times::knowledge_of(std::uint32_t variable) const {
  const bool is_new = !knowledge_.empty() && variable != no_id && variable >= moment_->size();
  return is_new ? knowledge_[variable - moment_->size()] : Knowledge::Exact;
}

bool Times::is_independent(std::uint32_t variable) {
  const Zone& all = zone();
  for (std::uint32_t other = 1; other < all.size(); ++other)
    if (other != variable && (all.at(variable, other) < add_bounds(all.at(variable, 0), all.at(0, other)) ||
                              all.at(other, variable) < add_bounds(all.at(other, 0), all.at(0, variable))))
      return false;
  return true;
}

Form Times::add(Form a, Form b) {
  const auto is_simple = [&] { return (a.plus == no_id || b.plus == no_id) && (a.minus == no_id || b.minus == no_id); };
  // A pair of variables goes if they are the same, or else if their difference is known, or else can be tried.
  for (int effort = 0; effort < 3 && (effort == 0 || !is_simple()); ++effort) {
    for (std::uint32_t* plus : {&a.plus, &b.plus}) {
      for (std::uint32_t* minus : {&a.minus, &b.minus}) {
        if (*plus == no_id || *minus == no_id || (*plus != *minus && (effort == 0 || is_simple())))
          continue;
        const std::optional<Time> gap = *plus == *minus ? 0 : try_number({*plus, *minus}, effort == 2);
        if (!gap)
          continue;
        a.offset = sum_of(a.offset, *gap);
        *plus = *minus = no_id;
      }
    }
  }
  for (std::uint32_t* variable : {&a.plus, &b.plus, &a.minus, &b.minus})
    if (is_start() && *variable == 0 && !is_simple())
      *variable = no_id;
  if (!is_simple())
    return any_between(-infinity, infinity, Knowledge::Lost);
  return {std::min(a.plus, b.plus), std::min(a.minus, b.minus), sum_of(a.offset, b.offset)};
}

/// With two variables or none: one alone is a time since the origin.
Form Times::balanced(Form form) {
  if ((form.plus == no_id) == (form.minus == no_id))
    return form;
  if (!precision_.origin_horizon && !is_start()) {
    Precision wanted = precision_;
    wanted.origin_horizon = 0;
    throw Imprecise{wanted};
  }
  return add(form, form.plus == no_id ? origin() : -origin());
}

std::pair<Time, Time> Times::range_of(Form form) {
  const Time least = zone().at(form.plus, form.minus), most = zone().at(form.minus, form.plus);
  return {-add_bounds(least, -form.offset), add_bounds(most, form.offset)};
}

void Times::constrain(std::uint32_t i, std::uint32_t j, Time bound) {
  zone_.constrain(i, j, bound);
  assumptions_.guards.push_back({i, j, bound});
}

std::optional<bool> Times::try_at_most(Form form, Time bound) {
  if (form.is_constant() || form.plus == form.minus)
    return form.offset <= bound;
  const auto [least, most] = range_of(form);
  if (most <= bound || least > bound)
    return most <= bound;
  if (is_vague(form.plus) || is_vague(form.minus))
    return std::nullopt;
  const bool holds = choices_.choose(2) == 0;
  const Time gap = add_bounds(bound, -form.offset);
  holds ? constrain(form.minus, form.plus, gap) : constrain(form.plus, form.minus, -gap - 1);
  return holds;
}

bool Times::is_at_most(Form form, Time bound) {
  form = balanced(form);
  const std::optional<bool> holds = try_at_most(form, bound);
  if (!holds)
    need_precision(form, bound);
  return *holds;
}

void Times::need_precision(Form form, Time bound) const {
  const Knowledge worst = std::max(knowledge_of(form.plus), knowledge_of(form.minus));
  Precision wanted = precision_;
  if (worst == Knowledge::Lost) {
    if (std::exchange(wanted.enumerates, true))
      throw Refusal{"uses a time that depends on the clock or on a draw in more ways than one",
                    fmt::format("wait for a drawn time only once, and for what is left of a wait not at all; or choose "
                                "a `resolution` at which that time has at most {} values",
                                most_ticks_tried)};
    throw Imprecise{wanted};
  }
  Time& horizon = worst == Knowledge::Past ? wanted.horizon : *wanted.origin_horizon;
  const Time gap = add_bounds(bound, -form.offset);
  horizon = std::max({add_bounds(horizon, horizon), std::abs(gap), std::abs(add_bounds(gap, 1))});
  if (++wanted.refinements <= most_refinements && horizon != infinity && !(is_vague(form.plus) && is_vague(form.minus)))
    throw Imprecise{wanted};
  if (!precision_.enumerates) // a duration of the start may have been taken for an instant
    throw Imprecise{{.enumerates = true}};
  throw Refusal{worst == Knowledge::Past ? "depends on instants however long ago they were"
                                         : "depends on the time since the start however long that is",
                "set each deadline as `now` plus a time, and compare the time since an instant with a fixed time"};
}

std::optional<Time> Times::try_number(Form form, bool enumerates) {
  if (form.is_constant())
    return form.offset;
  if (form.plus == no_id || form.minus == no_id || is_vague(form.plus) || is_vague(form.minus))
    return std::nullopt;
  const auto [least, most] = range_of(form);
  if (least == most)
    return least;
  if (!enumerates || add_bounds(most, -least) >= most_ticks_tried)
    return std::nullopt;
  const Time value = least + choices_.choose(most - least + 1);
  constrain(form.minus, form.plus, value - form.offset);
  constrain(form.plus, form.minus, form.offset - value);
  return value;
}

Time Times::number(Form form) {
  form = balanced(form);
  if (const std::optional<Time> value = try_number(form, true))
    return *value;
  if (std::max(knowledge_of(form.plus), knowledge_of(form.minus)) == Knowledge::Lost)
    need_precision(form, 0);
  refuse_number();
}

Form Times::end_of(Form lifespan) {
  const Form end = add(balanced(lifespan), {.plus = 0});
  if (is_vague(end.plus))
    need_precision(end, 0);
  return end.is_instant() ? end : Form{.plus = 0, .offset = number(lifespan)};
}

Time Times::key(std::uint32_t component, Time value) {
  const Time lowest = handle_of(component, 0, true) - entry_step;
  const auto is_own = [&](Time handle) { return handle > lowest && handle < lowest + key_step; };
  if (value == infinity || is_own(value))
    return value;
  keys_.clear();
  for (std::uint32_t index = 0; !is_start() && index < held_[component].entries.size(); ++index)
    if (held_[component].entries[index].is_key != 0)
      keys_.push_back(handle_of(component, index, true));
  std::ranges::copy_if(new_keys_, std::back_inserter(keys_), is_own);
  std::ranges::sort(keys_);

  const Form form = form_of(value);
  std::optional<Time> above;
  for (; !keys_.empty(); keys_.pop_back()) {
    const Form lead = add(form_of(keys_.back()), -form);
    if (is_at_most(lead, -1))
      break;
    if (is_at_most(lead, 0))
      return keys_.back();
    above = keys_.back();
  }
  const Time below = keys_.empty() ? lowest : keys_.back();
  const Time handle = above ? below + ((*above - below) / 2) : below + entry_step;
  if (handle == below || !is_own(handle))
    throw Undecided("one step puts too many times into a map or heap");
  new_keys_.push_back(handle);
  known_.emplace_back(handle, form);
  return handle;
}

} // namespace devsc::verify
