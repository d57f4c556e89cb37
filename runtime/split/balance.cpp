// The clusters are halved again and again. Each halving cuts an order of them where the weights are right. It tries two
// orders: that of the source, which keeps a part's records together, and that of a breadth-first search. Then it moves
// single clusters to the side on which they have more neighbours.

#include "split/balance.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace devs {
namespace {

class Balancer {
public:
  Balancer(std::span<const std::uint64_t> weights, std::span<const Crossing> crossings)
      : weights_(weights), starts_(weights.size() + 1), neighbours_(2 * crossings.size()), parts_(weights.size()),
        is_seen_(weights.size()) {
    for (const auto [one, other] : crossings) {
      ++starts_[one];
      ++starts_[other];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto [one, other] : crossings) {
      neighbours_[--starts_[one]] = other;
      neighbours_[--starts_[other]] = one;
    }
  }

  std::vector<std::uint16_t> divide(std::uint32_t parts) && {
    std::vector<std::uint32_t> all(weights_.size());
    std::iota(all.begin(), all.end(), 0);
    divide(all, 0, parts);
    return std::move(parts_);
  }

private:
  using Set = std::span<std::uint32_t>;

  /// Until it is halved again, a side has the number of its first part.
  struct Halving {
    std::uint16_t left, right;
    std::uint32_t left_parts, right_parts;
    std::uint64_t left_weight, total_weight; ///< the first as it should be
  };

  std::span<const std::uint32_t> neighbours_of(std::uint32_t cluster) const {
    return std::span(neighbours_).subspan(starts_[cluster], starts_[cluster + 1] - starts_[cluster]);
  }

  /// The set is in ascending order, and all of it has the part `first`.
  void divide(Set set, std::uint32_t first, std::uint32_t parts) {
    if (parts == 1)
      return;
    Halving halving{.left = static_cast<std::uint16_t>(first),
                    .right = static_cast<std::uint16_t>(first + (parts / 2)),
                    .left_parts = parts / 2,
                    .right_parts = parts - (parts / 2)};
    for (const std::uint32_t cluster : set)
      halving.total_weight += weights_[cluster];
    halving.left_weight = halving.total_weight * halving.left_parts / parts;
    halve(set, halving);
    const auto by_side = [&](std::uint32_t cluster) { return std::pair(parts_[cluster], cluster); };
    if (!std::ranges::is_sorted(set, {}, by_side))
      std::ranges::sort(set, {}, by_side);
    const std::size_t left = std::ranges::count(set, first, [&](std::uint32_t cluster) { return parts_[cluster]; });
    divide(set.first(left), halving.left, halving.left_parts);
    divide(set.subspan(left), halving.right, halving.right_parts);
  }

  void halve(Set set, const Halving& halving) {
    cut(set, halving);
    const std::uint64_t plain_cost = cost_of(set, halving);
    if (plain_cost == 0)
      return;
    // A search from where the first one ended starts at a rim, and so has short fronts.
    cut(search(set, search(set, set.front(), halving).back(), halving), halving);
    refine(set, halving);
    if (10 * cost_of(set, halving) > 9 * plain_cost)
      cut(set, halving);
  }

  void cut(std::span<const std::uint32_t> order, const Halving& halving) {
    std::uint64_t weight = 0;
    bool is_left = true;
    for (std::size_t place = 0; place < order.size(); ++place) {
      const bool fits = weight + (weights_[order[place]] / 2) < halving.left_weight;
      is_left = place < halving.left_parts || (is_left && fits && order.size() - place > halving.right_parts);
      parts_[order[place]] = is_left ? halving.left : halving.right;
      weight += weights_[order[place]];
    }
  }

  std::uint64_t cost_of(Set set, const Halving& halving) const {
    std::uint64_t cost = 0;
    for (const std::uint32_t cluster : set)
      if (parts_[cluster] == halving.left)
        cost += count_on(halving.right, cluster);
    return cost;
  }

  std::int64_t count_on(std::uint16_t side, std::uint32_t cluster) const {
    return std::ranges::count(neighbours_of(cluster), side, [&](std::uint32_t other) { return parts_[other]; });
  }

  std::vector<std::uint32_t> search(Set set, std::uint32_t start, const Halving& halving) {
    std::vector<std::uint32_t> order;
    order.reserve(set.size());
    const auto visit = [&](std::uint32_t cluster) {
      if (!is_seen_[cluster] && (parts_[cluster] == halving.left || parts_[cluster] == halving.right)) {
        is_seen_[cluster] = true;
        order.push_back(cluster);
      }
    };
    visit(start);
    auto unreached = set.begin();
    for (std::size_t next = 0; order.size() < set.size();) {
      if (next == order.size())
        visit(*unreached++);
      else
        std::ranges::for_each(neighbours_of(order[next++]), visit);
    }
    for (const std::uint32_t cluster : set)
      is_seen_[cluster] = false;
    return order;
  }

  void refine(Set set, const Halving& halving) {
    std::int64_t excess = -static_cast<std::int64_t>(halving.left_weight); // of the left side
    std::size_t left_count = 0;
    for (const std::uint32_t cluster : set) {
      excess += parts_[cluster] == halving.left ? static_cast<std::int64_t>(weights_[cluster]) : 0;
      left_count += parts_[cluster] == halving.left ? 1 : 0;
    }
    const auto slack = std::max(std::abs(excess), static_cast<std::int64_t>(halving.total_weight / 200));
    constexpr int passes = 8;
    for (int pass = 0; pass < passes; ++pass) {
      for (const std::uint32_t cluster : set) {
        const bool is_left = parts_[cluster] == halving.left;
        const std::uint16_t other = is_left ? halving.right : halving.left;
        const std::int64_t after = excess + (static_cast<std::int64_t>(weights_[cluster]) * (is_left ? -1 : 1));
        const bool can_spare =
            is_left ? left_count > halving.left_parts : set.size() - left_count > halving.right_parts;
        const std::int64_t gain = count_on(other, cluster) - count_on(parts_[cluster], cluster);
        if (can_spare && std::abs(after) <= slack && (gain > 0 || (gain == 0 && std::abs(after) < std::abs(excess)))) {
          parts_[cluster] = other;
          excess = after;
          left_count += is_left ? -1 : 1;
        }
      }
    }
  }

  std::span<const std::uint64_t> weights_;
  std::vector<std::uint32_t> starts_, neighbours_;
  std::vector<std::uint16_t> parts_;
  std::vector<bool> is_seen_;
};

} // namespace

std::vector<std::uint16_t> balance(std::span<const std::uint64_t> weights, std::span<const Crossing> crossings,
                                   std::uint32_t parts) {
  return Balancer(weights, crossings).divide(parts);
}

} // namespace devs
