#include "equations/elimination.h"

#include "devs/limits.h"

#include <algorithm>
#include <iterator>

namespace devs {
namespace {

using Numbers = Elimination::Numbers;

constexpr std::uint32_t no_turn = UINT32_MAX;
/// So few unknowns are taken as they come.
constexpr std::uint32_t few_unknowns = 8;

void require_room(std::size_t entries) {
  if (entries > limits::stiff_entries)
    throw Linker::TooDense();
}

/// Who shares an entry with whom, among the unknowns that are left. A *hub*, which has very many neighbours, is left
/// for last, and its own list is not kept up.
class Neighbours {
public:
  Neighbours(Pool& pool, std::uint32_t size, const Linker::Entries& entries)
      : lists_(size, Numbers(pool), pool), by_count_(pool), merged_(pool),
        most_(static_cast<std::size_t>(10 * std::sqrt(size))), is_done_(size, 0, pool) {
    constexpr std::size_t usual = 4;
    for (Numbers& list : lists_)
      list.reserve(usual);
    for (const Linker::Entry& entry : entries) {
      if (entry.row != entry.column) {
        lists_[entry.row].push_back(entry.column);
        lists_[entry.column].push_back(entry.row);
      }
    }
    by_count_.resize(most_ + 1, Numbers(pool));
    for (std::uint32_t unknown = size; unknown-- > 0;) {
      std::ranges::sort(lists_[unknown]);
      lists_[unknown].erase(std::unique(lists_[unknown].begin(), lists_[unknown].end()), lists_[unknown].end());
      file(unknown);
    }
  }

  /// `no_turn` if only hubs are left.
  std::uint32_t take_loneliest() {
    for (; least_ <= most_; ++least_) {
      for (Numbers& filed = by_count_[least_]; !filed.empty();) {
        const std::uint32_t unknown = filed.back();
        filed.pop_back();
        if (is_done_[unknown] == 0 && lists_[unknown].size() == least_)
          return unknown;
      }
    }
    return no_turn;
  }

  /// Its neighbours become each other's. Gives them.
  Numbers eliminate(std::uint32_t unknown) {
    is_done_[unknown] = 1;
    Numbers own = std::move(lists_[unknown]);
    for (const std::uint32_t other : own) {
      if (is_done_[other] != 0)
        continue;
      merged_.clear();
      std::ranges::set_union(lists_[other], own, std::back_inserter(merged_));
      std::erase_if(merged_, [&](std::uint32_t each) { return each == unknown || each == other; });
      lists_[other].assign(merged_.begin(), merged_.end());
      file(other);
    }
    return own;
  }

private:
  void file(std::uint32_t unknown) {
    const std::size_t count = lists_[unknown].size();
    if (count > most_) {
      is_done_[unknown] = 1;
      return;
    }
    by_count_[count].push_back(unknown);
    least_ = std::min(least_, count);
  }

  Scratch<Numbers> lists_;
  Scratch<Numbers> by_count_; ///< an unknown is passed over where its count has since changed
  Numbers merged_;
  std::size_t most_, least_ = 0;
  Scratch<std::uint8_t> is_done_; ///< eliminated, or a hub
};

} // namespace

Elimination::Elimination(Pool& pool, std::uint32_t size, const Linker::Entries& entries)
    : turn_of(size, no_turn, pool), starts(pool), later(pool) {
  starts.reserve(size + 1);
  starts.push_back(0);
  later.reserve(2 * std::size_t{size});
  std::uint32_t turns = 0;
  if (size > few_unknowns) {
    Neighbours neighbours(pool, size, entries);
    for (std::uint32_t next = neighbours.take_loneliest(); next != no_turn; next = neighbours.take_loneliest()) {
      turn_of[next] = turns++;
      const Numbers own = neighbours.eliminate(next);
      require_room(later.size() + own.size());
      later.insert(later.end(), own.begin(), own.end());
      starts.push_back(later.size());
    }
  }
  const std::uint32_t sparse_turns = turns;
  for (std::uint32_t& turn : turn_of)
    if (turn == no_turn)
      turn = turns++;
  for (std::uint32_t& unknown : later)
    unknown = turn_of[unknown];
  for (std::uint32_t turn = 0; turn < sparse_turns; ++turn)
    std::sort(later.begin() + starts[turn], later.begin() + starts[turn + 1]);

  const std::size_t dense = size - sparse_turns;
  require_room(later.size() + (dense * dense / 2));
  for (std::uint32_t turn = sparse_turns; turn < size; ++turn) {
    for (std::uint32_t other = turn + 1; other < size; ++other)
      later.push_back(other);
    starts.push_back(later.size());
  }
}

} // namespace devs
