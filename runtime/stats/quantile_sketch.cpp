#include "stats/quantile_sketch.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace devs {
namespace {

std::uint64_t bucket_key(double value) { return std::bit_cast<std::uint64_t>(value) >> (52 - 7); }

} // namespace

QuantileSketch::Bucket& QuantileSketch::bucket_of(double value) {
  const std::uint64_t key = bucket_key(value);
  for (std::size_t slot = (key * 0x9e3779b97f4a7c15) >> (std::countl_zero(table_.size()) + 1);; ++slot) {
    Bucket& bucket = table_[slot & (table_.size() - 1)];
    if (bucket.weight == 0 || bucket_key(bucket.value) == key)
      return bucket;
  }
}

void QuantileSketch::add(double value, double weight) {
  if (4 * used_ >= 3 * table_.size()) [[unlikely]] {
    const std::size_t size = std::max<std::size_t>(4, 2 * table_.size());
    for (const Bucket& bucket : std::exchange(table_, std::vector<Bucket>(size)))
      if (bucket.weight != 0)
        bucket_of(bucket.value) = bucket;
  }
  Bucket& bucket = bucket_of(value);
  if (bucket.weight == 0) {
    bucket.value = value;
    ++used_;
  }
  bucket.weight += weight;
}

void QuantileSketch::merge(const QuantileSketch& other) {
  for (const Bucket& bucket : other.table_)
    if (bucket.weight != 0)
      add(bucket.value, bucket.weight);
}

std::vector<double> QuantileSketch::percentiles(std::span<const int> percentages) const {
  std::vector<Bucket> sorted = table_;
  std::erase_if(sorted, [](const Bucket& bucket) { return bucket.weight == 0; });
  std::ranges::sort(sorted, {}, [](const Bucket& bucket) { return std::pair(bucket.value, bucket_key(bucket.value)); });
  double total = 0;
  for (Bucket& bucket : sorted)
    bucket.weight = total += bucket.weight;
  std::vector<double> values;
  for (const int percentage : percentages)
    values.push_back(std::ranges::partition_point(sorted, [&](const Bucket& bucket) {
                       return bucket.weight * 100 < total * percentage;
                     })->value);
  return values;
}

} // namespace devs
