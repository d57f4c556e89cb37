#pragma once

#include "verify/stencil.h"
#include "verify/times.h"

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace devsc::verify {

/// A component's state in the one form that it has between steps: what is vague is blank, tickets are numbered in their
/// order, and each symbolic time is an entry.
struct KeptState {
  std::uint32_t component = 0;
  std::string bytes;
  std::vector<Entry> entries;
  std::vector<Form> instants;  ///< from which its clocks count
  std::uint32_t timer = no_id; ///< the one of those at which it is due
};

/// Brings the states that a step leaves into that form. They are done together, since a time may be in several.
class Keeper {
public:
  explicit Keeper(Times& times) : times_(times) {}

  /// Whether an instant that the component holds has passed the horizon.
  bool has_aged(std::uint32_t component, const Times::Held& held);

  void begin() { count_ = 0; }
  /// `due` is when its timer runs out, if one runs. Unless `needs_clock`, that becomes its `timer` only if it holds the
  /// instant anyway.
  void add(std::uint32_t component, const Layout& layout, std::string_view state, std::optional<Form> due,
           bool needs_clock);
  /// Gives them in the order of `add`.
  template <class Visit>
  void finish(Visit visit) {
    for (std::size_t index = 0; index < count_; ++index)
      visit(finish(drafts_[index]));
  }

private:
  struct Item {
    Form form;
    Entry entry;
  };

  struct Draft {
    std::uint32_t component = 0;
    Stencil stencil;
    std::vector<Item> items;
    std::vector<std::uint32_t> items_of_holes; ///< `no_id` for a hole that has its value
    std::uint32_t timer = no_id;
  };

  Time horizon_of(std::uint32_t component, std::uint32_t entry) const;
  void number_tickets(Stencil& stencil);
  void add_keys(Draft& draft);
  std::uint32_t find_or_add(Draft& draft, Form form);
  Item classify(Form form, Time horizon);
  Item give_up_on(Form form);
  bool is_shared(const Item& item) const;
  const KeptState& finish(Draft& draft);

  Times& times_;
  std::deque<Draft> drafts_; ///< they keep their storage
  std::size_t count_ = 0;
  std::vector<std::int64_t> sorted_;
  KeptState kept_;
};

} // namespace devsc::verify
