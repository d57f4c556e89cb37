#include "meters/quantile_sketch.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace devs {
namespace {

constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

} // namespace

QuantileSketch::Bucket& QuantileSketch::bucket_of(double value) {
  const std::size_t stride = ((key_of(value) * golden_ratio) >> 32) | 1;
  for (std::size_t slot = first_slot(value);; slot += stride) {
    Bucket& bucket = table_[slot & (table_.size() - 1)];
    if (bucket.weight == 0 || holds(bucket, value))
      return bucket;
  }
}

void QuantileSketch::grow() {
  const std::size_t size = std::max<std::size_t>(4, 2 * table_.size());
  shift_ = std::countl_zero(size) + 1;
  // A small table scatters its keys. A large one keeps them in order, so that those in use lie in few cache lines.
  constexpr std::size_t large = 1024;
  multiplier_ = size < large ? golden_ratio : std::uint64_t{1} << shift_;
  searches_ = 0;
  std::vector<Bucket> buckets = std::exchange(table_, std::vector<Bucket>(size));
  std::erase_if(buckets, [](const Bucket& bucket) { return bucket.weight == 0; });
  std::ranges::sort(buckets, std::greater(), &Bucket::weight); // the heaviest get the slots that are tried first
  for (const Bucket& bucket : buckets)
    bucket_of(bucket.value) = bucket;
}

void QuantileSketch::add_by_search(double value, double weight) {
  // Most tables see few values, and are kept full. One that is often searched is worth more room.
  constexpr std::size_t many_searches = 256, sparsest = 4;
  const bool is_busy = ++searches_ > many_searches + table_.size() && table_.size() < sparsest * used_;
  if (is_busy || 4 * std::size_t{used_} >= 3 * table_.size())
    grow();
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
  return percentiles(std::vector<double>(percentages.begin(), percentages.end()));
}

std::vector<double> QuantileSketch::percentiles(std::span<const double> percentages) const {
  std::vector<Bucket> sorted = table_;
  std::erase_if(sorted, [](const Bucket& bucket) { return bucket.weight == 0; });
  std::ranges::sort(sorted, {}, [](const Bucket& bucket) { return std::pair(bucket.value, key_of(bucket.value)); });
  double total = 0;
  for (Bucket& bucket : sorted)
    bucket.weight = total += bucket.weight;
  std::vector<double> values;
  for (const double percentage : percentages)
    values.push_back(std::ranges::partition_point(sorted, [&](const Bucket& bucket) {
                       return bucket.weight * 100 < total * percentage;
                     })->value);
  return values;
}

} // namespace devs
