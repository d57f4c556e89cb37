#include "snapshot/figures.h"

#include <cmath>

namespace devs {
namespace {

constexpr std::array sums_of_moments{
    &Moments::weight, &Moments::sum,   &Moments::squares,        &Moments::min,
    &Moments::max,    &Moments::first, &Moments::sum_from_first, &Moments::squares_from_first};

/// `latest` is a value that is yet to go into the sketch.
void pack_sums(Packer& out, const Moments& moments, const QuantileSketch& sketch, QuantileSketch::Bucket latest = {}) {
  if (moments.count == 0) {
    out.nil();
    return;
  }
  pack_moments(out.array(2), moments);
  const auto is_used = [](const QuantileSketch::Bucket& bucket) { return bucket.weight != 0; };
  out.array(2 * (std::ranges::count_if(sketch.buckets(), is_used) + (is_used(latest) ? 1 : 0)));
  for (const std::span<const QuantileSketch::Bucket> buckets : {sketch.buckets(), {&latest, 1}})
    for (const QuantileSketch::Bucket& bucket : buckets)
      if (is_used(bucket))
        out.real(bucket.value).real(bucket.weight);
}

} // namespace

void pack_moments(Packer& out, const Moments& moments) {
  out.array(2 + sums_of_moments.size()).natural(moments.count).boolean(moments.are_close);
  for (const auto sum : sums_of_moments)
    out.real(moments.*sum);
}

Moments unpack_moments(Unpacker& in) {
  Moments moments{.count = in.array(2 + sums_of_moments.size()).natural(), .are_close = in.boolean()};
  for (const auto sum : sums_of_moments)
    moments.*sum = in.real();
  return moments;
}

void pack_summary(Packer& out, const Summary& summary) { pack_sums(out, summary.moments, summary.sketch); }

Summary unpack_summary(Unpacker& in) {
  if (in.nil())
    return {};
  Summary summary{.moments = unpack_moments(in.array(2))};
  const std::size_t numbers = in.array();
  require_sound(numbers % 2 == 0 && (numbers != 0 || !(summary.moments.min <= summary.moments.max)),
                "a statistic lacks its quantiles");
  for (std::size_t left = numbers / 2; left > 0; --left) {
    const double value = in.real(), weight = in.real();
    require_sound(!std::isnan(value) && weight > 0, "a statistic has a quantile with no weight");
    summary.sketch.add(value, weight);
  }
  return summary;
}

void pack_meters(Packer& out, std::span<const Meter> meters) {
  out.array(meters.size());
  for (const Meter& meter : meters)
    pack_sums(out.array(5).integer(meter.since).real(meter.level).real(meter.level_weight).real(meter.stretch_weight),
              meter.summary.moments, meter.summary.sketch, meter.latest);
}

void unpack_meters(Unpacker& in, std::span<Meter> meters) {
  in.array(meters.size());
  for (Meter& meter : meters)
    meter = {.since = static_cast<Time>(in.array(5).below(std::uint64_t{infinity} + 1)),
             .level = in.real(),
             .level_weight = in.real(),
             .stretch_weight = in.real(),
             .summary = unpack_summary(in),
             .feed = meter.feed};
}

void pack_series(Packer& out, const Series& series) {
  out.array(9).text(series.path).text(series.name).boolean(series.is_watch).boolean(series.is_time);
  pack_sums(out, series.moments, series.sketch);
  Ratio batches = series.batches;
  out.real(series.seconds).array(batches.counts().size() + batches.sums().size());
  for (const std::uint64_t* count : batches.counts())
    out.natural(*count);
  for (const double* sum : batches.sums())
    out.real(*sum);
  out.array(series.stretches.size());
  for (const Series::Stretch& stretch : series.stretches)
    pack_summary(out.array(3).integer(stretch.from).real(stretch.seconds), stretch.summary);
  out.array(series.outline.size());
  for (const double mean : series.outline)
    out.real(mean);
}

Series unpack_series(Unpacker& in) {
  Series series{.path = std::string(in.array(9).text()),
                .name = std::string(in.text()),
                .is_watch = in.boolean(),
                .is_time = in.boolean()};
  Summary whole = unpack_summary(in);
  series.moments = whole.moments;
  series.sketch = std::move(whole.sketch);
  series.seconds = in.real();
  in.array(series.batches.counts().size() + series.batches.sums().size());
  for (std::uint64_t* count : series.batches.counts())
    *count = in.natural();
  for (double* sum : series.batches.sums())
    *sum = in.real();
  for (std::size_t left = in.array(); left > 0; --left)
    series.stretches.push_back({.from = in.array(3).integer(), .seconds = in.real(), .summary = unpack_summary(in)});
  for (std::size_t left = in.array(); left > 0; --left)
    series.outline.push_back(in.real());
  return series;
}

} // namespace devs
