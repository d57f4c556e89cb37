#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace devs {

/// Weighted quantiles within 1%, in memory that depends on the spread of the values and not on their number. Values
/// that share a sign, an exponent and seven more bits share a bucket, which the first of them stands for. So a quantile
/// is always a value that occurred, and is exact for small whole numbers.
class QuantileSketch {
public:
  struct Bucket {
    double value = __builtin_nan("");
    double weight = 0; ///< 0 if the bucket is free
  };

  /// The weight is positive, and the value not NaN.
  [[gnu::always_inline]] void add(double value, double weight) {
    if (!table_.empty() && holds(table_[first_slot(value)], value)) [[likely]]
      table_[first_slot(value)].weight += weight;
    else
      add_by_search(value, weight);
  }
  /// For a sketch that is not empty.
  void prefetch(double value) const { __builtin_prefetch(&table_[first_slot(value)], 1); }
  void merge(const QuantileSketch& other);

  /// For each of the percentages, the least value with that much of the weight at or below it. Needs a value.
  std::vector<double> percentiles(std::span<const int> percentages) const;
  std::vector<double> percentiles(std::span<const double> percentages) const;

  /// Adding those that are not free to an empty sketch gives the same sketch.
  std::span<const Bucket> buckets() const { return table_; }

private:
  static std::uint64_t key_of(double value) { return std::bit_cast<std::uint64_t>(value) >> (52 - 7); }
  static bool holds(const Bucket& bucket, double value) { return key_of(bucket.value) == key_of(value); }
  std::size_t first_slot(double value) const { return (key_of(value) * multiplier_) >> shift_; }

  Bucket& bucket_of(double value);
  [[gnu::noinline]] void add_by_search(double value, double weight);
  void grow();

  std::vector<Bucket> table_; ///< open addressing
  std::uint64_t multiplier_ = 0;
  std::uint32_t used_ = 0;
  std::uint32_t searches_ = 0; ///< since the table last grew
  unsigned shift_ = 63;
};

} // namespace devs
