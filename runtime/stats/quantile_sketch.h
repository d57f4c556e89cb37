#pragma once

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
    double value = 0;
    double weight = 0; ///< 0 if the bucket is free
  };

  /// The weight is positive, and the value not NaN.
  void add(double value, double weight);
  void merge(const QuantileSketch& other);

  /// For each of the rising percentages, the least value with that much of the weight at or below it. Needs a value.
  std::vector<double> percentiles(std::span<const int> percentages) const;

  /// Adding those that are not free to an empty sketch gives the same sketch.
  std::span<const Bucket> buckets() const { return table_; }

private:
  Bucket& bucket_of(double value);

  std::vector<Bucket> table_; ///< open addressing
  std::size_t used_ = 0;
};

} // namespace devs
