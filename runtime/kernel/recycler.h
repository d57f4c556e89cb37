#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace devs {

/// Lends members of families their entries in the network's tables, and takes them back for later members. A loan
/// takes room for a power of two, so that the memory in use follows the members that are alive.
class Recycler {
public:
  /// The records of model m are the table `Records + m`.
  enum Table : std::uint8_t { Groups, Instances, Nodes, Ranges, Routes, Environments, Meters, CoupledMeters, Records };

  struct Loan {
    std::uint32_t table, first, count;
  };

  /// Gives the first of the entries. `extend(n)` must add n to the table, and give the first of those.
  template <class Extend>
  std::uint32_t lend(std::uint32_t table, std::uint32_t count, Extend extend) {
    if (count == 0)
      return 0;
    std::vector<std::uint32_t>& free = free_list(table, count);
    if (free.empty())
      free.push_back(extend(std::bit_ceil(count)));
    const std::uint32_t first = free.back();
    free.pop_back();
    loans.push_back({.table = table, .first = first, .count = count});
    return first;
  }

  void take_back(Loan loan) {
    if (loan.count != 0)
      free_list(loan.table, loan.count).push_back(loan.first);
  }

  std::vector<Loan> loans; ///< to the member that is being made

private:
  std::vector<std::uint32_t>& free_list(std::uint32_t table, std::uint32_t count) {
    constexpr std::size_t sizes = 33;
    const std::size_t index = (table * sizes) + std::bit_width(count - 1);
    if (index >= free_.size())
      free_.resize(index + 1);
    return free_[index];
  }

  std::vector<std::vector<std::uint32_t>> free_;
};

} // namespace devs
