#pragma once

#include <cstdint>
#include <vector>

namespace devs {

/// The numbers of a table's entries that can be used again.
class FreeNumbers {
public:
  /// `add` must add an entry to the table, and give its number.
  template <class Add>
  std::uint32_t take(Add add) {
    if (free_.empty())
      return static_cast<std::uint32_t>(add());
    const std::uint32_t number = free_.back();
    free_.pop_back();
    return number;
  }

  void give_back(std::uint32_t number) { free_.push_back(number); }

private:
  std::vector<std::uint32_t> free_;
};

} // namespace devs
