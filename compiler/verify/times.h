#pragma once

// Times whose values a step leaves open. In the compiled program such a time is a *handle*: a number far below any time
// in use, which names a `Form`. A comparison that the zone does not settle is a choice, and narrows the zone.

#include "verify/choices.h"
#include "verify/interner.h"
#include "verify/zone.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace devsc::verify {

/// How much a state remembers. A search begins with the least, and begins again when a step needs more.
struct Precision {
  Time horizon = 0;                   ///< of an instant that is longer ago, only that is known
  std::optional<Time> origin_horizon; ///< the same for time 0, if it is known at all
  bool enumerates = false;            ///< a duration that no zone can hold is tried tick by tick, if those are few
  std::uint32_t refinements = 0;
};

/// Is thrown to begin again.
struct Imprecise {
  Precision wanted;
};

/// `plus` - `minus` + `offset`. A *variable* is an instant, and has the number of the clock that counts from it, so
/// that 0 is now. Either may be `no_id`.
struct Form {
  std::uint32_t plus = no_id, minus = no_id;
  Time offset = 0;

  bool is_constant() const { return plus == no_id && minus == no_id; }
  bool is_instant() const { return plus != no_id && minus == no_id; }
  Form operator-() const { return {minus, plus, -offset}; }
  friend bool operator==(const Form&, const Form&) = default;
};

/// What a handle in a component's state stands for, between steps.
struct Entry {
  enum class Kind : std::uint32_t {
    Constant, ///< `low`; only a key needs this
    Instant,  ///< that from which the component's clock number `low` counts, which is negative while it lies ahead
    Past,     ///< an instant beyond the horizon
    Interval, ///< any duration from `low` to `high`, whatever all else may be
    Lost,     ///< some finite time of at least `low`
  };

  Kind kind;
  std::uint32_t is_key; ///< as wide as leaves no padding
  Time low = 0, high = 0;

  friend bool operator==(const Entry&, const Entry&) = default;
};

/// What one run of a step assumed of its times, for those who must find numbers for them.
struct Assumptions {
  /// clock i - clock j <= bound
  struct Guard {
    std::uint32_t i, j;
    Time bound;
  };

  /// An Interval is `variable` - now + `offset`.
  struct Link {
    std::uint32_t component, entry, variable;
    Time offset = 0;
  };

  std::uint32_t new_variables = 0; ///< they follow the clocks of the moment
  std::vector<Guard> guards;
  std::vector<Link> loaded, stored;
};

/// The symbolic times of one run of one step. Any function may throw Imprecise or Refusal.
class Times {
public:
  struct Held {
    std::span<const Entry> entries;
    std::uint32_t first_clock = 0;
  };

  enum class Knowledge : std::uint8_t { Exact, Drawn, Past, PastOrigin, Lost };

  Times(const Precision& precision, Choices& choices) : precision_(precision), choices_(choices) {}

  static bool is_handle(Time value) { return value < first_handle + (Time{1} << 62); }
  static Time handle_of(std::uint32_t component, std::uint32_t entry, bool is_key);
  /// The entry that a handle names, if that is one of this component.
  static std::optional<std::uint32_t> entry_of(Time handle, std::uint32_t component);

  /// `held` is by component, and empty at the start. With no `moment`, whatever needs a zone is refused.
  void begin(const Zone* moment, std::span<const Held> held);
  /// Now is then time 0.
  bool is_start() const { return held_.empty(); }
  /// Whether the run has looked at the moment.
  bool is_used() const { return is_used_; }
  /// The moment, with the new variables, as far as the run's comparisons hold in it.
  const Zone& zone();
  const Precision& precision() const { return precision_; }
  Assumptions& assumptions() { return assumptions_; }

  /// For any time but `inf`.
  Form form_of(Time value);
  Time value_of(Form form);
  /// Time 0, which is the first entry of the first component.
  Form origin();
  /// A new duration.
  Form any_between(Time low, Time high, Knowledge knowledge);
  Form add(Form a, Form b);

  bool is_at_most(Form form, Time bound);
  /// The same, but gives nothing where that would need more precision.
  std::optional<bool> try_at_most(Form form, Time bound);
  /// Of a form with two variables.
  std::pair<Time, Time> range_of(Form form);
  /// Its value, if that is certain, or with `enumerates` one of a few.
  std::optional<Time> try_number(Form form, bool enumerates);
  Time number(Form form);
  /// The instant at which a lifespan ends.
  Form end_of(Form lifespan);
  /// A handle whose number has the order of its time among the keys of the component.
  Time key(std::uint32_t component, Time value);

  Knowledge knowledge_of(std::uint32_t variable) const;
  bool is_vague(std::uint32_t variable) const { return knowledge_of(variable) > Knowledge::Drawn; }
  /// Whether the zone ties it to no other variable but now.
  bool is_independent(std::uint32_t variable);

private:
  static constexpr Time first_handle = INT64_MIN + 1;

  Form load(Time handle);
  Form balanced(Form form);
  void constrain(std::uint32_t i, std::uint32_t j, Time bound);
  [[noreturn]] void need_precision(Form form, Time bound) const;

  Precision precision_;
  Choices& choices_;
  const Zone* moment_ = nullptr;
  std::span<const Held> held_;
  bool is_used_ = false;
  Zone zone_;
  std::vector<Knowledge> knowledge_;         ///< of the new variables
  std::vector<Form> results_;                ///< of this run, which have handles of their own
  std::vector<std::pair<Time, Form>> known_; ///< the handles of new keys, and of entries that have made a variable
  std::vector<Time> new_keys_, keys_;
  Assumptions assumptions_;
};

} // namespace devsc::verify
