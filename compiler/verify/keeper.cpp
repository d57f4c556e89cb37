#include "verify/keeper.h"

#include "verify/abstraction.h"

#include <algorithm>

namespace devsc::verify {
namespace {

void sort_distinct(std::vector<std::int64_t>& numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

/// How many tickets came before it. A ticket may be negated, or have LATE of the scheduler added.
std::optional<std::int64_t> serial_of(const Stencil::Hole& hole) {
  constexpr std::uint64_t late = std::uint64_t{1} << 62, most_tickets = UINT32_MAX;
  const auto word = static_cast<std::uint64_t>(hole.value);
  const std::uint64_t serial = ((hole.value < 0 ? 0 - word : word) & ~late) - first_ticket;
  return hole.role == Role::Ticket && serial <= most_tickets ? std::optional<std::int64_t>(serial) : std::nullopt;
}

} // namespace

Time Keeper::horizon_of(std::uint32_t component, std::uint32_t entry) const {
  const Precision& precision = times_.precision();
  return component == 0 && entry == 0 ? precision.origin_horizon.value_or(precision.horizon) : precision.horizon;
}

bool Keeper::has_aged(std::uint32_t component, const Times::Held& held) {
  for (std::uint32_t index = 0; index < held.entries.size(); ++index)
    if (const Entry& entry = held.entries[index];
        entry.kind == Entry::Kind::Instant &&
        times_.is_at_most({.plus = held.first_clock + static_cast<std::uint32_t>(entry.low), .minus = 0},
                          -horizon_of(component, index) - 1))
      return true;
  return false;
}

void Keeper::add(std::uint32_t component, const Layout& layout, std::string_view state, std::optional<Form> due,
                 bool needs_clock) {
  if (count_ == drafts_.size())
    drafts_.emplace_back();
  Draft& draft = drafts_[count_++];
  draft.component = component;
  draft.items.clear();
  layout.cut(state, draft.stencil);
  number_tickets(draft.stencil);
  draft.items_of_holes.assign(draft.stencil.holes.size(), no_id);
  if (component == 0 && times_.precision().origin_horizon)
    draft.items.push_back(classify(times_.origin(), horizon_of(0, 0)));
  add_keys(draft);
  for (std::size_t index = 0; index < draft.stencil.holes.size(); ++index)
    if (const Stencil::Hole& hole = draft.stencil.holes[index]; hole.role == Role::Time && Times::is_handle(hole.value))
      draft.items_of_holes[index] = find_or_add(draft, times_.form_of(hole.value));
  const bool has_timer = due && (needs_clock || std::ranges::count(draft.items, *due, &Item::form) > 0);
  draft.timer = has_timer ? find_or_add(draft, *due) : no_id;
}

void Keeper::number_tickets(Stencil& stencil) {
  sorted_.clear();
  for (const Stencil::Hole& hole : stencil.holes)
    if (const std::optional<std::int64_t> serial = serial_of(hole))
      sorted_.push_back(*serial);
  sort_distinct(sorted_);
  for (Stencil::Hole& hole : stencil.holes) {
    if (hole.role == Role::Counter)
      hole.value = first_ticket + std::ssize(sorted_);
    if (const std::optional<std::int64_t> serial = serial_of(hole))
      hole.value +=
          (std::ranges::lower_bound(sorted_, *serial) - sorted_.begin() - *serial) * (hole.value < 0 ? -1 : 1);
  }
}

/// In their order, so that their new handles have it too.
void Keeper::add_keys(Draft& draft) {
  const std::vector<Stencil::Hole>& holes = draft.stencil.holes;
  const auto is_key = [](const Stencil::Hole& hole) { return hole.role == Role::Key && Times::is_handle(hole.value); };
  sorted_.clear();
  for (const Stencil::Hole& hole : holes)
    if (is_key(hole))
      sorted_.push_back(hole.value);
  sort_distinct(sorted_);
  for (std::size_t index = 0; index < holes.size(); ++index)
    if (is_key(holes[index]))
      draft.items_of_holes[index] =
          draft.items.size() + (std::ranges::lower_bound(sorted_, holes[index].value) - sorted_.begin());
  for (const Time handle : sorted_)
    draft.items.emplace_back(classify(times_.form_of(handle), times_.precision().horizon)).entry.is_key = 1;
}

/// The origin is shared with nothing, as it has a horizon of its own. Nor is an item that says nothing of its value,
/// unless it is a key: states would differ only in whether two such are equal.
std::uint32_t Keeper::find_or_add(Draft& draft, Form form) {
  for (std::uint32_t index = draft.component == 0 && times_.precision().origin_horizon ? 1 : 0;
       index < draft.items.size(); ++index)
    if (const auto& [known, entry] = draft.items[index];
        known == form && (entry.is_key != 0 || (entry.kind != Entry::Kind::Past && entry.kind != Entry::Kind::Lost)))
      return index;
  draft.items.push_back(classify(form, times_.precision().horizon));
  return draft.items.size() - 1;
}

Keeper::Item Keeper::classify(Form form, Time horizon) {
  if (form.is_instant()) {
    const std::optional<bool> is_past = times_.try_at_most({form.plus, 0, form.offset}, -horizon - 1);
    if (is_past == true)
      return {form, {.kind = Entry::Kind::Past}};
    return times_.is_vague(form.plus) ? give_up_on(form) : Item{form, {.kind = Entry::Kind::Instant}};
  }
  if (const std::optional<Time> value = times_.try_number(form, false))
    return {form, {.kind = Entry::Kind::Constant, .low = *value}};
  if (form.minus == 0 && times_.knowledge_of(form.plus) == Times::Knowledge::Drawn)
    return {form, {.kind = Entry::Kind::Interval}};
  return give_up_on(form);
}

/// Only the sign is kept, which an invariant may well ask for. At the start, a duration is also the instant that far
/// from time 0, as a first deadline is.
Keeper::Item Keeper::give_up_on(Form form) {
  if (const std::optional<Time> value = times_.try_number(form, times_.precision().enumerates))
    return {form, {.kind = Entry::Kind::Constant, .low = *value}};
  if (times_.is_start() && form.minus == 0 && !times_.is_vague(form.plus))
    return {{.plus = form.plus, .offset = form.offset}, {.kind = Entry::Kind::Instant}};
  const Time least = form.plus == no_id || form.minus == no_id ? -infinity : times_.range_of(form).first;
  return {form, {.kind = Entry::Kind::Lost, .low = least < 0 ? -infinity : std::min<Time>(least, 1)}};
}

/// Whether another item that is kept has the variable of this Interval.
bool Keeper::is_shared(const Item& item) const {
  for (std::size_t index = 0; index < count_; ++index)
    for (const Item& other : drafts_[index].items)
      if (&other != &item && other.form.plus == item.form.plus && other.entry.kind != Entry::Kind::Lost)
        return true;
  return false;
}

const KeptState& Keeper::finish(Draft& draft) {
  kept_.component = draft.component;
  kept_.entries.clear();
  kept_.instants.clear();
  kept_.timer = no_id;
  // An item that has come to be a constant needs no entry, unless it is a key.
  sorted_.clear();
  for (Item& item : draft.items) {
    Entry& entry = item.entry;
    if (entry.kind == Entry::Kind::Interval) {
      std::tie(entry.low, entry.high) = times_.range_of(item.form);
      if (const std::uint32_t is_key = entry.is_key;
          entry.low == entry.high || is_shared(item) || !times_.is_independent(item.form.plus))
        (item = give_up_on(item.form)).entry.is_key = is_key;
    }
    const auto number = static_cast<std::uint32_t>(kept_.entries.size());
    if (entry.kind == Entry::Kind::Constant && entry.is_key == 0) {
      sorted_.push_back(entry.low);
      continue;
    }
    if (entry.kind == Entry::Kind::Interval)
      times_.assumptions().stored.push_back({draft.component, number, item.form.plus, item.form.offset});
    if (entry.kind == Entry::Kind::Instant) {
      if (sorted_.size() == draft.timer)
        kept_.timer = kept_.instants.size();
      entry.low = std::ssize(kept_.instants);
      kept_.instants.push_back(item.form);
    }
    sorted_.push_back(Times::handle_of(draft.component, number, entry.is_key != 0));
    kept_.entries.push_back(entry);
  }
  for (std::size_t index = 0; index < draft.stencil.holes.size(); ++index)
    if (draft.items_of_holes[index] != no_id)
      draft.stencil.holes[index].value = sorted_[draft.items_of_holes[index]];
  kept_.bytes.clear();
  draft.stencil.fill(kept_.bytes);
  return kept_;
}

} // namespace devsc::verify
