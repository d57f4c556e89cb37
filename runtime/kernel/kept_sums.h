#pragma once

#include "collections/value.h"
#include "kernel/context.h"
#include "kernel/readers.h"

#include <cstdint>
#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

namespace devs {

/// The sums within observers, whose terms are kept from one evaluation to the next. Each term is a reader, and so is
/// the head of the loop. Nothing is evaluated until generated code reaches the sum.
///
/// That code first tries to `recall` the total. If that fails, it runs the sum's loop with its own checked additions,
/// getting each term from `add_term`, and then calls `close`.
class KeptSums {
public:
  explicit KeptSums(Readers& readers) : readers_(readers) {}

  /// Before an observer is evaluated. The serial tells it from earlier ones that were the same reader.
  void begin(std::uint32_t reader, std::uint64_t serial) {
    running_ = evaluation_of(reader);
    observer_ = serial;
    was_reached_ = false;
  }
  /// The innermost one that is being evaluated.
  std::uint32_t reader() const { return running_.reader; }
  /// Whether the observer has come to a sum.
  bool was_reached() const { return was_reached_; }

  /// Evaluates the terms that are in doubt. Gives nothing if the loop may have other rounds now, or could overflow.
  std::optional<std::int64_t> recall(Context& context, const SumInfo& info, const std::uint64_t* environment);
  /// Keeps alive, for the sum whose loop is running, a value that one of its environments has borrowed.
  void hold(Pool& pool, const TypeInfo& type, const void* value);
  std::int64_t add_term(Context& context, const std::uint64_t* environment);
  void close();

  /// Makes every sum run its loop when it is next reached.
  void forget_all();

private:
  /// A total from which a term can be taken out again.
  struct Total {
    __int128_t gains = 0, losses = 0;
    std::int64_t infinities = 0;

    void count(std::int64_t term, bool is_time, int times);
    /// Whether the terms can be added in any order with no overflow.
    bool is_safe() const { return gains < INT64_MAX && losses < INT64_MAX; }
    std::int64_t value() const { return infinities != 0 ? infinity : static_cast<std::int64_t>(gains - losses); }
  };

  struct Term {
    std::uint32_t reader;
    std::int64_t value = 0;
  };

  struct Sum {
    const SumInfo* info;
    Readers::Set parts; ///< the place of a term is its round, and that of the head `none`
    std::uint32_t head = none;
    bool is_known = false;
    std::uint64_t observer = 0; ///< for which it is known
    std::uint32_t rounds = 0;
    std::vector<Term> terms; ///< those past `rounds` are left from a longer loop
    std::vector<std::uint64_t> environment, term_environments;
    std::vector<Value> held;
    Total total;
  };

  struct Evaluation {
    std::uint32_t reader = none;
    std::uint64_t number = 0;
  };

  /// What one reader has at one `sum` of the source: several sums, if that is in a loop of another kind.
  struct Visits {
    std::uint64_t evaluation = 0;
    std::size_t count = 0; ///< in that evaluation
    std::vector<Sum*> sums;
  };

  struct OpenSum {
    Sum* sum;
    Evaluation user;
  };

  Evaluation evaluation_of(std::uint32_t reader) { return {.reader = reader, .number = ++evaluations_}; }
  Sum& visit(const SumInfo& info);
  bool refresh(Context& context, Sum& sum);
  void open(Sum& sum, const std::uint64_t* environment);
  void evaluate_term(Context& context, Sum& sum, std::uint32_t round);

  Readers& readers_;
  std::deque<Sum> sums_;
  std::unordered_map<std::uint64_t, Visits> visits_; ///< by reader and site
  std::vector<OpenSum> open_;
  Evaluation running_;
  std::uint64_t observer_ = 0, evaluations_ = 0;
  bool was_reached_ = false;
};

} // namespace devs
